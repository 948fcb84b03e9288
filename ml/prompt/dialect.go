package prompt

import (
	"regexp"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

var ratios = map[imagegen.Aspect]string{imagegen.Portrait: "2:3", imagegen.Square: "1:1", imagegen.Landscape: "3:2"}

// In writes the prompt in a dialect. Only Stable Diffusion has a negative prompt.
func (p Prompt) In(dialect imagegen.Dialect) (text, negative string) {
	phrases, avoid := plain(strings.Join(p.Phrases, ", ")), strings.Join(p.Avoid, ", ")
	switch dialect {
	case imagegen.Midjourney:
		text = reworded(strings.ReplaceAll(phrases, "-", " ")) + " --ar " + ratios[p.Aspect]
		if avoid != "" {
			text += " --no " + avoid
		}
		return text, ""
	case imagegen.StableDiffusion:
		// In capitals, AND and BREAK are operators.
		return strings.ToLower(phrases), avoid
	default:
		return p.Text, ""
	}
}

// Request asks a back end of that dialect for the prompt's image.
func (p Prompt) Request(dialect imagegen.Dialect, seed uint32) imagegen.Request {
	text, negative := p.In(dialect)
	return imagegen.Request{Prompt: text, NegativePrompt: negative, Aspect: p.Aspect, Seed: seed, Subject: p.Subject}
}

var link = regexp.MustCompile(`(?i)(\b[a-z]+://|\bwww\.)\S*`)

// plain keeps words, and only punctuation that means nothing in any dialect: a hyphen or an
// apostrophe inside a word, and a comma or a full stop after one. So no text can bring in a
// parameter (--), a weight (:: or brackets), a permutation ({}), a model (<>) or a URL.
func plain(text string) string {
	runes := []rune(link.ReplaceAllString(text, " "))
	isWord := func(i int) bool { return 0 <= i && i < len(runes) && kg.IsWordRune(runes[i]) }
	var kept strings.Builder
	for i, r := range runes {
		switch {
		case isWord(i), isWord(i-1) && isWord(i+1) && strings.ContainsRune("-'’", r):
			kept.WriteRune(r)
		case isWord(i-1) && (r == ',' || r == '.'):
			kept.WriteString(string(r) + " ")
		default:
			kept.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(kept.String()), " ")
}

// Midjourney's proxies ban some everyday words of wine. Each pattern has its stand-in; longer ones come first.
var rewordings = [][2]string{
	{"petite s[iy]rah", "Durif"}, {"petite arvine", "Arvine"}, {"petite", "small"},
	{"blood orange", "Moro orange"}, {"blood oranges", "Moro oranges"}, {"blood|bloody", "crimson"}, {"bleed", "seep"},
	{"flesh", "pulp"}, {"thick", "dense"}, {"girth", "breadth"}, {"vein", "streak"}, {"crack", "split"},
	{"seductive|sexy|sultry|sensual|provocative", "alluring"}, {"seductively", "alluringly"}, {"seduction|sensuality", "allure"},
	{"voluptuous", "opulent"}, {"pleasures?", "delight"}, {"intimate", "cosy"}, {"visceral", "vivid"}, {"explicit", "distinct"},
	{"naked|nude|bare|stripped|au naturel", "unadorned"}, {"transparent|see through", "clear"}, {"tight white", "taut white"},
	{"wound", "coiled"}, {"bathing", "steeping"},
}

var rewordable = sync.OnceValue(func() *regexp.Regexp {
	groups := make([]string, len(rewordings))
	for i, rewording := range rewordings {
		groups[i] = "(" + rewording[0] + ")"
	}
	return regexp.MustCompile(`(?i)\b(?:` + strings.Join(groups, "|") + `)\b`)
})

func reworded(text string) string {
	return rewordable().ReplaceAllStringFunc(text, func(found string) string {
		for i, group := range rewordable().FindStringSubmatch(found)[1:] {
			if group != "" {
				return rewordings[i][1]
			}
		}
		return found
	})
}

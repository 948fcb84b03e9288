package title

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

//go:embed words.txt
var wordList string

// role is a set of the headings in words.txt that take no value.
type role uint16

const (
	name role = 1 << iota
	noun
	producerStart
	producerEnd
	site
	nameEnd
	cuveeStart
	preposition
	article
	appellation
	noise
)

var roles = map[string]role{
	"name": name, "noun": noun, "producer start": producerStart, "producer end": producerEnd, "site": site, "name end": nameEnd,
	"cuvée start": cuveeStart, "preposition": preposition, "article": article, "appellation": appellation, "noise": noise,
}

// term is all that a phrase may mean.
type term struct {
	roles  role
	places []candidate
	grape  *gazetteer.Grape
	// isVagueGrape is set if the phrase is a common word or another name too.
	isVagueGrape   bool
	colour, method kg.Style
	// tiers has a bit for each index of vocabulary.tiers.
	tiers uint64
}

// candidate is a place that a phrase may mean.
type candidate struct {
	*gazetteer.Place
	isVague, isOwnName bool
}

func (t *term) is(r role) bool { return t.roles&r != 0 }

func (t *term) isFirmPlace() bool {
	return slices.ContainsFunc(t.places, func(c candidate) bool { return !c.isVague })
}

func (t *term) isFirmGrape() bool { return t.grape != nil && !t.isVagueGrape }

// describes reports whether the phrase tells what the wine is, and so is seldom part of a name.
func (t *term) describes() bool {
	return t.isFirmPlace() || t.isFirmGrape() || t.tiers != 0 || t.colour != "" || t.method != "" || t.is(noise|appellation)
}

type vocabulary struct {
	// terms also has a nil for each start of a longer phrase.
	terms map[string]*term
	tiers []string
}

func newVocabulary(g *gazetteer.Gazetteer) *vocabulary {
	v := &vocabulary{terms: map[string]*term{}}
	var heading string
	for line := range strings.Lines(wordList) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "["):
			heading = strings.Trim(line, "[]")
		case line != "" && line[0] != '#':
			for entry := range strings.SplitSeq(line, "; ") {
				v.addEntry(g, heading, strings.Split(entry, " = "))
			}
		}
	}
	for _, grape := range g.Grapes {
		for _, spelling := range grape.Spellings() {
			// The gazetteer has Rosé and Port among its blends, as sources do.
			if t := v.term(spelling); t.colour == "" && t.method == "" {
				t.grape, t.isVagueGrape = grape, slices.Contains(grape.Vague, spelling)
			}
		}
	}
	for _, place := range g.Places {
		for _, spelling := range place.Spellings() {
			if spelling == place.Name || !v.saysMore(spelling, place) {
				v.addPlace(place, spelling)
			}
		}
	}
	return v
}

func (v *vocabulary) addEntry(g *gazetteer.Gazetteer, heading string, spellings []string) {
	kind, style, _ := strings.Cut(heading, " ")
	if kind == "tier" {
		v.tiers = append(v.tiers, spellings[0])
	}
	for _, spelling := range spellings {
		switch kind {
		case "tier":
			v.term(spelling).tiers = 1 << (len(v.tiers) - 1)
		case "method":
			v.term(spelling).method = kg.Style(style)
		case "colour":
			t := v.term(spelling)
			t.colour = kg.Style(style)
			// White Zinfandel names a grape too.
			if _, rest, _ := strings.Cut(spelling, " "); g.GrapeNamed(rest) != nil && !g.GrapeNamed(rest).IsBlend {
				t.grape = g.GrapeNamed(rest)
			}
		default:
			v.term(spelling).roles |= roles[heading]
		}
	}
}

// saysMore reports whether an alias is another of the place's spellings and a word about the wine,
// as Etna Bianco and Oloroso Sherry are. Those are better read as two phrases.
func (v *vocabulary) saysMore(alias string, place *gazetteer.Place) bool {
	isSplit := func(about, rest string) bool {
		t := v.terms[about]
		return t != nil && (t.colour != "" || t.method != "" || t.isFirmGrape() || t.is(name)) &&
			slices.ContainsFunc(place.Spellings(), func(spelling string) bool { return v.split(spelling).keys == rest })
	}
	key := v.split(alias).keys
	for i := range len(key) {
		if key[i] == ' ' && (isSplit(key[:i], key[i+1:]) || isSplit(key[i+1:], key[:i])) {
			return true
		}
	}
	return false
}

func (v *vocabulary) addPlace(place *gazetteer.Place, spelling string) {
	t := v.term(spelling)
	if slices.ContainsFunc(t.places, func(c candidate) bool { return c.Place == place }) {
		return
	}
	// Without its accent, Castelló is a producer's word.
	isVague := slices.Contains(place.Vague, spelling) || t.roles != 0
	t.places = append(t.places, candidate{place, isVague, spelling == place.Name})
	// Chablis Grand Cru has the tier that it has when a title puts the two apart.
	for rest := v.split(spelling).keys; rest != ""; {
		if _, rest, _ = strings.Cut(rest, " "); v.terms[rest] != nil {
			t.tiers |= v.terms[rest].tiers
		}
	}
}

// term finds or adds a phrase's entry.
func (v *vocabulary) term(phrase string) *term {
	key := v.split(phrase).keys
	for i := range len(key) {
		if key[i] == ' ' && v.terms[key[:i]] == nil {
			v.terms[key[:i]] = nil
		}
	}
	if v.terms[key] == nil {
		v.terms[key] = &term{}
	}
	return v.terms[key]
}

func (v *vocabulary) tierNames(tiers uint64) string {
	var names []string
	for i, tier := range v.tiers {
		if tiers&(1<<i) != 0 {
			names = append(names, tier)
		}
	}
	return strings.Join(names, " ")
}

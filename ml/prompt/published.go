package prompt

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

// termsPerPrompt is fixed by the published method.
const termsPerPrompt = 8

// Characteristics are the k most frequent nouns, adjectives and word pairs of some notes: lines
// 2 to 9 of the published Algorithm 4, whose notes are the N that score highest. Like it, they
// take no notice of negation.
func Characteristics(notes []string, k int) []string {
	counts := map[string]int{}
	var tokenizer text.Tokenizer
	for _, note := range notes {
		tokens := tokenizer.Split(note)
		for i, token := range tokens {
			if isFunctionWord(token.Word) {
				continue
			}
			if isNounOrAdjective(tokens, i) {
				counts[string(token.Word)]++
			}
			if i > 0 && token.Break <= text.Space && !isFunctionWord(tokens[i-1].Word) {
				counts[string(tokens[i-1].Word)+" "+string(token.Word)]++
			}
		}
	}
	terms := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return terms[:min(k, len(terms))]
}

// Sample writes count prompts by lines 10 to 26 of Algorithm 4, each from 8 of the
// characteristics; fewer if there are not so many distinct ones. The source is only for posters.
func Sample(characteristics []string, count int, source Source, options Options) ([]Prompt, error) {
	aspect, err := checkAspect(options.Aspect)
	if err != nil {
		return nil, err
	}
	if len(characteristics) == 0 {
		return nil, kg.Errorf(kg.Invalid, "the reviews hold no words to make a prompt from")
	}
	random := rand.New(rand.NewPCG(uint64(options.Seed), 0))
	var prompts []Prompt
	written := map[string]bool{}
	for tries := 0; len(prompts) < count && tries < 20*count; tries++ {
		terms := slices.Clone(characteristics)
		random.Shuffle(len(terms), func(i, j int) { terms[i], terms[j] = terms[j], terms[i] })
		prompt := fromTemplate(terms[:min(termsPerPrompt, len(terms))], source, aspect)
		if !written[prompt.Text] {
			written[prompt.Text] = true
			prompts = append(prompts, prompt)
		}
	}
	return prompts, nil
}

func fromTemplate(terms []string, source Source, aspect imagegen.Aspect) Prompt {
	const base = "Create a wine image with the following characteristics"
	var elements []string
	for _, term := range terms {
		elements = append(elements, fmt.Sprintf("Visual element or quality evoking '%s'", plain(term)))
	}
	elements = append(elements,
		"Elegant lighting accentuating color and texture",
		"Background suggesting luxury and sophistication",
		"High-quality, photorealistic style")
	chosen := choose(terms, nil)
	return Prompt{
		Text:    base + ": " + strings.Join(elements, ". ") + ".",
		Phrases: append([]string{base}, elements...),
		Aspect:  aspect,
		Subject: subjectOf(source, lookOf(source, chosen.redness), chosen),
		Evokes:  terms,
	}
}

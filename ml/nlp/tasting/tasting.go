// Package tasting tells a tasting note from any other text.
package tasting

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/ml/nlp/text"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

//go:embed words.txt
var wordList string

var wordWeights = sync.OnceValue(func() map[string]float64 {
	weights := map[string]float64{}
	for line := range strings.Lines(wordList) {
		if line[0] != '#' {
			for word := range strings.FieldsSeq(line[1:]) {
				weights[word] = float64(line[0] - '0')
			}
		}
	}
	return weights
})

var builtIn = sync.OnceValue(wheel.Default)

// Judge reads English. The zero value is ready; it is not safe for concurrent use.
type Judge struct {
	tokenizer text.Tokenizer
	word      []byte
	mentions  []wheel.Mention
}

// IsNote is true of a text that has enough words of wine and its taste for its length.
func (j *Judge) IsNote(note string) bool {
	// A note may stray into anecdote, so its later words ask for less.
	const perWord, firstWords, perFurtherWord = 0.25, 10, 0.03
	// Recipes name flavours too, and anything can be praised.
	const ofFlavour, ofOtherDescriptor = 0.5, 0.2
	weights, words, evidence := wordWeights(), 0.0, 0.0
	for _, token := range j.tokenizer.Split(note) {
		if !text.IsStopWord(token.Word) {
			j.word = text.AppendSingular(j.word[:0], token.Word)
			words, evidence = words+1, evidence+weights[string(j.word)]
		}
	}
	needed := perWord*min(max(words, 1), firstWords) + perFurtherWord*max(words-firstWords, 0)
	if evidence >= needed {
		return true
	}
	if evidence == 0 {
		needed = perWord * words
	}
	w := builtIn()
	j.mentions = w.AppendMatches(j.mentions[:0], note)
	for _, mention := range j.mentions {
		if sense := w.Descriptors[mention.Descriptor].Sense; sense == wheel.Smell || sense == wheel.Taste {
			evidence += ofFlavour
		} else {
			evidence += ofOtherDescriptor
		}
	}
	return evidence > 0 && evidence >= needed
}

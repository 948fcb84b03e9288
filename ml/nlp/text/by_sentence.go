package text

import (
	"iter"
	"sync"
)

var sentenceTokenizers = sync.Pool{New: func() any { return new(Tokenizer) }}

// BySentence yields the words of each sentence of text, which are valid until the loop ends.
func BySentence(text string) iter.Seq[[]Token] {
	return func(yield func([]Token) bool) {
		tokenizer := sentenceTokenizers.Get().(*Tokenizer)
		defer sentenceTokenizers.Put(tokenizer)

		tokens := tokenizer.Split(text)
		for start, end := 0, 1; start < len(tokens); start, end = end, end+1 {
			for end < len(tokens) && tokens[end].Break != Sentence {
				end++
			}
			if !yield(tokens[start:end]) {
				return
			}
		}
	}
}

package index

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// vocabulary numbers the folded, singular words of all texts.
type vocabulary struct {
	dictionary[string]
	// letters has a bit for each letter of a word, which rules out most words as a typo's cure.
	letters paged[uint32]
	sounds  paged[uint32]
}

// splitter holds the buffers for turning texts into word numbers.
type splitter struct {
	tokenizer text.Tokenizer
	singular  []byte
	words     []uint32
}

// wordsOf numbers the texts' words, with a gap between texts so that no phrase spans two.
// The result is valid until the next call.
func (e *Edit) wordsOf(texts ...string) []uint32 {
	words := e.splitter.words[:0]
	for i, part := range texts {
		if i > 0 {
			words = append(words, 0)
		}
		words = e.splitter.appendWords(e, words, part)
	}
	e.splitter.words = words
	return words
}

func (s *splitter) appendWords(e *Edit, words []uint32, source string) []uint32 {
	for _, token := range s.tokenizer.Split(source) {
		s.singular = text.AppendSingular(s.singular[:0], token.Word)
		number, known := e.words.shared.numbers[string(s.singular)]
		if !known {
			word := string(s.singular)
			number = e.words.intern(e.edition, word)
			*e.words.letters.writable(e.edition, number) = lettersOf(word)
			*e.words.sounds.writable(e.edition, number) = soundOf(word)
		}
		words = append(words, number)
	}
	return words
}

// appendNewPhrases adds those of the gap-separated phrases that words lacks. A title mostly
// names its winery and grape already, and saying them twice would skew the ranking.
func appendNewPhrases(words, phrases []uint32) []uint32 {
	for phrase := range phrasesIn(phrases) {
		if occurrences(words, phrase) == 0 {
			words = append(append(words, 0), phrase...)
		}
	}
	return words
}

func occurrences(words, phrase []uint32) (count int) {
	for i := 0; i+len(phrase) <= len(words); i++ {
		if words[i] == phrase[0] && slices.Equal(words[i:i+len(phrase)], phrase) {
			count++
		}
	}
	return count
}

// Stem is the form in which the index holds a folded word.
func Stem(word []byte) string { return string(text.Singular(word)) }

func stems(source string) []string {
	var tokenizer text.Tokenizer
	var all []string
	for _, token := range tokenizer.Split(source) {
		all = append(all, Stem(token.Word))
	}
	return all
}

func lettersOf(word string) (letters uint32) {
	for i := range len(word) {
		letters |= 1 << (word[i] % 32)
	}
	return letters
}

// completions are the words that begin with prefix.
func (v *vocabulary) completions(prefix string) []uint32 {
	var found []uint32
	needed := lettersOf(prefix)
	for number := uint32(1); number < v.size; number++ {
		if v.letters.at(number)&needed == needed && strings.HasPrefix(v.words.at(number), prefix) {
			found = append(found, number)
		}
	}
	return found
}

package sentiment

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

//go:embed opinions.txt
var opinions string

// modifier is how a word changes the opinions after it.
type modifier uint8

const (
	plain       modifier = iota
	intensifier          // "very"
	hedge                // "a bit", which makes a complaint of a neutral word
	softener             // "slightly"
	excess               // "too"
	want                 // "lacks"
	contrast             // "but": what follows is the verdict
	concession           // "although": this clause is not
)

var modifierPhrases = map[modifier]string{
	intensifier: `very really extremely highly hugely truly absolutely totally utterly incredibly remarkably amazingly
		exceptionally immensely supremely super particularly especially thoroughly decidedly downright extraordinarily`,
	hedge:      `a_bit a_little a_touch a_tad a_shade a_trifle somewhat rather sort_of kind_of borderline`,
	softener:   `slightly mildly fairly lightly faintly moderately reasonably`,
	excess:     `too overly excessively`,
	want:       `lack lacked lacking devoid short_on low_on light_on could_use need_more not_enough miss_the`,
	contrast:   `but however yet nonetheless nevertheless`,
	concession: `although though despite albeit in_spite_of`,
}

// term is a word or phrase of the lexicon.
type term struct {
	// rest holds a phrase's words after the first.
	rest     []string
	weight   float64
	modifier modifier
	aspect   Aspect
}

// lexicon lists the terms that start with each singular word, longest first.
type lexicon map[string][]*term

func newLexicon() lexicon {
	terms := lexicon{}
	for line := range strings.Lines(opinions) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		weight, err := strconv.ParseFloat(fields[0], 64)
		if err != nil {
			panic(fmt.Sprintf("opinions.txt: %v", err))
		}
		for _, phrase := range fields[1:] {
			terms.term(phrase).weight = weight
		}
	}
	for modifier, phrases := range modifierPhrases {
		for phrase := range strings.FieldsSeq(phrases) {
			terms.term(phrase).modifier = modifier
		}
	}
	for aspect, phrases := range aspectPhrases {
		for phrase := range strings.FieldsSeq(phrases) {
			terms.term(phrase).aspect = aspect
		}
	}
	for _, starting := range terms {
		slices.SortFunc(starting, func(a, b *term) int { return cmp.Compare(len(b.rest), len(a.rest)) })
	}
	return terms
}

// term finds or adds the term of a phrase.
func (l lexicon) term(phrase string) *term {
	words := strings.Split(phrase, "_")
	for i, word := range words {
		words[i] = string(text.Singular([]byte(word)))
	}
	for _, known := range l[words[0]] {
		if slices.Equal(known.rest, words[1:]) {
			return known
		}
	}
	added := &term{rest: words[1:]}
	l[words[0]] = append(l[words[0]], added)
	return added
}

// longest is the longest term that the tokens start with, or nil.
func (l lexicon) longest(tokens []text.Token) *term {
	var buffer [32]byte
candidates:
	for _, candidate := range l[string(text.AppendSingular(buffer[:0], tokens[0].Word))] {
		if len(candidate.rest) >= len(tokens) {
			continue
		}
		for i, word := range candidate.rest {
			if next := tokens[i+1]; next.Break > text.Space || string(text.AppendSingular(buffer[:0], next.Word)) != word {
				continue candidates
			}
		}
		return candidate
	}
	return nil
}

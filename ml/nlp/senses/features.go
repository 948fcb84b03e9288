package senses

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/ml/model/sparse"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// entry is what a model knows of a word. The first columns belong to the cues, so 0 means none.
type entry struct {
	Column uint32 `json:"column,omitempty"`
	Cue    cue    `json:"cue,omitempty"`
}

// vocabulary holds singular, folded words.
type vocabulary map[string]entry

// newVocabulary gives a column to each word of the sentences.
func newVocabulary(sentences []Sentence, cues map[string]cue) vocabulary {
	words, columns := make(vocabulary, len(cues)), uint32(cueCount)
	for word, class := range cues {
		words[word] = entry{Cue: class}
	}
	var tokenizer text.Tokenizer
	for _, sentence := range sentences {
		for _, token := range tokenizer.Split(sentence.Text) {
			word := text.Singular(token.Word)
			if known := words[string(word)]; known.Column == 0 && !text.IsStopWord(token.Word) {
				words[string(word)] = entry{columns, known.Cue}
				columns++
			}
		}
	}
	return words
}

// features appends a sentence's words, scaled to length 1 as in the paper, and then its cues.
func (v vocabulary) features(vector sparse.Vector, tokens []text.Token) sparse.Vector {
	var buffer [32]byte
	var cueBuffer [64]cue
	cues := cueBuffer[:0]
	for _, token := range tokens {
		known := v[string(text.AppendSingular(buffer[:0], token.Word))]
		cues = append(cues, known.Cue)
		if feature := (sparse.Entry{Column: known.Column, Value: 1}); known.Column != 0 && !slices.Contains(vector, feature) {
			vector = append(vector, feature)
		}
	}
	if len(vector) > 0 {
		vector.Scale(1 / math.Sqrt(float64(len(vector))))
	}
	for class, present := range inContext(cues, tokens) {
		if present && cue(class) != noCue {
			vector = append(vector, sparse.Entry{Column: uint32(class), Value: 1})
		}
	}
	return vector
}

// inContext reports the cues that hold once each word is read with its neighbours.
func inContext(cues []cue, tokens []text.Token) (present [cueCount]bool) {
	inFood := false
	for i, class := range cues {
		inFood = class == serving || inFood && tokens[i].Break < text.Clause
		switch {
		case inFood && (class == note || class == savor || class == heft):
			class = noCue
		case class == tint && namesAFlavor(cues, tokens, i), class == look && i > 0 && string(tokens[i-1].Word) == "an":
			class = noCue // "pink grapefruit", "makes an appearance"
		case class == noCue && isSight(tokens, i):
			class = look
		case (class == heft || class == vague) && qualifiesANote(cues, tokens, i):
			class = noCue // "soft spice"
		case class == note && present[mouth]:
			present[flavor] = true // "the palate offers plum"
		case class == opening && !opensWith(tokens, i):
			class = noCue
		case class == vague && isLight(tokens, i):
			class = heft
		case class == heft && present[heft]:
			class = hefts
		}
		present[class] = true
	}
	present[opening] = present[opening] && present[note] && !present[mouth] && !present[flavor]
	if (present[nose] || present[opening]) && !present[mouth] && !present[flavor] {
		present[scented] = present[savor] || present[note]
		present[savor], present[note], present[vague] = false, false, false
		present[heft] = present[heft] && !describesTheNose(cues)
		present[hefts] = present[hefts] && present[heft]
	}
	return present
}

// describesTheNose reports whether every heft stands close to a word for the nose: "soft, jammy aromas".
func describesTheNose(cues []cue) bool {
	const reach = 5
	for i, class := range cues {
		if class == heft && !slices.Contains(cues[max(0, i-reach):min(len(cues), i+reach+1)], nose) {
			return false
		}
	}
	return true
}

func opensWith(tokens []text.Token, i int) bool {
	return i+1 == len(tokens) || string(tokens[i+1].Word) == "with" || string(tokens[i].Word) == "opening"
}

// isLight finds "light" said of the wine, not of a flavour or a colour: "light and fresh".
func isLight(tokens []text.Token, i int) bool {
	return string(tokens[i].Word) == "light" &&
		(i+1 == len(tokens) || tokens[i+1].Break >= text.Comma || string(tokens[i+1].Word) == "and")
}

func namesAFlavor(cues []cue, tokens []text.Token, i int) bool {
	if i+1 == len(cues) || cues[i+1] == tint || cues[i+1] == look {
		return false
	}
	describesNose := slices.Contains(cues[i+1:min(len(cues), i+3)], nose) && tokens[i+1].Break <= text.Comma && !text.IsStopWord(tokens[i+1].Word)
	return describesNose || qualifiesANote(cues, tokens, i) || string(tokens[i+1].Word) == "delicious"
}

func qualifiesANote(cues []cue, tokens []text.Token, i int) bool {
	if i+1 == len(cues) || tokens[i+1].Break > text.Space {
		return false
	}
	next := cues[i+1]
	return next == note || next == nose || next == flavor || string(text.Singular(tokens[i+1].Word)) == "fruit"
}

// isSight finds "to the eye", and a colour "in the glass".
func isSight(tokens []text.Token, i int) bool {
	if i < 2 || string(tokens[i-1].Word) != "the" {
		return false
	}
	if string(tokens[i].Word) == "eye" {
		return true
	}
	if i < 3 || string(tokens[i].Word) != "glass" || string(tokens[i-2].Word) != "in" {
		return false
	}
	switch string(tokens[i-3].Word) {
	case "red", "yellow", "straw", "salmon", "orange", "black", "dark", "green", "clear":
		return true
	}
	return false
}

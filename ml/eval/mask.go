package eval

import (
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Mask says which grape names are hidden when a tag is evaluated.
type Mask string

// The masks. MaskAll is the default.
const (
	MaskAll Mask = "all"
	// MaskLabels hides the grapes of the reviews that are evaluated, and leaves rarer ones.
	MaskLabels Mask = "labels"
	MaskNone   Mask = "none"
)

// grapeMask hides every word of a corpus's variety names, so that a tag must be told from the taste.
type grapeMask struct {
	words     map[string]bool
	tokenizer text.Tokenizer
}

// Notes also call grapes by these.
const nicknames = "cab zin chard sauv sav gewurz sangio"

// Variety names hold these too, but in a note they name no grape.
const ordinaryWords = "red white black green blend style sparkling wine other table dessert and of the de di da del " +
	"bordeaux rhone champagne provence alsace portuguese italian austrian rose rosado rosato port sherry madeira meritage claret"

func newGrapeMask(corpora ...[]kg.Record) *grapeMask {
	varieties := map[string]bool{nicknames: true}
	for _, records := range corpora {
		for i := range records {
			for _, variety := range records[i].Varieties {
				varieties[variety] = true
			}
		}
	}
	mask := &grapeMask{words: map[string]bool{}}
	for variety := range varieties {
		for _, word := range text.Words(variety + " " + strings.Join(spellingsOf(variety), " ")) {
			if len(word) > 1 {
				mask.words[word], mask.words[word+"s"] = true, true
			}
		}
	}
	for word := range strings.FieldsSeq(ordinaryWords) {
		delete(mask.words, word)
		delete(mask.words, word+"s")
	}
	return mask
}

// apply puts one placeholder for each name, however many words it has.
func (m *grapeMask) apply(note string) string {
	var masked strings.Builder
	copied, inName := 0, false
	for _, token := range m.tokenizer.Split(note) {
		isGrape := m.words[string(token.Word)]
		if isGrape && (!inName || token.Break > text.Space) {
			masked.WriteString(note[copied:token.Start] + "GRAPENAME")
		}
		if inName = isGrape; isGrape {
			copied = token.End
		}
	}
	return masked.String() + note[copied:]
}

func spellingsOf(variety string) []string {
	if grape := gazetteer.BuiltIn().GrapeNamed(variety); grape != nil {
		return grape.Spellings()
	}
	return nil
}

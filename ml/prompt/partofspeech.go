package prompt

import (
	"bytes"
	"strings"
	"sync"
	"unicode"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Tasting notes are nearly all nouns and adjectives, so it is the other words that are listed.

func wordSet(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}

var (
	functionWords = wordSet(`no not nor never without t don doesn isn won through throughout over under until till up down out off
		around across against alongside amid among between behind beneath beyond during toward towards upon within despite like
		very too quite rather just only still now yet even already almost again ever well much more most less least enough
		perhaps maybe soon once though although because since whose every another either neither itself must
		one two three four five six seven eight nine ten`)
	// Each is a verb unless an article or a preposition stands before it.
	verbs = wordSet(`add age allow appear become begin bring build carry combine come continue create deliver develop display
		dominate emerge end enjoy evolve exhibit expect feature feel fill find follow get give go grow hold improve include join keep
		lead leave lend let linger made make meld mingle need offer open pack possess present promise provide remain reveal
		seem serve show soften start stay suggest take taste try turn unfold wait`)
	determiners    = wordSet(`a an the its this of with in at for great`)
	adjectivesInLy = wordSet(`lively lovely oily friendly early brambly crumbly prickly gravelly steely bubbly mealy
		burly curly earthly family heavenly jelly lily likely minerally pearly pebbly stately woolly italy sicily`)
)

func isFunctionWord(word []byte) bool {
	return text.IsStopWord(word) || functionWords()[string(word)] || bytes.ContainsFunc(word, unicode.IsDigit)
}

// isNounOrAdjective stands in for a tagger's NN and JJ, for a word that is no function word.
func isNounOrAdjective(tokens []text.Token, i int) bool {
	word := string(tokens[i].Word)
	if strings.HasSuffix(word, "ly") {
		return adjectivesInLy()[word]
	}
	return !isVerbForm(word) || i > 0 && tokens[i].Break == text.Space && determiners()[string(tokens[i-1].Word)]
}

func isVerbForm(word string) bool {
	for _, ending := range [][2]string{{"", ""}, {"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", ""}, {"d", ""}, {"ing", ""}, {"ing", "e"}} {
		if stem, cut := strings.CutSuffix(word, ending[0]); cut && verbs()[stem+ending[1]] {
			return true
		}
	}
	return false
}

package text_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

func TestSplitKeepsOffsetsAndBreaks(t *testing.T) {
	const note = "Crème-brûlée, isn't dry; 13.5%. Good"
	var originals []string
	var breaks []text.Break
	for _, token := range new(text.Tokenizer).Split(note) {
		originals, breaks = append(originals, note[token.Start:token.End]), append(breaks, token.Break)
	}
	assert.Equal(t, []string{"Crème", "brûlée", "isn", "t", "dry", "13", "5", "Good"}, originals)
	assert.Equal(t, []text.Break{
		text.Sentence, text.Hyphen, text.Comma, text.Apostrophe, text.Space, text.Clause, text.Space, text.Sentence,
	}, breaks)
}

func TestSplitDoesNotAllocateOnceWarm(t *testing.T) {
	var tokenizer text.Tokenizer
	assert.Zero(t, testing.AllocsPerRun(10, func() { tokenizer.Split("Ripe, full-bodied and long.") }))
}

func TestSentences(t *testing.T) {
	const note = ` From St. Julien, at 13.5%.  "Lovely!" It's J. Lohr's. Drink now.`
	var got []string
	for _, span := range text.Sentences(note) {
		got = append(got, span.Of(note))
	}
	assert.Equal(t, []string{"From St. Julien, at 13.5%.", `"Lovely!"`, "It's J. Lohr's.", "Drink now."}, got)
	assert.Empty(t, text.Sentences(" … "))
}

func TestSingular(t *testing.T) {
	for plural, want := range map[string]string{
		"berries": "berry", "peaches": "peach", "tomatoes": "tomato", "leaves": "leaf", "olives": "olive",
		"citrus": "citrus", "cassis": "cassis", "grass": "grass", "cookies": "cookie", "lees": "lees",
		"tannins": "tannin", "grasses": "grass", "roses": "rose", "its": "its", "sloes": "sloe",
	} {
		word := []byte(plural)
		assert.Equal(t, want, string(text.Singular(word)))
		assert.Equal(t, plural, string(word))
	}
}

func TestMarkNegated(t *testing.T) {
	for note, want := range map[string]string{
		"No oak, just fruit":                   "oak",
		"no oak, butter or toast here":         "oak butter toast",
		"It lacks fruit and acidity":           "fruit acidity",
		"isn't too sweet or heavy, but fresh":  "sweet heavy",
		"not sweet and very fresh":             "sweet",
		"rich without being heavy. Long":       "heavy",
		"an oak-free white":                    "oak",
		"no trace of oak on the finish":        "trace oak",
		"elegant rather than powerful":         "powerful",
		"not only ripe but fresh":              "",
		"no shortage of fruit":                 "",
		"ripe without losing its freshness":    "",
		"the oak doesn't overwhelm the cherry": "",
		"it never lacks acidity":               "",
		"like it or not, cherry rules":         "",
		"a no-nonsense fruity red":             "nonsense",
	} {
		tokens := new(text.Tokenizer).Split(note)
		text.MarkNegated(tokens)
		var negated []string
		for _, token := range tokens {
			if token.Negated {
				negated = append(negated, string(token.Word))
			}
		}
		assert.Equal(t, want, strings.Join(negated, " "), note)
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("Côtes-du-Rhône, no ½ oak… ŒIL de perdrix. 甲州\xff not")
	f.Fuzz(func(t *testing.T, note string) {
		require.Equal(t, strings.Fields(kg.Fold(note)), append([]string{}, text.Words(note)...))
		tokens := new(text.Tokenizer).Split(note)
		text.MarkNegated(tokens)
		offsets := text.NewOffsets(note)
		for _, token := range tokens {
			require.Equal(t, utf8.RuneCountInString(note[:token.End]), offsets.CodePoint(token.End))
			require.Equal(t, utf8.RuneCountInString(note[:token.Start]), offsets.CodePoint(token.Start))
		}
		end := 0
		for _, span := range text.Sentences(note) {
			require.LessOrEqual(t, end, span.Start)
			require.Less(t, span.Start, span.End)
			end = span.End
		}
	})
}

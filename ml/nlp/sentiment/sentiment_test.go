package sentiment_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/nlp/senses"
	"github.com/winegraph/winegraph/ml/nlp/sentiment"
)

func TestPolarity(t *testing.T) {
	analyzer := sentiment.New()
	for want, notes := range map[kg.Polarity][]string{
		kg.Positive: {
			"A gorgeous, elegant wine.", "GORGEOUS AND ELEGANT", "A Gorgeous, Elegant Wine", "Not only fresh but complex.", "It never turns cloying.",
			"A bit rustic, but delicious.", "What it lacks in depth it makes up for in charm.", "It doesn't disappoint.",
		},
		kg.Neutral: {
			"", "Crushed stone, tar and smoke.", "Drink from 2030.", "Bitter almond and sour cherry.", "There is no oak.",
			"The grapes come from Grace Vineyard.", "A good deal of plum, and cedar as well.",
		},
		kg.Negative: {
			"Flabby and dull.", "It lacks freshness and depth.", "Not very good.", "Far too sweet.", "The finish falls flat.",
			"Pleasant at first, but harsh and bitter.", "It could use more acidity.", "A bit heavy.",
		},
	} {
		for _, note := range notes {
			assert.Equal(t, want, analyzer.Review(note).Polarity, note)
		}
	}
}

func TestSentencesAndAspectsPointIntoTheNote(t *testing.T) {
	analyzer := sentiment.New()
	note := "🍷 Côte-Rôtie with lovely aromas and very harsh tannins. The finish is short and dull. Great value."
	inNote := func(p sentiment.Passage) string { return string([]rune(note)[p.Start:p.End]) }

	sentences := analyzer.Sentences(note)
	require.Len(t, sentences, 3)
	assert.Equal(t, "The finish is short and dull.", inNote(sentences[1]))
	assert.Equal(t, kg.Negative, sentences[1].Polarity)

	var aspects []string
	for _, aspect := range analyzer.Aspects(note) {
		spelled := fmt.Sprint(aspect.Aspect, " ", aspect.Polarity)
		for _, opinion := range aspect.Opinions {
			spelled += ", " + inNote(opinion)
		}
		aspects = append(aspects, spelled)
	}
	assert.Equal(t, []string{
		"AROMA POSITIVE, lovely", "TANNIN NEGATIVE, very harsh", "FINISH NEGATIVE, short, dull", "VALUE POSITIVE, Great value",
	}, aspects)
}

func TestPolarityOfSentencesThatItWasNotTunedOn(t *testing.T) {
	sentences, err := senses.ReadSentences(t.Context(), shared.Path(t, "data/sentences-model-labelled.csv"), "")
	require.NoError(t, err)
	analyzer := sentiment.New()
	var actual, predicted []kg.Polarity
	for _, sentence := range sentences {
		actual, predicted = append(actual, sentence.Polarity), append(predicted, analyzer.Review(sentence.Text).Polarity)
	}
	assert.GreaterOrEqual(t, metrics.MacroF1(actual, predicted), 0.72)
}

func TestNoFragmentOfTableA1IsNegative(t *testing.T) {
	paper, err := os.ReadFile(shared.Path(t, "papers/000_c04f3b05ffd0bd2a.txt"))
	require.NoError(t, err)
	_, rows, found := strings.Cut(string(paper), "Description Fragment\t")
	require.True(t, found)

	analyzer := sentiment.New()
	for _, row := range strings.Split(rows, "\n")[1:11] {
		fragment, _, _ := strings.Cut(row, "\t")
		require.NotEmpty(t, fragment)
		assert.GreaterOrEqual(t, analyzer.Review(fragment).Score, 0.0, fragment)
	}
}

func TestPaperTables(t *testing.T) {
	var records []kg.Record
	for points, note := range map[int]string{80: "Awful.", 88: "Plum.", 96: "Superb."} {
		records = append(records, kg.Record{ReviewFacts: kg.ReviewFacts{Text: note, Points: &points}})
	}
	tables := sentiment.New().PaperTables(sentiment.NewVader(), records)
	own := tables[0].Rows[3]
	assert.Greater(t, own[1].(table.Number).Value, 0.95, "with points")
	assert.Equal(t, "-", fmt.Sprint(own[2]), "no review has a price")
	assert.NotPanics(t, func() { sentiment.New().PaperTables(sentiment.NewVader(), nil) })
}

func FuzzAnalyzer(f *testing.F) {
	analyzer := sentiment.New()
	f.Add("What it lacks in a bit too very fine tannins, it isn't short on. But é!")
	f.Fuzz(func(t *testing.T, note string) {
		require.InDelta(t, 0, analyzer.Review(note).Score, 1)
		passages := analyzer.Sentences(note)
		for _, aspect := range analyzer.Aspects(note) {
			passages = append(passages, aspect.Opinions...)
		}
		for _, passage := range passages {
			require.Equal(t, []rune(passage.Text), []rune(note)[passage.Start:passage.End])
		}
	})
}

package senses_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/senses"
)

func spokenOf(probabilities kg.Senses) string {
	var names []string
	for sense := range senses.Count {
		if sense.Of(probabilities) >= 0.5 {
			names = append(names, sense.String())
		}
	}
	return strings.Join(names, " ")
}

func TestDefaultTellsTheSensesApart(t *testing.T) {
	model := senses.Default()
	for note, want := range map[string]string{
		"":                                       "",
		"Drink from 2031.":                       "",
		"Serve it with mushrooms.":               "",
		"A limpid garnet hue.":                   "vision",
		"SWEET QUINCE AROMAS":                    "smell",
		"It tastes of pink grapefruit.":          "taste",
		"Chewy and tannic.":                      "touch",
		"Pale gold. Smells of fig. Tart. Silky.": "vision smell taste touch",
	} {
		assert.Equal(t, want, spokenOf(model.Probabilities(note)), note)
	}
}

func TestDefaultOnSentencesThatItHasNotSeen(t *testing.T) {
	sentences, err := senses.ReadSentences(t.Context(), shared.Path(t, "data/sentences-model-labelled.csv"), "")
	require.NoError(t, err)
	require.Len(t, sentences, 992)

	results := senses.Default().Test(sentences)
	for sense, goal := range [senses.Count]float64{0.80, 0.92, 0.90, 0.85} {
		assert.GreaterOrEqual(t, results[sense].F1(), goal, senses.Sense(sense))
		assert.Less(t, results[sense].CalibrationError(), 0.08, senses.Sense(sense))
	}
}

// coded makes sentences in a language where one word marks each sense, among words that mark none.
func coded() (sentences []senses.Sentence) {
	markers := [senses.Count]string{"vix", "smo", "tay", "tul"}
	for i := range 160 {
		sentence := senses.Sentence{Text: fmt.Sprintf("w%d z%d", i, i%7)}
		for sense, marker := range markers {
			if sentence.SpeaksOf[sense] = i>>sense&1 == 1; sentence.SpeaksOf[sense] {
				sentence.Text += " " + marker
			}
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

func TestRetrainingFollowsTheLabelsAndSurvivesSaving(t *testing.T) {
	model, err := senses.Train(t.Context(), coded(), senses.Options{TopN: 3})
	require.NoError(t, err)
	assert.Equal(t, "smell touch", spokenOf(model.Probabilities("smo z1 tul")))

	var file bytes.Buffer
	require.NoError(t, model.Save(&file))
	loaded, err := senses.Load(bytes.NewReader(file.Bytes()))
	require.NoError(t, err)
	assert.Equal(t, model.Probabilities("smo cherry aromas"), loaded.Probabilities("smo cherry aromas"))
	assert.Equal(t, model.Scores("smo tay"), loaded.Scores("smo tay"))

	for _, damaged := range []string{file.String()[:file.Len()/2], `{}`, `{"format":"winegraph senses 1","words":{"a":{"cue":200}}}`} {
		_, err = senses.Load(strings.NewReader(damaged))
		assert.Equal(t, kg.Invalid, kg.CodeOf(err))
	}
}

func TestCrossValidationLearnsNothingFromHeldOutSentences(t *testing.T) {
	// Each label goes with a word of its own sentence alone, so only a leak could predict it.
	var sentences []senses.Sentence
	for i := range 200 {
		sentence := senses.Sentence{Text: fmt.Sprintf("w%d", i), SpeaksOf: [senses.Count]bool{i%4 == 0, i%4 == 1, i%4 == 2, i%4 == 3}}
		sentences = append(sentences, sentence, sentence)
	}
	results, err := senses.CrossValidate(t.Context(), sentences, senses.Options{WordsOnly: true, TopN: 50})
	require.NoError(t, err)
	for _, result := range results {
		assert.Less(t, result.F1(), 0.45)
	}
}

func TestPaperTables(t *testing.T) {
	tables, err := senses.PaperTables(t.Context(), coded())
	require.NoError(t, err)
	assert.Equal(t, "smo", tables[0].Rows[0][0])
	assert.Equal(t, "1.000", fmt.Sprint(tables[1].Rows[senses.Smell][3]))
}

func TestTooFewExamplesAreRefused(t *testing.T) {
	_, err := senses.Train(t.Context(), slices.Repeat(coded()[:6], 10), senses.Options{})
	assert.ErrorContains(t, err, "3 different sentences speak of vision and 3 do not")
}

func TestScores(t *testing.T) {
	model := senses.Default()
	nose, mouth := "A bouquet of violets.", "Chewy tannins."
	assert.Greater(t, model.Scores(nose).Smell, model.Scores(mouth).Smell)
	assert.Greater(t, model.Scores(mouth).Touch, model.Scores(nose).Touch)
	assert.InDelta(t, model.Scores(nose).Smell, model.Scores(nose, nose, nose).Smell, 1e-6, "the number of notes does not count")
	assert.Zero(t, model.Scores())
}

func TestExtremes(t *testing.T) {
	profiles := []senses.Profile{
		{Senses: kg.Senses{Vision: 0.3}}, {Senses: kg.Senses{Smell: 0.9, Taste: 0.5}}, {Senses: kg.Senses{Taste: 0.6, Touch: 0.1}},
	}
	assert.Equal(t, []senses.Extreme{
		{In: "largest", Index: 1}, {In: "smallest"}, {In: "vision"}, {In: "smell", Index: 1}, {In: "taste", Index: 2}, {In: "touch", Index: 2},
	}, senses.Extremes(profiles))
	assert.Empty(t, senses.Extremes(nil))
}

func TestRadarKeepsNamesAsText(t *testing.T) {
	name := `</text><script>"Côte" & co`
	svg, err := senses.Radar(senses.Profile{Name: name, Senses: kg.Senses{Vision: 1, Smell: 0.5}}, senses.Profile{Name: "\x00"})
	require.NoError(t, err)

	var chart struct {
		Groups []struct {
			Label   string `xml:"text"`
			Polygon struct {
				Points string `xml:"points,attr"`
			} `xml:"polygon"`
		} `xml:"g"`
	}
	require.NoError(t, xml.Unmarshal([]byte(svg), &chart))
	require.Len(t, chart.Groups, 2)
	assert.Equal(t, name, chart.Groups[0].Label)
	assert.Equal(t, "220.0,40.0 290.0,180.0 220.0,180.0 220.0,180.0", chart.Groups[0].Polygon.Points)

	_, err = senses.Radar(make([]senses.Profile, senses.MaxRadarProfiles+1)...)
	assert.Equal(t, kg.LimitExceeded, kg.CodeOf(err))
}

func TestReadSentences(t *testing.T) {
	read := func(content string) ([]senses.Sentence, error) {
		path := filepath.Join(t.TempDir(), "labels.csv")
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		return senses.ReadSentences(t.Context(), path, "")
	}
	sentences, err := read("Our labels\n\nTouch;Taste;Smell;Vision;Text;Polarity\r\nx;;YES;0;Silky, fragrant.;Positive\r\n;;;;;\r\n")
	require.NoError(t, err)
	assert.Equal(t, []senses.Sentence{{Text: "Silky, fragrant.", SpeaksOf: [senses.Count]bool{false, true, false, true}, Polarity: kg.Positive}}, sentences)

	for content, message := range map[string]string{
		"sentence,vision,smell,taste,touch\nTart.,0,0,maybe,0\n": `line 2: taste is "maybe"`,
		"sentence,vision,smell,taste,touch\n,0,0,1,0\n":          "line 2: the sentence has no words",
		"sentence,smell\nTart.,0\n":                              "needs the columns",
	} {
		_, err := read(content)
		assert.ErrorContains(t, err, message)
	}
}

func FuzzProbabilities(f *testing.F) {
	model := senses.Default()
	f.Add("Light pink in the glass, it opens with soft aromas; pair with the eye")
	f.Fuzz(func(t *testing.T, note string) {
		for sense := range senses.Count {
			require.InDelta(t, 0.5, sense.Of(model.Probabilities(note)), 0.5)
			require.InDelta(t, 0.5, sense.Of(model.Scores(note)), 0.5)
		}
	})
}

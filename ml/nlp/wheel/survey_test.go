package wheel_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

func TestSurvey(t *testing.T) {
	survey := read(t, smallWheel).NewSurvey()
	for _, note := range []string{"Apple and pineapple, with wet slate.", "Not oaky; wet slate, wet slate.", "A wine from Chablis."} {
		survey.Add(note)
	}
	assert.Equal(t, wheel.Coverage{
		Notes: 3, Tagged: 2, Mentions: 3, Negated: 1, DescriptorsUsed: 3,
		Categories: []wheel.Count{{Name: "FRUITY", Notes: 1}, {Name: "WOODY", Notes: 0}, {Name: "SPICY", Notes: 0}},
		Missed:     []wheel.Count{{Name: "slate", Notes: 2}, {Name: "wet", Notes: 2}, {Name: "wet slate", Notes: 2}},
	}, survey.Coverage(5))
}

func TestExtraction(t *testing.T) {
	got := read(t, smallWheel).Extraction([]wheel.Labelled{{
		Text:       "Pippin aromas, baked pineapple, slate; the apple of his eye.",
		Attributes: []string{"green apple", "pippin aromas", "baked pineapple", "slate"},
	}})
	assert.Equal(t, wheel.Extraction{
		Notes: 1, Labelled: 4, Found: 2, Extracted: 3, Right: 2, Rate: 0.5, Precision: 2.0 / 3,
		Missed: []wheel.Count{{Name: "baked pineapple", Notes: 1}, {Name: "slate", Notes: 1}},
		Extra:  []wheel.Count{{Name: "apple", Notes: 1}},
	}, got)
}

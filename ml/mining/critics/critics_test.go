package critics_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/mining/critics"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Sample B always gives two points more, and finds oak beside the same fruit.
func panel() []kg.Record {
	fruits := []string{"lime", "plum", "peach", "fig", "pear", "apple", "cherry", "melon", "mango", "quince", "guava", "lemon"}
	var records []kg.Record
	for i, fruit := range fruits {
		review := func(taster, text string, points int) kg.Record {
			return kg.Record{
				WineFacts:   kg.WineFacts{Title: fmt.Sprint("Cuvée ", i)},
				ReviewFacts: kg.ReviewFacts{Text: text, Points: &points},
				Taster:      taster,
			}
		}
		records = append(records, review("Sample B", fruit+" and oak.", 86+i), review("Sample A", fruit+".", 84+i))
	}
	return records
}

func TestAgreement(t *testing.T) {
	agreements, err := critics.Agreements(wheel.Default(), panel(), 90)
	require.NoError(t, err)
	require.Len(t, agreements, 1)
	a := agreements[0]
	assert.Equal(t, []any{"Sample A", "Sample B", 12}, []any{a.First, a.Second, a.Wines})
	assert.InDeltaSlice(t, []float64{-2, 2, 1, 10.0 / 12, 2.0 / 3, 0.5, 0},
		[]float64{a.Difference, a.Gap, a.Pearson, a.SameGrade, a.Kappa, a.Overlap, a.ChanceOverlap}, 1e-9)

	_, err = critics.Agreements(wheel.Default(), panel()[:18], 90)
	assert.Equal(t, kg.Invalid, kg.CodeOf(err))
}

func TestMergeJoinsNotesAndAveragesPoints(t *testing.T) {
	merged := critics.Merge(panel())
	require.Len(t, merged, 12)
	assert.Equal(t, "lime and oak.\n\nlime.", merged[0].Text)
	assert.Equal(t, 85, *merged[0].Points)
	assert.Empty(t, merged[0].Taster)
}

func TestFilterIsBlindToCaseAndNamesTheChoices(t *testing.T) {
	records := panel()
	keep, err := critics.Filter(records, "sample b")
	require.NoError(t, err)
	assert.True(t, keep(&records[0]))
	assert.False(t, keep(&records[1]))
	_, err = critics.Filter(records, "Sample C")
	assert.ErrorContains(t, err, "Sample A, Sample B")
}

func TestPublicationsAreComparedOnWinesThatTheyNameDifferently(t *testing.T) {
	var records []kg.Record
	for i := range critics.MinShared {
		vintage, points := 2001+i, 88+i
		records = append(records, kg.Record{
			WineFacts:   kg.WineFacts{Title: "Château Lynch-Bages Pauillac", Vintage: &vintage},
			ReviewFacts: kg.ReviewFacts{Points: new(points + 1)}, Descriptors: []string{"PLUM", "TANNINS_LOW", "FLAVORS"}, Publication: "Wine Spectator",
		}, kg.Record{
			WineFacts:   kg.WineFacts{Title: fmt.Sprintf("Château Lynch-Bages %d Pauillac", vintage)},
			ReviewFacts: kg.ReviewFacts{Text: "Plum.", Points: &points}, Winery: "Château Lynch-Bages",
			Taster: fmt.Sprint("Sample ", i%2), File: "data/wine-enthusiast.csv.gz",
		})
	}
	agreements, err := critics.Agreements(wheel.Default(), records, 90)
	require.NoError(t, err)
	require.Len(t, agreements, 1)
	a := agreements[0]
	assert.Equal(t, []any{"Wine Enthusiast", "Wine Spectator", 10, -1.0, 0.5}, []any{a.First, a.Second, a.Wines, a.Difference, a.Overlap})

	for i := range records {
		records[i].Wine = kg.ID(fmt.Sprint(i))
	}
	_, err = critics.Agreements(wheel.Default(), records, 90)
	assert.Equal(t, kg.Invalid, kg.CodeOf(err), "wines that the graph keeps apart stay apart")
}

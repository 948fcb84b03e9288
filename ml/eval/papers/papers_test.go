package papers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/eval/papers"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/model/families"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

func labOf(t *testing.T, name string) papers.Lab {
	t.Helper()
	corpus, err := eval.ReadFiles(t.Context(), []string{shared.Path(t, "data/"+name)}, ingest.Options{})
	require.NoError(t, err)
	w := wheel.Default()
	return papers.Lab{Catalog: families.Classical(w), Wheel: w, Corpus: corpus}
}

func number(cell any) float64 { return cell.(table.Number).Value }

func TestThePricePaperIsReproduced(t *testing.T) {
	tables, err := labOf(t, "BordeauxWines.zip").Price(t.Context())
	require.NoError(t, err)
	for _, number := range []int{1, 2, 4, 5} {
		for _, row := range tables[number-1].Rows {
			assert.Equal(t, "yes", row[len(row)-1], row)
		}
	}
	for _, row := range tables[5].Rows {
		assert.InDelta(t, number(row[2]), number(row[1]), 0.5, row)
		assert.InDelta(t, number(row[4]), number(row[3]), 0.5, row)
	}
}

func TestDrinkOrHold(t *testing.T) {
	tables, err := labOf(t, "wine-spectator-top100").Aging(t.Context())
	require.NoError(t, err)
	blend := tables[4].Rows[2]
	assert.Equal(t, []any{"blend", 1031}, blend[:2])
	assert.GreaterOrEqual(t, number(blend[2]), 75.0)
	assert.Equal(t, "blend:note=false", tables[4].Rows[3][0])
}

func TestBothCriticsOfTheWheelPaperAreFound(t *testing.T) {
	tables, err := labOf(t, "wine-com-critics.csv").WheelClassifiers(t.Context())
	require.NoError(t, err)
	require.Len(t, tables, 7)
	for _, critic := range tables[:2] {
		assert.Greater(t, number(critic.Rows[3][2]), 50.0, critic.Title)
	}
}

package tagging_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml/nlp/senses"
)

func TestVersionFollowsTheSenseModel(t *testing.T) {
	other, err := senses.Train(t.Context(), senses.BuiltInSentences()[1:], senses.Options{TopN: senses.AllFeatures})
	require.NoError(t, err)

	builtIn := tagging.NewAnalysers(senses.Default()).Version()
	assert.Equal(t, builtIn, tagging.NewAnalysers(senses.Default()).Version())
	assert.NotEqual(t, builtIn, tagging.NewAnalysers(other).Version())
}

func BenchmarkAnalysers(b *testing.B) {
	var records []kg.Record
	_, err := ingest.Read(b.Context(), shared.Path(b, "data/wine-enthusiast.csv.gz"), ingest.Options{}, func(row ingest.Row) error {
		records = append(records, row.Record)
		return nil
	})
	require.NoError(b, err)

	analysers := tagging.NewAnalysers(senses.Default())
	for i := 0; b.Loop(); i++ {
		analysers.Read(&records[i%len(records)])
	}
}

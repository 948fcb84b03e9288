package senses_test

import (
	"compress/gzip"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/ml/nlp/senses"
)

// Graphs hold models like this one, so the file is never written again.
func TestAStoredModelReadsAsItDid(t *testing.T) {
	file, err := os.Open("testdata/format-1.json.gz")
	require.NoError(t, err)
	defer file.Close()
	saved, err := gzip.NewReader(file)
	require.NoError(t, err)
	model, err := senses.Load(saved)
	require.NoError(t, err)
	for note, want := range map[string][]float64{
		"Pale gold, and soft.":                        {0.9728, 0.0055, 0.0569, 0.9265},
		"It opens with plum; pair it with rich lamb.": {0.0066, 0.9644, 0.0218, 0.0037},
		"Light and round, with a long finish.":        {0.0055, 0.0064, 0.0368, 0.9694},
	} {
		got := model.Probabilities(note)
		assert.InDeltaSlice(t, want, []float64{got.Vision, got.Smell, got.Taste, got.Touch}, 1e-3, note)
	}
}

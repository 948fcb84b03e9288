package sample_test

import (
	"bytes"
	"encoding/csv"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/catalog/sample"
)

func TestEveryReviewIsMarkedAsASampleAndDistinct(t *testing.T) {
	rows, err := csv.NewReader(bytes.NewReader(sample.CSV())).ReadAll()
	require.NoError(t, err)
	require.Greater(t, len(rows), 250)

	seen := map[string]bool{}
	for _, row := range rows[1:] {
		cell := func(column string) string { return row[slices.Index(rows[0], column)] }
		assert.Equal(t, sample.Publication, cell("publication"))
		assert.Regexp(t, `^(Sample [A-E])?$`, cell("taster_name"))
		assert.False(t, seen[cell("description")], cell("description"))
		seen[cell("description")] = true
	}
}

package wheel_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

func realNotes(t testing.TB) []string {
	var notes []string
	_, err := ingest.Read(t.Context(), shared.Path(t, "data/wine-enthusiast.csv.gz"), ingest.Options{}, func(row ingest.Row) error {
		notes = append(notes, row.RawText)
		return nil
	})
	require.NoError(t, err)
	return notes
}

func published(t *testing.T) *wheel.Wheel {
	content, err := os.ReadFile(shared.Path(t, "data/CWW.txt"))
	require.NoError(t, err)
	return read(t, string(content))
}

func TestPublishedWheel(t *testing.T) {
	w := published(t)
	assert.Len(t, w.Categories, 14)
	// Of its 985 attributes, "well done" and "well-done" are one to a matcher that is blind to hyphens.
	assert.Len(t, w.Descriptors, 984)
	assert.True(t, isKind(t, w, "toasted oak", "oak"))
	assert.True(t, isKind(t, w, "black cherry", "cherry"))
	requireRoundTrip(t, w)
}

// The labels belong to 100 reviews of the test split, which no term was mined from. Each is keyed
// by the digest of its text, since the text is not ours to ship.
func TestExtractionRate(t *testing.T) {
	content, err := os.ReadFile("testdata/attributes-model-labelled.tsv")
	require.NoError(t, err)
	labels := map[string][]string{}
	for line := range strings.Lines(string(content)) {
		digest, attributes, _ := strings.Cut(strings.TrimSpace(line), "\t")
		labels[digest] = strings.Split(attributes, ", ")
	}
	var labelled []wheel.Labelled
	for _, note := range realNotes(t) {
		digest := kg.Digest(strings.Join(strings.Fields(note), " "))
		if attributes, found := labels[digest]; found {
			labelled = append(labelled, wheel.Labelled{Text: note, Attributes: attributes})
			delete(labels, digest)
		}
	}
	ours, theirs := builtIn().Extraction(labelled), published(t).Extraction(labelled)
	t.Logf("rate %.3f, precision %.3f; the published wheel: %.3f, %.3f", ours.Rate, ours.Precision, theirs.Rate, theirs.Precision)
	assert.Equal(t, 100, ours.Notes)
	assert.GreaterOrEqual(t, ours.Rate, 0.95)
	assert.GreaterOrEqual(t, ours.Precision, 0.90)
}

func BenchmarkMatch(b *testing.B) {
	notes, w := realNotes(b), builtIn()
	for b.Loop() {
		for _, note := range notes {
			w.Match(note)
		}
	}
	b.ReportMetric(float64(b.N*len(notes))/b.Elapsed().Seconds(), "reviews/s")
}

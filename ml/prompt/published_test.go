package prompt

import (
	"cmp"
	"compress/gzip"
	"encoding/csv"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
)

func TestCharacteristicsAreNounsAdjectivesAndPairs(t *testing.T) {
	notes := []string{"It offers black cherry, and finishes beautifully in 2020.", "Black cherry lingers. A lively taste; black."}
	assert.Equal(t, []string{"black", "black cherry", "cherry"}, Characteristics(notes, 3))
	all := Characteristics(notes, 100)
	assert.Subset(t, all, []string{"lively", "offers black"})
	for _, other := range []string{"offers", "lingers", "beautifully", "2020", "and", "taste black"} {
		assert.NotContains(t, all, other)
	}
}

func TestSampleFollowsTheTemplateAndTheSeed(t *testing.T) {
	terms := strings.Fields("a b c d e f g h i j k l m n o")
	sample := func(terms []string, seed uint32) []Prompt {
		prompts, err := Sample(terms, 20, Source{}, Options{Seed: seed})
		require.NoError(t, err)
		return prompts
	}
	prompts := sample(terms, 1)
	require.Len(t, prompts, 20)
	for _, prompt := range prompts {
		assert.Len(t, slices.Compact(slices.Sorted(slices.Values(prompt.Evokes))), 8)
		assert.Subset(t, terms, prompt.Evokes)
	}
	assert.Equal(t, prompts, sample(terms, 1))
	assert.NotEqual(t, prompts, sample(terms, 2))

	only := sample([]string{"leather"}, 1)
	require.Len(t, only, 1)
	assert.Equal(t, "Create a wine image with the following characteristics: Visual element or quality evoking 'leather'. "+
		"Elegant lighting accentuating color and texture. Background suggesting luxury and sophistication. "+
		"High-quality, photorealistic style.", only[0].Text)
}

func TestCharacteristicsResembleThePublishedOnes(t *testing.T) {
	file, err := os.Open(shared.Path(t, "data/wine-enthusiast.csv.gz"))
	require.NoError(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	require.NoError(t, err)
	rows, err := csv.NewReader(unzipped).ReadAll()
	require.NoError(t, err)
	points := func(row []string) int {
		value, _ := strconv.Atoi(row[slices.Index(rows[0], "points")])
		return value
	}
	best := slices.SortedStableFunc(slices.Values(rows[1:]), func(a, b []string) int { return cmp.Compare(points(b), points(a)) })
	var notes []string
	for _, row := range best[:100] {
		notes = append(notes, row[slices.Index(rows[0], "description")])
	}

	top := Characteristics(notes, 15)
	t.Log(top)
	// The paper's fifteen come from another sample of the same magazine.
	published := strings.Fields("wine tannins acidity palate black time drink years magnificent fruits structure leather red aromas new")
	assert.GreaterOrEqual(t, len(slices.DeleteFunc(top, func(term string) bool { return !slices.Contains(published, term) })), 7)
}

package mltest

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

var storeNew = flag.Bool("store-new-formats", false, "write the stored model of each format that has none yet")

// expectation is what a stored model said of some records on the day that it was stored.
type expectation struct {
	Records   []kg.Record
	Estimates [][]kg.Estimate
}

// Stored opens every model in testdata, and requires the predictions that were stored with it. The
// present format of each spec's family must be among them. Users hold files like these, so a stored
// model is never written again: a new format adds one, and the old one must still open.
func Stored(t *testing.T, catalog ml.Catalog, specs ...ml.Spec) {
	for _, spec := range specs {
		family, err := catalog.Family(spec.Family)
		require.NoError(t, err)
		path := filepath.Join("testdata", fmt.Sprintf("%s-format-%d.model", family.Name, family.Format))
		if _, err := os.Stat(path); err != nil && *storeNew {
			store(t, catalog, spec, path)
		}
		require.FileExists(t, path, "run this test with -store-new-formats")
	}
	paths, err := filepath.Glob("testdata/*.model")
	require.NoError(t, err)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { checkStored(t, catalog, path) })
	}
}

func store(t *testing.T, catalog ml.Catalog, spec ml.Spec, path string) {
	reviews := Reviews(100, 1)
	trained, err := catalog.Train(t.Context(), spec, reviews, nil)
	require.NoError(t, err)
	defer trained.Close()
	var file bytes.Buffer
	require.NoError(t, trained.Save(&file))
	// The model has seen the first two, and answers them out of fold or says so.
	records := slices.Concat(reviews[:2], Reviews(2, 2))
	records[3].Text, records[3].Price = "Not THIN, and élégant: St. Julien's cherries; no smoke. Drink now–2030.", nil
	expected, err := json.Marshal(expectation{records, predict(t, trained, records)})
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll("testdata", 0o755))
	require.NoError(t, os.WriteFile(path, file.Bytes(), 0o644))
	require.NoError(t, os.WriteFile(path+".json", append(expected, '\n'), 0o644))
}

func checkStored(t *testing.T, catalog ml.Catalog, path string) {
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	trained, err := catalog.Load(bytes.NewReader(file))
	require.NoError(t, err)
	defer trained.Close()
	file, err = os.ReadFile(path + ".json")
	require.NoError(t, err)
	var want expectation
	require.NoError(t, json.Unmarshal(file, &want))

	// Processors differ in how they round.
	const tolerance = 1e-3
	for i, got := range predict(t, trained, want.Records) {
		require.Len(t, got, len(trained.Card.Tasks))
		for n, estimate := range want.Estimates[i] {
			assert.Equal(t, []any{estimate.Task, estimate.Label, estimate.HeldOut}, []any{got[n].Task, got[n].Label, got[n].HeldOut})
			assert.InDeltaSlice(t, valuesOf(estimate), valuesOf(got[n]), tolerance, "%s of record %d", estimate.Task, i)
		}
	}
}

func valuesOf(estimate kg.Estimate) []float64 {
	values := make([]float64, 4)
	for i, value := range []*float64{estimate.Value, estimate.Low, estimate.High, estimate.Probability} {
		if value != nil {
			values[i] = *value
		}
	}
	return values
}

// Wheel has just the words of Reviews, which keeps small the models that hold it.
func Wheel(t *testing.T) *wheel.Wheel {
	var file strings.Builder
	for _, ring := range [][3]string{
		{"Flavor", "Fruit", "cherry lime peach plum blackberry"},
		{"Flavor", "Other", "tar rose slate violet vanilla smoke mint clove"},
		{"Overall", "Character", "simple thin dull complex elegant concentrated soft juicy tannic dense"},
	} {
		for word := range strings.FieldsSeq(ring[2]) {
			fmt.Fprintf(&file, "%s\t%s\t%s\t%[3]s\n", ring[0], ring[1], word)
		}
	}
	w, err := wheel.Read(strings.NewReader(file.String()))
	require.NoError(t, err)
	return w
}

package ingest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

func sharedRecords(t *testing.T, name string, opts ingest.Options) []kg.Record {
	t.Helper()
	files, err := ingest.Files([]string{shared.Path(t, "data/"+name)})
	require.NoError(t, err)
	var all []kg.Record
	for _, file := range files {
		all = append(all, recordsAt(t, file, opts)...)
	}
	return all
}

func count(all []kg.Record, is func(*kg.Record) bool) int {
	n := 0
	for i := range all {
		if is(&all[i]) {
			n++
		}
	}
	return n
}

func index(all []kg.Record, key func(*kg.Record) string) map[string]kg.Record {
	indexed := map[string]kg.Record{}
	for i := range all {
		indexed[key(&all[i])] = all[i]
	}
	return indexed
}

func title(r *kg.Record) string        { return r.Title }
func titleAndText(r *kg.Record) string { return r.Title + "\n" + r.Text }

func TestWineEnthusiastInEveryLayout(t *testing.T) {
	kaggle := sharedRecords(t, "wine-enthusiast.csv.gz", ingest.Options{})
	require.Len(t, kaggle, 42_476)
	assert.Equal(t, 4558, count(kaggle, func(r *kg.Record) bool { return r.Price == nil }))
	// 6,261 rows name no taster, but 31 of their notes are signed.
	assert.Equal(t, 6261-31, count(kaggle, func(r *kg.Record) bool { return r.Taster == "" }))
	assert.Equal(t, 5, count(kaggle, func(r *kg.Record) bool { return r.Origin == nil }))
	assert.Zero(t, count(kaggle, func(r *kg.Record) bool { return r.Vintage == nil && !r.NonVintage }))
	known := index(kaggle, titleAndText)
	assert.Len(t, known, 40_863)

	for name, opts := range map[string]ingest.Options{
		"greece.xlsx": {}, "kaggle-layout.json": {}, "lines-quoted-whole.csv": {}, "windows-1252-empty-rows.csv.gz": {Encoding: "windows-1252"},
	} {
		rows, _, err := readFile(t, shared.Path(t, "data/as-saved/"+name), opts)
		require.NoError(t, err)
		matched := 0
		for _, row := range rows {
			if opts.Encoding != "" && strings.Contains(row.Rejection, "lost a letter") {
				continue
			}
			require.Empty(t, row.Rejection, name)
			record := row.Record
			assert.NotRegexp(t, `[ÌÃ‰]`, titleAndText(&record)+record.Taster, name)
			if same, found := known[titleAndText(&record)]; found {
				matched++
				assert.Equal(t, same, record, name)
			}
		}
		assert.Positive(t, matched, name)
	}

	later, matched := sharedRecords(t, "wine-enthusiast-2019", ingest.Options{}), 0
	require.Len(t, later, 10_500)
	for _, record := range later {
		if same, found := known[titleAndText(&record)]; found {
			matched++
			assert.Equal(t, same.Vintage, record.Vintage, record.Title)
			assert.Equal(t, same.Varieties, record.Varieties, record.Title)
			assert.Equal(t, same.PlaceAt(kg.Province), record.PlaceAt(kg.Province), record.Title)
		}
	}
	assert.Greater(t, matched, 1300)
	assert.Zero(t, count(later, func(r *kg.Record) bool { return r.Date == nil }))
	assert.Len(t, sharedRecords(t, "as-saved/scrape-2022.json", ingest.Options{}), 197)
}

func TestTop100AsJSONAndAsAPage(t *testing.T) {
	wines := sharedRecords(t, "wine-spectator-top100", ingest.Options{})
	require.Len(t, wines, 3500)
	assert.Equal(t, 59, count(wines, func(r *kg.Record) bool { return r.NonVintage }))
	assert.Equal(t, 19, count(wines, func(r *kg.Record) bool { return r.Text == "" }))
	assert.Zero(t, count(wines, func(r *kg.Record) bool {
		return r.Date == nil || strings.Contains(r.Text, "<") || r.PlaceAt(kg.Country) == "California"
	}))

	known, page := index(wines, titleAndText), sharedRecords(t, "pages/wine-spectator-top100.html", ingest.Options{})
	require.Len(t, page, 100)
	for _, record := range page {
		same := known[titleAndText(&record)]
		assert.Equal(t, []any{same.Points, same.Price, same.Taster}, []any{record.Points, record.Price, record.Taster}, record.Title)
	}
}

func TestInferredStylesAgreeWithStatedOnes(t *testing.T) {
	for name, least := range map[string]float64{"wine-enthusiast-2019": 0.995, "wine-spectator-top100": 0.97} {
		agreed, inferred := 0, 0
		for _, record := range sharedRecords(t, name, ingest.Options{}) {
			stated := record.Style
			record.Style = ""
			if again, err := ingest.Clean(record); assert.NoError(t, err) && again.Style != "" {
				if inferred++; again.Style == stated {
					agreed++
				}
			}
		}
		t.Logf("%s: %d of %d", name, agreed, inferred)
		assert.Greater(t, float64(agreed)/float64(inferred), least, name)
	}
}

func TestWineCom(t *testing.T) {
	notes := sharedRecords(t, "wine-com-critics.csv", ingest.Options{})
	assert.Len(t, notes, 1510)
	assert.Len(t, index(notes, title), 842)
	assert.Zero(t, count(notes, func(r *kg.Record) bool { return r.Publication == "" || r.PlaceAt(kg.Country) == "" }))

	rows, _, err := readFile(t, shared.Path(t, "data/pages/wine-com-list.html"), ingest.Options{})
	require.NoError(t, err)
	var listed []kg.Record
	for _, row := range rows {
		listed = append(listed, row.Record)
	}
	assert.Len(t, index(listed, title), 25)
	assert.Equal(t, 68, count(listed, func(r *kg.Record) bool { return r.Points != nil && r.Publication != "" && r.Price != nil }))
}

func TestBordeaux(t *testing.T) {
	wines := sharedRecords(t, "BordeauxWines.zip", ingest.Options{})
	require.Len(t, wines, 14_349)
	attributes := 0
	for _, wine := range wines {
		attributes += len(wine.Descriptors)
	}
	assert.Equal(t, 149_639, attributes)
	assert.Equal(t, 9721, count(wines, func(r *kg.Record) bool { return r.Price != nil }))
	assert.Zero(t, count(wines, func(r *kg.Record) bool { return strings.ContainsAny(r.Title, "ÃÂ") || r.Vintage == nil }))
}

func BenchmarkRead(b *testing.B) {
	path := shared.Path(b, "data/wine-enthusiast.csv.gz")
	rows := 0
	for b.Loop() {
		_, err := ingest.Read(b.Context(), path, ingest.Options{}, func(ingest.Row) error { rows++; return nil })
		require.NoError(b, err)
	}
	b.ReportMetric(float64(rows)/b.Elapsed().Seconds(), "rows/s")
}

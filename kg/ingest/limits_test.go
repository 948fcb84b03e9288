package ingest_test

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

// requireRefused also bounds all that was allocated on the way, and so the time.
func requireRefused(t *testing.T, path, cause string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := ingest.Read(t.Context(), path, ingest.Options{}, func(ingest.Row) error { return nil })
	runtime.ReadMemStats(&after)
	require.ErrorContains(t, err, cause)
	assert.Equal(t, kg.LimitExceeded, kg.CodeOf(err))
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(256<<20))
}

func TestAGigabyteLineIsRefused(t *testing.T) {
	for start, cause := range map[string]string{
		"title,text\nElm,":           "line 2 is longer than 4 MiB",
		`[{"title":"Elm","text":"`:   "line 1 is longer than 4 MiB",
		firstJSON + "\n{\"text\":\"": "line 2 is longer than 4 MiB",
		"<html><p>":                  "larger than 8 MiB",
	} {
		path := write(t, start+strings.Repeat("x", 9<<20))
		// The rest is a hole in the file, which costs no disk.
		require.NoError(t, os.Truncate(path, 1<<30))
		requireRefused(t, path, cause)
	}
}

func TestBombsAreRefused(t *testing.T) {
	type wine struct {
		Title string `parquet:"title,dict"`
		Text  string `parquet:"text,dict"`
	}
	note := strings.Repeat("x", 60_000)
	rows := "title,text\n" + strings.Repeat("Elm,"+note+"\n", 700)
	wines := make([]wine, 2000)
	for i := range wines {
		wines[i] = wine{"Elm", note}
	}
	for name, content := range map[string]string{
		"gzip":     gzipped(t, strings.NewReader(rows)),
		"zip":      zipped(t, cells{"a.csv": rows}),
		"nested":   zipped(t, cells{"a.gz": gzipped(t, strings.NewReader(rows))}),
		"workbook": workbook(t, "<si><t>"+note+"</t></si>", textRow("title", "text")+strings.Repeat(`<row><c><v>1</v></c><c t="s"><v>0</v></c></row>`, 2000)),
		"Parquet":  parquetOf(t, wines, parquet.Compression(&parquet.Gzip)),
	} {
		t.Run(name, func(t *testing.T) { requireRefused(t, write(t, content), "zip bomb") })
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	archive := twoWines
	for range 5 {
		archive = zipped(t, cells{"a.zip": archive})
	}
	for _, content := range []string{
		strings.Repeat("[", 1_000_000), strings.Repeat(`{"a":`, 1_000_000), strings.Repeat("<div>", 1_000_000),
		workbook(t, "", strings.Repeat("<a>", 1_000_000)), archive,
	} {
		requireRefused(t, write(t, content), "nested")
	}
}

func TestMemoryIsFlat(t *testing.T) {
	const count = 30_000
	note := strings.Repeat("Plum and fig. ", 30)
	for name, content := range map[string]string{
		"CSV":          "title,text\n" + strings.Repeat("Elm,"+note+"\n", count),
		"wrapped JSON": `{"wines":[` + strings.Repeat(`{"title":"Elm","text":"`+note+`"},`, count) + firstJSON + "]}",
	} {
		path, seen := write(t, content), 0
		var heap []int64
		_, err := ingest.Read(t.Context(), path, ingest.Options{}, func(ingest.Row) error {
			if seen++; seen == count/10 || seen == count {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				heap = append(heap, int64(stats.HeapAlloc))
			}
			return nil
		})
		require.NoError(t, err)
		assert.Less(t, heap[1]-heap[0], int64(256<<10), name)
	}
}

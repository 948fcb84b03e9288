package export

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

func write(t *testing.T, format Format, columns []Column, rows ...[]any) []byte {
	t.Helper()
	var out bytes.Buffer
	w, err := NewWriter(&out, format, columns)
	require.NoError(t, err)
	for _, row := range rows {
		require.NoError(t, w.Write(row))
	}
	require.NoError(t, w.Close())
	return out.Bytes()
}

func rowOf(layout Layout, review *kg.Review, record *kg.Record) []any {
	row := make([]any, len(layout.Columns))
	layout.Fill(row, review, record)
	return row
}

func awkwardRecords(n int) []kg.Record {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"=1+1", "+x", "-y", "@z", "'=q", `"quoted"`, "a,b", "Côte", "酒", "<b>", "&amp;", "plum"}
	phrase := func() string { return pieces[random.IntN(len(pieces))] + " " + pieces[random.IntN(len(pieces))] }
	records := make([]kg.Record, n)
	for i := range records {
		r := &records[i]
		r.Title, r.Text, r.Style = fmt.Sprint(phrase(), " no. ", i), phrase(), kg.Red
		if random.IntN(2) == 0 {
			r.Points, r.Price, r.Vintage = new(80+random.IntN(20)), new(float64(100+random.IntN(9000))/100), new(2015)
			r.Date, r.Taster = new(kg.NewDate(2018, 3, 1+random.IntN(28))), phrase()
			r.Varieties = []string{"Grenache", "Syrah"}
			r.Origin = []kg.Place{{Name: "France", Level: kg.Country}, {Name: "Provence", Level: kg.Province}}
		}
	}
	return records
}

func TestEveryFormatReadsBackAsTheSameRecords(t *testing.T) {
	records, layout := awkwardRecords(300), Reviews()
	var rows [][]any
	for i := range records {
		rows = append(rows, rowOf(layout, &kg.Review{Identity: kg.Identity{ID: "review_1"}, WineID: "wine_1"}, &records[i]))
	}
	for _, format := range []Format{CSV, JSONLines, Parquet} {
		t.Run(string(format), func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "reviews."+string(format))
			require.NoError(t, os.WriteFile(path, write(t, format, layout.Columns, rows...), 0o600))
			var read []kg.Record
			_, err := ingest.Read(t.Context(), path, ingest.Options{}, func(row ingest.Row) error {
				assert.Empty(t, row.Rejection)
				read = append(read, row.Record)
				return nil
			})
			require.NoError(t, err)
			require.Len(t, read, len(records))
			for i := range records {
				require.Equal(t, records[i], read[i])
			}
		})
	}
}

func TestNoCellBecomesAFormula(t *testing.T) {
	columns := []Column{{Name: "=name"}, {Name: "b"}, {Name: "c"}, {Name: "d"}, {Name: "e"}}
	cells, err := csv.NewReader(bytes.NewReader(write(t, CSV, columns,
		[]any{"=HYPERLINK(1)", []string{"@a", "b"}, int64(-9007199254740993), -1.5, []any{"=x", nil}}))).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, [][]string{
		{"'=name", "b", "c", "d", "e"},
		{"'=HYPERLINK(1)", "'@a; b", "-9007199254740993", "-1.5", `["=x",null]`},
	}, cells)
}

func TestJSONLinesKeepsColumnOrderAndIntegers(t *testing.T) {
	got := write(t, JSONLines, []Column{{Name: "z"}, {Name: "a"}}, []any{int64(9007199254740993), map[string]any{"é": "\n"}})
	assert.Equal(t, `{"z":9007199254740993,"a":{"é":"\n"}}`+"\n", string(got))
}

func TestFeaturesCountEachDescriptorOnceInACategory(t *testing.T) {
	term := func(kind kg.Kind, name string, parents ...*kg.Term) *kg.Term {
		return &kg.Term{Identity: kg.Identity{ID: kg.MintID(kind, name)}, Kind: kind, Name: name, ParentIDs: kg.IDsOf(parents)}
	}
	fruity := term(kg.KindCategory, "Fruity")
	berry, tree := term(kg.KindSubcategory, "Berry", fruity), term(kg.KindSubcategory, "Tree", fruity)
	cherry, plum, fig := term(kg.KindDescriptor, "cherry", berry, tree), term(kg.KindDescriptor, "plum", tree), term(kg.KindDescriptor, "fig", tree)
	layout := Features([]*kg.Term{fruity, tree, berry, plum, fig, cherry})
	review := &kg.Review{Identity: kg.Identity{ID: "r"}, WineID: "w", MentionIDs: []kg.ID{cherry.ID, plum.ID}, LackIDs: []kg.ID{fig.ID}}
	got := write(t, CSV, layout.Columns, rowOf(layout, review, &kg.Record{WineFacts: kg.WineFacts{Title: "T"}}))
	assert.Equal(t, []string{
		"reviewId,wineId,title,vintage,points,price,taster,has:cherry,has:fig,has:plum,subcategory:Fruity/Berry,subcategory:Fruity/Tree,category:Fruity",
		"r,w,T,,,,,1,0,1,1,2,2",
	}, strings.Fields(string(got)))
}

func TestFormatsByName(t *testing.T) {
	format, err := FormatOf("out/Reviews.NDJSON")
	require.NoError(t, err)
	assert.Equal(t, JSONLines, format)
	_, err = ParseFormat("xlsx")
	assert.ErrorContains(t, err, "csv, jsonl or parquet")
}

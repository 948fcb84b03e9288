package export

import (
	"bytes"
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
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
	layout.Fill(row, Item{Review: review, Record: record})
	return row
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

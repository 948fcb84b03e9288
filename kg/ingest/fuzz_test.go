package ingest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

// fuzzRead checks that any file gives a user's error or clean records, never a crash.
func fuzzRead(f *testing.F, file func(t *testing.T, input string) string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	path := filepath.Join(f.TempDir(), "upload")
	f.Fuzz(func(t *testing.T, input string) {
		require.NoError(t, os.WriteFile(path, []byte(file(t, input)), 0o600))
		for _, opts := range []ingest.Options{{}, shop} {
			rows, _, err := readFile(t, path, opts)
			if err != nil {
				require.NotEqual(t, kg.Internal, kg.CodeOf(err), err)
			}
			for _, row := range rows {
				requireClean(t, row)
			}
		}
	})
}

func requireClean(t *testing.T, row ingest.Row) {
	require.Positive(t, row.Line)
	if row.Rejection != "" {
		return
	}
	for _, record := range append(row.MoreReviews, row.Record) {
		if again := record; record.Title != "" {
			require.NoError(t, ingest.CleanWine(&again))
			require.Equal(t, record, again)
		}
	}
	if row.Offer != nil {
		again, err := ingest.CleanOffer(*row.Offer)
		require.NoError(t, err)
		require.Equal(t, *row.Offer, again)
	}
}

func asItIs(_ *testing.T, input string) string { return input }

func FuzzCSV(f *testing.F) {
	fuzzRead(f, asItIs, twoWines, "Wine;Score;Price;Date;Origin;Grape\nElm;91-93;1.200;5/1/2021;Napa, US;Shiraz-Viognier\n\"Oak;90\n", "Wine,Score,A,B\rElm,90,1,0\r")
}

func FuzzFeed(f *testing.F) {
	seeds := []string{merchantRSS, `<feed><entry><id>1</id><title>Elm 6x75cl</title><link href="https://a.example"/><rating>WS 92, RP 94</rating></entry></feed>`}
	for _, name := range []string{"shopify.csv", "woocommerce.csv"} {
		content, err := os.ReadFile(sample(name))
		require.NoError(f, err)
		seeds = append(seeds, string(content))
	}
	fuzzRead(f, asItIs, seeds...)
}

func FuzzJSON(f *testing.F) {
	fuzzRead(f, asItIs, "["+firstJSON+"]", firstJSON+"\n"+otherJSON, `{"a":{"b":[{"name":"Elm","reviews":[{"text":"Plum."}]}]}}`)
}

func FuzzArchive(f *testing.F) {
	fuzzRead(f, asItIs, gzipped(f, strings.NewReader(twoWines)), zipped(f, cells{"a.csv": twoWines}))
}

func FuzzParquet(f *testing.F) {
	type wine struct {
		Title  string   `parquet:"title,delta"`
		Text   *string  `parquet:"text,dict"`
		Grapes []string `parquet:"grapes,list"`
	}
	wines := []wine{{"Elm", new("Plum."), []string{"Merlot", "Malbec"}}, {Title: "Elmer"}}
	fuzzRead(f, asItIs, parquetOf(f, wines), parquetOf(f, wines, parquet.DataPageVersion(1), parquet.Compression(&parquet.Snappy)))
}

func FuzzWorkbook(f *testing.F) {
	fuzzRead(f, func(t *testing.T, rows string) string { return workbook(t, "<si><t>Plum._x000D_</t></si>", rows) },
		textRow("title", "text", "date")+`<row r="3"><c r="A3" s="3"><v>1</v></c><c t="s"><v>0</v></c><c s="1"><v>44500</v></c></row>`)
}

func FuzzPage(f *testing.F) {
	fuzzRead(f, asItIs,
		`<script type="application/ld+json">{"@type":"Product","@id":"a","name":"Elm","review":[{"reviewBody":"Plum.","itemReviewed":{"@id":"a"}}]}</script>`,
		`<script type="application/ld+json">{"@type":"ProductGroup","@id":"a","name":"Elm","hasVariant":[{"sku":"A","isVariantOf":{"@id":"a"}}]}</script>`,
		`<p itemscope itemtype="/Review"><b itemprop="itemReviewed">Elm</b><i itemprop="reviewBody">Plum.`,
		`<li class="prodItem"><b class="prodItemInfo_name">Elm</b><ul><li class="wineRatings_listItem"><i class="wineRatings_rating">90`)
}

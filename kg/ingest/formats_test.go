package ingest_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

const (
	twoWines  = "title,text,points,price\nChâteau Orme 2015,\"Plum, fig; \"\"long\"\".\",90,12.5\nAsh NV,Lime.,85,\n"
	firstJSON = `{"title":"Château Orme 2015","text":"Plum, fig; \"long\".","points":"90","price":12.5}`
	listsJSON = `["Château Orme 2015","Plum, fig; \"long\".",90,12.5],["Ash NV","Lime.",85]`
	otherJSON = `{"Name":"Ash NV","description":"Lime.","score":85,"price":NaN}`
)

func encoded(t *testing.T, charset encoding.Encoding, text string) string {
	t.Helper()
	out, err := charset.NewEncoder().String(text)
	require.NoError(t, err)
	return out
}

func parquetOf[T any](t testing.TB, rows []T, options ...parquet.WriterOption) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, parquet.Write(&out, rows, options...))
	return out.String()
}

func TestEveryFormatGivesTheSameRecords(t *testing.T) {
	type wine struct {
		Title  string   `parquet:"title"`
		Text   string   `parquet:"text"`
		Points int32    `parquet:"points"`
		Price  *float32 `parquet:"price"`
	}
	want := records(t, twoWines, ingest.Options{})
	require.Len(t, want, 2)
	book := workbook(t, `<si><r><t xml:space="preserve">Plum, </t></r><r><t>fig; "long".</t></r><rPh><t>x</t></rPh></si>`,
		textRow("Spring tasting")+textRow("title", "text", "points", "price")+
			`<row r="5"><c t="str"><v>Château Orme 2015</v></c><c t="s"><v>0</v></c><c><v>90</v></c><c><v>12.499999999999998</v></c></row>`+
			textRow("Ash NV", "Lime.", "85"))
	for name, content := range map[string]string{
		"semicolons":        "TITLE;Text;Points;Price\r\nChâteau Orme 2015;\"Plum, fig; \"\"long\"\".\";90;12,50\r\nAsh NV;Lime.;85;\r\n",
		"tabs":              "title\ttext\tpoints\tprice\nChâteau Orme 2015\tPlum, fig; \"long\".\t90\t12.5\nAsh NV\tLime.\t85\n",
		"returns":           strings.ReplaceAll(twoWines, "\n", "\r"),
		"title and blanks":  "\ufeffWine,,,\n\n[draft]\n" + twoWines + ",,,\ntitle,text,points,price\n",
		"quoted whole":      "title,text,points,price;\n\"Château Orme 2015,\"\"Plum, fig\";\" \"\"\"\"long\"\"\"\".\"\",90,12.5\"\nAsh NV,Lime.,85,;\n",
		"all quoted whole":  csvOf(t, []string{"title,text,points,price"}, []string{strings.Split(twoWines, "\n")[1]}, []string{"Ash NV,Lime.,85,"}),
		"joined":            "\ufefftitle,text,points,price\n" + strings.Split(twoWines, "\n")[1] + "\n\ufeff\"Text\",Title,Shelf,Points\nLime.,Ash NV,3,85\n",
		"backslashes":       strings.ReplaceAll(twoWines, `""`, `\"`),
		"joined JSON Lines": firstJSON + "\n\ufeff" + otherJSON,
		"JSON lists":        `[["title","text","points","price"],` + listsJSON + `]`,
		"split JSON":        `{"columns":["title","text","points","price"],"index":[0,1],"data":[` + listsJSON + `]}`,
		"UTF-16":            encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), twoWines),
		"JSON":              "[\n" + firstJSON + ",\n" + otherJSON + "\n]",
		"JSON Lines":        "\n" + firstJSON + "\n\n" + otherJSON,
		"wrapped JSON":      `{"title":"Export","data":{"count":2,"wines":[` + firstJSON + "," + otherJSON + `]}}`,
		"keyed JSON":        `{"0":` + firstJSON + `,"1":` + otherJSON + `}`,
		"pandas JSON": `{"title":{"3":"Château Orme 2015","7":"Ash NV"},"text":{"3":"Plum, fig; \"long\".","7":"Lime."},` +
			`"points":{"3":90,"7":85},"price":{"3":12.5,"7":null}}`,
		"JSON columns":    `{"title":["Château Orme 2015","Ash NV"],"text":["Plum, fig; \"long\".","Lime."],"points":[90,85],"price":[12.5,null]}`,
		"GraphQL answer":  `{"data":{"reviews":{"edges":[{"node":` + firstJSON + `},{"node":` + otherJSON + `}]}}}`,
		"gzip":            gzipped(t, strings.NewReader(twoWines)),
		"zip":             zipped(t, cells{"README.txt": "Two wines.", "__MACOSX/._a": "\x00", "a/b.gz": gzipped(t, strings.NewReader(twoWines))}),
		"workbook":        book,
		"zipped workbook": zipped(t, cells{"a.xlsx": book}),
		"Parquet":         parquetOf(t, []wine{{"Château Orme 2015", `Plum, fig; "long".`, 90, new(float32(12.5))}, {"Ash NV", "Lime.", 85, nil}}),
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, want, records(t, content, ingest.Options{})) })
	}
}

func TestOtherEncodingsAreAskedFor(t *testing.T) {
	for _, content := range []string{twoWines, "[" + firstJSON + "]", firstJSON, otherJSON + "\n" + firstJSON} {
		saved := encoded(t, charmap.Windows1252, content)
		_, _, err := read(t, saved, ingest.Options{})
		assert.ErrorContains(t, err, `--encoding windows-1252 reads "Château" there`)
		assert.Equal(t, records(t, content, ingest.Options{}), records(t, saved, ingest.Options{Encoding: "windows-1252"}))
	}
}

func TestAWineWithSeveralReviewsInJSON(t *testing.T) {
	found := records(t, `{"name":"Elm 2015","winery":{"name":"Elm"},"grapes":[{"name":"Shiraz"},"Viognier"],"reviews":[
		{"title":"Lovely","text":"Plum.","rating":91,"author":{"name":"Sample A"}},{"text":"Fig."}],"country":"Chile"}`, ingest.Options{})
	require.Len(t, found, 2)
	assert.Subset(t, flat(t, found[0]), values{
		"title": "Elm 2015", "winery": "Elm", "varieties": []any{"Syrah", "Viognier"}, "country": "Chile", "points": 91.0, "taster": "Sample A",
	})
	assert.Subset(t, flat(t, found[1]), values{"title": "Elm 2015", "text": "Fig.", "points": nil})
}

func TestWorkbookFormatsSayWhatANumberIs(t *testing.T) {
	rows, summary, err := read(t, workbook(t, "", textRow("title", "points", "shelf", "date", "abv", "price")+
		`<row r="7"><c r="A7" t="str"><v>Elm</v></c><c r="B7"><v>90</v></c>`+
		`<c r="D7" s="1"><v>44500.5</v></c><c r="E7" s="2"><v>0.135</v></c><c r="F7" s="3"><v>20.5</v></c></row>`), ingest.Options{})
	require.NoError(t, err)
	assert.Subset(t, flat(t, rows[0].Record), values{"date": "2021-10-31", "alcohol": 13.5, "price": nil, "listPrice": 20.5, "currency": "EUR"})
	assert.Equal(t, "file#Wines:7", fmt.Sprintf("%s:%d", rows[0].Source, rows[0].Line))
	require.Len(t, summary.Skipped, 1)
	assert.Contains(t, summary.Skipped[0], "file#About")
}

func TestAMergedCellHoldsForEachOfItsRows(t *testing.T) {
	parts := workbookParts("", textRow("winery", "wine", "points")+textRow("Elm", "Merlot", "90")+textRow("", "Malbec", "91")+textRow("", "Brut", "92"))
	parts["xl/wines.xml"] = strings.Replace(parts["xl/wines.xml"], "</sheetData>", `</sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>`, 1)
	found := records(t, zipped(t, parts), ingest.Options{})
	assert.Equal(t, []string{"Elm Merlot", "Elm Malbec", "Brut"}, []string{found[0].Title, found[1].Title, found[2].Title})
}

func TestWorkbookTextBeyondMemory(t *testing.T) {
	var texts strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&texts, "<si><t>%d %s</t></si>", i, strings.Repeat("x", 10_000))
	}
	found := records(t, workbook(t, texts.String(), textRow("title", "text")+`<row><c t="str"><v>Elm</v></c><c t="s"><v>999</v></c></row>`), ingest.Options{})
	assert.Equal(t, "999 "+strings.Repeat("x", 10_000), found[0].Text)
}

func TestParquetTypes(t *testing.T) {
	type wine struct {
		Title  string    `parquet:"title"`
		Grapes []string  `parquet:"grapes,list"`
		Points float64   `parquet:"points"`
		Price  int64     `parquet:"price,decimal(2:10)"`
		Date   time.Time `parquet:"date,timestamp(microsecond)"`
	}
	content := parquetOf(t, []wine{{"Elm", []string{"Merlot", "Malbec"}, 90, 1250, time.Date(2021, 5, 1, 9, 0, 0, 0, time.UTC)}})
	assert.Subset(t, flat(t, records(t, content, ingest.Options{})[0]),
		values{"varieties": []any{"Merlot", "Malbec"}, "points": 90.0, "price": 12.5, "date": "2021-05-01"})
}

func TestABadRowCostsOnlyItself(t *testing.T) {
	for content, want := range map[string][]string{
		"title,text\nElm,\"Plum\nand fig.\"\n\nOak,\"Never closed\nAsh,\"Lime.\"\nYew,Plum, fig\n,Plum.\nFir,\nBox,A 5\" stem\n": {
			"2 Elm", "5 a quote is opened", "6 Ash", "7 it has 3 cells", "8 the wine has no title", "9 Fir", "10 Box",
		},
		firstJSON + "\n{\"title\":\"Oak\n[1]\n" + otherJSON: {"1 Château", "2 it is not JSON", "3 it is not a JSON object", "4 Ash"},
		"[\n{\"id\":7},\n\n  7,\n" + otherJSON + "]":        {"2 item 1: the wine has no title", "4 item 2: it is not a JSON object", "5 Ash"},
		"title,points\nElm,90\nAverage:,90":                 {"2 Elm", "3 it sums up"},
		"title,text\nElm," + strings.Repeat("x", 70_000):    {"2 text is longer than"},
	} {
		rows, _, err := read(t, content, ingest.Options{})
		require.NoError(t, err)
		require.Len(t, rows, len(want))
		for i, row := range rows {
			got := fmt.Sprintf("%d %s%s", row.Line, row.Rejection, row.Record.Title)
			assert.True(t, strings.HasPrefix(got, want[i]), got)
		}
	}
}

func TestWhatIsNotReadIsReported(t *testing.T) {
	rows, summary, err := read(t, ",title,,text,Shelf,price,,\n0,Elm,x,Plum.\n", ingest.Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{"column 3", "Shelf"}, summary.UnusedColumns)
	assert.Equal(t, []string{"it has 4 cells where the header has 6; the last are taken to be empty"}, rows[0].Warnings)
}

func TestABadFileNamesItsCause(t *testing.T) {
	packed := gzipped(t, strings.NewReader(twoWines))
	for content, want := range map[string]string{
		"":                              "file: it is empty",
		"Elm,Plum.\nAsh,Lime.\n":        `the first is "Elm, Plum."`,
		"name,country\nElm,Chile\n":     "no column holds a note, a score or a fact",
		"[" + firstJSON + ",\n{":        "line 2 is not valid JSON: it is cut short",
		"// wines\n[" + firstJSON + "]": "JSON starts at line 2",
		packed[:len(packed)-10]:         "file is damaged or cut short",
		"PAR1 and no more":              "file is damaged or cut short",
		"\xd0\xcf\x11\xe0":              "save it as .xlsx",
		"\x89PNG\x00\x00\x00\x00":       "it is not text",
		zipped(t, cells{"content.xml": "<a/>", "META-INF/manifest.xml": "<a/>"}): "save it as .xlsx",
		"<html><p>Please log in":                             "no reviews found",
		zipped(t, cells{"notes.txt": "Hi."}):                 "file/notes.txt: no row names its columns",
		workbook(t, "", textRow("title", "text")+"<row><c>"): "damaged",
	} {
		_, _, err := read(t, content, ingest.Options{})
		assert.ErrorContains(t, err, want)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err), want)
	}
}

func TestReadStopsWhenAsked(t *testing.T) {
	errFull := errors.New("full")
	_, err := ingest.Read(t.Context(), write(t, twoWines), ingest.Options{}, func(ingest.Row) error { return errFull })
	assert.Same(t, errFull, err)

	ctx, cancel := context.WithCancel(t.Context())
	_, err = ingest.Read(ctx, write(t, twoWines), ingest.Options{}, func(ingest.Row) error { cancel(); return nil })
	assert.ErrorIs(t, err, context.Canceled)
}

func TestProgressOnlyRisesAndEndsAtTheSize(t *testing.T) {
	content := "title,points,date\n" + strings.Repeat("Elm,90,5/1/2021\n", 20_000) + "Elm,90,25/1/2021\n"
	var seen []int64
	records(t, content, ingest.Options{Progress: func(read, total int64) {
		assert.EqualValues(t, len(content), total)
		seen = append(seen, read)
	}})
	assert.IsNonDecreasing(t, seen)
	assert.Less(t, seen[len(seen)/2], int64(len(content)))
	assert.EqualValues(t, len(content), seen[len(seen)-1])
}

func TestFilesExpandsFolders(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	for _, name := range []string{"b.CSV", "a/c.json.gz", "README.md", "~$open.xlsx", ".git/d.json"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(in(name)), 0o700))
		require.NoError(t, os.WriteFile(in(name), nil, 0o600))
	}
	files, err := ingest.Files([]string{dir, in("b.CSV"), in("README.md")})
	require.NoError(t, err)
	assert.Equal(t, []string{in("a/c.json.gz"), in("b.CSV"), in("README.md")}, files)

	_, err = ingest.Files([]string{in("absent.csv")})
	assert.ErrorContains(t, err, "absent.csv: no such file")
	_, err = ingest.Files([]string{t.TempDir()})
	assert.ErrorContains(t, err, "holds no CSV")
}

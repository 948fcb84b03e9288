package ingest_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/export"
	"github.com/winegraph/winegraph/kg/ingest"
)

// write saves content under a name that says nothing of its format.
func write(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "upload")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func readFile(t testing.TB, path string, opts ingest.Options) ([]ingest.Row, ingest.Summary, error) {
	var rows []ingest.Row
	summary, err := ingest.Read(t.Context(), path, opts, func(row ingest.Row) error {
		rows = append(rows, row)
		return nil
	})
	return rows, summary, err
}

func read(t testing.TB, content string, opts ingest.Options) ([]ingest.Row, ingest.Summary, error) {
	opts.Name = "file"
	return readFile(t, write(t, content), opts)
}

// recordsAt reads a file whose every row must be accepted.
func recordsAt(t testing.TB, path string, opts ingest.Options) []kg.Record {
	t.Helper()
	rows, _, err := readFile(t, path, opts)
	require.NoError(t, err)
	found := make([]kg.Record, len(rows))
	for i, row := range rows {
		require.Empty(t, row.Rejection, "line %d", row.Line)
		found[i] = row.Record
	}
	return found
}

func records(t testing.TB, content string, opts ingest.Options) []kg.Record {
	t.Helper()
	return recordsAt(t, write(t, content), opts)
}

func exported(t testing.TB, format export.Format, records ...kg.Record) string {
	t.Helper()
	var out strings.Builder
	layout := export.Records()
	writer, err := export.NewWriter(&out, format, layout.Columns)
	require.NoError(t, err)
	row := make([]any, len(layout.Columns))
	for i := range records {
		layout.Fill(row, export.Item{Record: &records[i]})
		require.NoError(t, writer.Write(row))
	}
	require.NoError(t, writer.Close())
	return out.String()
}

// flat is a record in the flat layout, as JSON decodes it.
func flat(t testing.TB, record kg.Record) map[string]any {
	t.Helper()
	var values map[string]any
	require.NoError(t, json.Unmarshal([]byte(exported(t, export.JSONLines, record)), &values))
	return values
}

func csvOf(t testing.TB, rows ...[]string) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, csv.NewWriter(&out).WriteAll(rows))
	return out.String()
}

func gzipped(t testing.TB, content io.Reader) string {
	t.Helper()
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	_, err := io.Copy(packer, content)
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	return out.String()
}

func zipped(t testing.TB, members map[string]string) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		member, err := archive.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(member, members[name])
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return out.String()
}

// workbook has a sheet of remarks, then one with rows. Its cell styles are plain, a date, a
// percentage and euros.
func workbook(t testing.TB, sharedStrings, rows string) string {
	t.Helper()
	return zipped(t, workbookParts(sharedStrings, rows))
}

func workbookParts(sharedStrings, rows string) map[string]string {
	return map[string]string{
		"xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet name="About" r:id="1"/><sheet name="Wines" r:id="2"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Target="about.xml"/><Relationship Id="2" Target="/xl/wines.xml"/>` +
			`<Relationship Type="r/styles" Target="styles.xml"/><Relationship Type="r/sharedStrings" Target="texts.xml"/></Relationships>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="#,##0\ [$€-407];[Red]-0"/></numFmts>` +
			`<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="10"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
		"xl/texts.xml": "<sst>" + sharedStrings + "</sst>",
		"xl/about.xml": "<worksheet><sheetData>" + textRow("Tasted in spring") + "</sheetData></worksheet>",
		"xl/wines.xml": "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
	}
}

func textRow(cells ...string) string {
	return `<row><c t="inlineStr"><is><t>` + strings.Join(cells, `</t></is></c><c t="inlineStr"><is><t>`) + "</t></is></c></row>"
}

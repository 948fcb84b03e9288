package store

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// csvFile has the nodes of one label, or the relationships of one type, as Neo4j's importer reads them.
// Columns are added as properties turn up, so the header is a file of its own, and early rows are shorter.
type csvFile struct {
	file *os.File
	rows *bufio.Writer
	// header begins with the columns of the IDs, and columns has the position of each property among the others.
	header  []string
	columns map[string]csvColumn
	cells   []string
}

type csvColumn struct {
	position int
	typeName string
}

const (
	listSeparator = "\x1f"
	// maxCellBytes leaves room in the importer's buffer of 4 MiB.
	maxCellBytes = 1 << 20
)

// csvOptions tell the importer how the files are written. An ID is the one that the node will have.
var csvOptions = []string{"--id-type=actual", "--multiline-fields=true", "--array-delimiter=U+001F"}

func createCSV(path string, idColumns ...string) (*csvFile, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	return &csvFile{file: file, rows: bufio.NewWriterSize(file, 1<<16), header: slices.Clone(idColumns), columns: map[string]csvColumn{}}, nil
}

// set puts a property into the next row, if the importer would read back just that value.
func (f *csvFile) set(name string, value any) bool {
	text, typeName := csvValue(value)
	if typeName == "" || len(text) > maxCellBytes || strings.Contains(text, "\x00") {
		return false
	}
	column, exists := f.columns[name]
	if !exists {
		column = csvColumn{len(f.cells), typeName}
		f.columns[name], f.header, f.cells = column, append(f.header, name+":"+typeName), append(f.cells, "")
	}
	if column.typeName != typeName {
		return false
	}
	if strings.HasPrefix(typeName, "string") {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	f.cells[column.position] = text
	return true
}

// endRow writes the properties that were set. A failure shows in close.
func (f *csvFile) endRow(ids ...int64) {
	row := f.rows.AvailableBuffer()
	for _, id := range ids {
		row = append(strconv.AppendInt(row, id, 10), ',')
	}
	for _, cell := range f.cells {
		row = append(append(row, cell...), ',')
	}
	// The importer misses the end of a short row if its last cell is empty.
	_, _ = f.rows.Write(append(bytes.TrimRight(row, ","), '\n'))
	f.dropRow()
}

func (f *csvFile) dropRow() { clear(f.cells) }

// close returns the names of the header and of the rows, as the importer takes them.
func (f *csvFile) close() (names string, err error) {
	path := f.file.Name()
	err = errors.Join(f.rows.Flush(), f.file.Close(), os.WriteFile(path+"-header", []byte(strings.Join(f.header, ",")+"\n"), 0o600))
	return fmt.Sprintf("%s-header,%[1]s", filepath.Base(path)), err
}

// csvValue names no type for a value that is better sent over Bolt.
func csvValue(value any) (text, typeName string) {
	switch v := value.(type) {
	case string:
		return v, "string"
	case bool:
		return strconv.FormatBool(v), "boolean"
	case int:
		return strconv.Itoa(v), "long"
	case int64:
		return strconv.FormatInt(v, 10), "long"
	case float64:
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			return strconv.FormatFloat(v, 'g', -1, 64), "double"
		}
	case neo4j.Date:
		if hasFourDigitYear(v.Time()) {
			return v.Time().Format(time.DateOnly), "date"
		}
	case time.Time:
		if hasFourDigitYear(v) && v.Location() == time.UTC {
			return v.Format(time.RFC3339Nano) + "[UTC]", "datetime"
		}
	case []string:
		return csvList(v)
	case []any:
		return csvList(v)
	}
	return "", ""
}

func hasFourDigitYear(t time.Time) bool { return t.Year() > 0 && t.Year() < 10_000 }

func csvList[T any](list []T) (text, typeName string) {
	texts := make([]string, len(list))
	for i, item := range list {
		itemText, itemType := csvValue(item)
		if itemText == "" || strings.Contains(itemText, listSeparator) || i > 0 && typeName != itemType+"[]" {
			return "", ""
		}
		texts[i], typeName = itemText, itemType+"[]"
	}
	return strings.Join(texts, listSeparator), typeName
}

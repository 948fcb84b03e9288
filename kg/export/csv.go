package export

import (
	"bufio"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/table"
)

type csvWriter struct {
	out   *csv.Writer
	cells []string
}

func newCSVWriter(out io.Writer, columns []Column) (Writer, error) {
	w := &csvWriter{out: csv.NewWriter(bufio.NewWriterSize(out, bufferBytes)), cells: make([]string, len(columns))}
	for i, column := range columns {
		w.cells[i] = table.Guard(column.Name)
	}
	return w, w.out.Write(w.cells)
}

func (w *csvWriter) Write(row []any) (err error) {
	for i, value := range row {
		if w.cells[i], err = cell(value); err != nil {
			return err
		}
	}
	return w.out.Write(w.cells)
}

func (w *csvWriter) Close() error {
	w.out.Flush()
	return w.out.Error()
}

// cell guards text, so that no spreadsheet runs it as a formula. Numbers stay numbers.
func cell(value any) (string, error) {
	switch v := value.(type) {
	case nil:
		return "", nil
	case int:
		return strconv.Itoa(v), nil
	case string:
		return table.Guard(v), nil
	case []string:
		return table.Guard(strings.Join(v, table.ListSeparator)), nil
	case kg.Date:
		return v.String(), nil
	}
	encoded, err := AppendJSON(nil, value)
	return string(encoded), err
}

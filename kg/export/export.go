// Package export streams rows as CSV, JSON Lines or Parquet, in flat memory.
package export

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Format is a file format, named by its usual extension.
type Format string

// The formats.
const (
	CSV       Format = "csv"
	JSONLines Format = "jsonl"
	Parquet   Format = "parquet"
)

// ParseFormat reads a format's name in any letter case; ndjson is another name for jsonl.
func ParseFormat(name string) (Format, error) {
	switch format := Format(strings.ToLower(name)); format {
	case CSV, JSONLines, Parquet:
		return format, nil
	case "ndjson":
		return JSONLines, nil
	}
	return "", kg.InvalidField("format", "the format is csv, jsonl or parquet, not %.20q", name)
}

// FormatOf is the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	return ParseFormat(strings.TrimPrefix(filepath.Ext(path), "."))
}

// ContentType is the format's media type.
func (f Format) ContentType() string {
	switch f {
	case CSV:
		return "text/csv; charset=utf-8"
	case JSONLines:
		return "application/x-ndjson"
	case Parquet:
		return "application/vnd.apache.parquet"
	}
	return "application/" + string(f)
}

// Column names a value of each row. Only Parquet needs the type.
type Column struct {
	Name string
	Type kg.Type
}

// Writer takes rows with one value for each column: nil, or a value of the column's type.
// CSV and JSON Lines also take whatever encoding/json can write. A row may be reused once
// Write returns.
type Writer interface {
	Write(row []any) error
	// Close completes the file. It does not close the destination.
	Close() error
}

// NewWriter starts a file.
func NewWriter(out io.Writer, format Format, columns []Column) (Writer, error) {
	switch format {
	case CSV:
		return newCSVWriter(out, columns)
	case JSONLines:
		return newJSONLinesWriter(out, columns)
	case Parquet:
		return newParquetWriter(out, columns), nil
	}
	_, err := ParseFormat(string(format))
	return nil, err
}

const bufferBytes = 64 << 10

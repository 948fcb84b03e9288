package exports

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/cypher"
	"github.com/winegraph/winegraph/kg/export"
)

// JSON is the format of a Cypher result as one object, which can also say how it ended.
const JSON export.Format = "json"

// RowFile is a cypher.Sink that writes a file. It writes nothing before the columns are known.
type RowFile interface {
	cypher.Sink
	// End completes the file. Only JSON has room for the ending, an object whose fields it takes on.
	End(ending any) error
}

// NewRowFile writes rows as JSON, export.CSV or export.JSONLines.
func NewRowFile(out io.Writer, format export.Format) (RowFile, error) {
	switch format {
	case JSON:
		return &jsonFile{out: bufio.NewWriterSize(out, 64<<10)}, nil
	case export.CSV, export.JSONLines:
		return &flatFile{out: out, format: format}, nil
	}
	return nil, kg.InvalidField("format", "the format is json, csv or jsonl, not %.20q", format)
}

type flatFile struct {
	out    io.Writer
	format export.Format
	writer export.Writer
}

func (f *flatFile) Columns(names []string) (err error) {
	columns := make([]export.Column, len(names))
	for i, name := range names {
		columns[i].Name = name
	}
	f.writer, err = export.NewWriter(f.out, f.format, columns)
	return err
}

func (f *flatFile) Row(values []any) error { return f.writer.Write(values) }

func (f *flatFile) End(any) error { return f.writer.Close() }

type jsonFile struct {
	out       *bufio.Writer
	separator string
	line      []byte
}

func (f *jsonFile) write(before string, value any, after string) (err error) {
	if f.line, err = export.AppendJSON(append(f.line[:0], before...), value); err == nil {
		_, err = f.out.Write(append(f.line, after...))
	}
	return err
}

func (f *jsonFile) Columns(names []string) error { return f.write(`{"columns":`, names, `,"rows":[`) }

func (f *jsonFile) Row(values []any) error {
	before := f.separator
	f.separator = ","
	return f.write(before, values, "")
}

func (f *jsonFile) End(ending any) error {
	fields, err := json.Marshal(ending)
	if err != nil {
		return err
	}
	// A failed write shows in Flush.
	_, _ = f.out.WriteString("]," + string(bytes.TrimPrefix(fields, []byte("{"))) + "\n")
	return f.out.Flush()
}

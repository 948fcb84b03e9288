package export

import (
	"bufio"
	"io"
	"math"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type jsonLinesWriter struct {
	out *bufio.Writer
	// keys hold each column's quoted name and colon.
	keys [][]byte
	line []byte
}

func newJSONLinesWriter(out io.Writer, columns []Column) (Writer, error) {
	w := &jsonLinesWriter{out: bufio.NewWriterSize(out, bufferBytes)}
	for _, column := range columns {
		key, err := AppendJSON(nil, column.Name)
		if err != nil {
			return nil, err
		}
		w.keys = append(w.keys, append(key, ':'))
	}
	return w, nil
}

func (w *jsonLinesWriter) Write(row []any) (err error) {
	w.line = append(w.line[:0], '{')
	for i, value := range row {
		if i > 0 {
			w.line = append(w.line, ',')
		}
		if w.line, err = AppendJSON(append(w.line, w.keys[i]...), value); err != nil {
			return err
		}
	}
	w.line = append(w.line, '}', '\n')
	_, err = w.out.Write(w.line)
	return err
}

func (w *jsonLinesWriter) Close() error { return w.out.Flush() }

// AppendJSON appends a value as JSON on one line, with the keys of maps in order.
func AppendJSON(out []byte, value any) ([]byte, error) {
	switch v := value.(type) {
	case nil:
		return append(out, "null"...), nil
	case int:
		return strconv.AppendInt(out, int64(v), 10), nil
	case int64:
		return strconv.AppendInt(out, v, 10), nil
	case float64:
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			return jsontext.AppendFloat(out, v, 64), nil
		}
	case bool:
		return strconv.AppendBool(out, v), nil
	case string:
		return jsontext.AppendQuote(out, v)
	}
	encoded, err := json.Marshal(value, json.Deterministic(true))
	return append(out, encoded...), err
}

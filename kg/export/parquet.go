package export

import (
	"fmt"
	"io"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

// A row group is held in memory until it is full, and each column has a page buffer.
const (
	rowGroupRows = 32 << 10
	pageBytes    = 32 << 10
)

// Parquet's definition levels: how much of a column's path is present.
const (
	absent = iota
	present
	listItem
)

type parquetWriter struct {
	out *parquet.Writer
	row parquet.Row
}

// orderedGroup keeps the columns in our order, where parquet.Group sorts them by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

func newParquetWriter(out io.Writer, columns []Column) Writer {
	root := orderedGroup{Group: parquet.Group{}}
	for _, column := range columns {
		node := parquet.Optional(parquetNode(column.Type))
		root.Group[column.Name] = node
		root.fields = append(root.fields, parquet.Group{column.Name: node}.Fields()...)
	}
	return &parquetWriter{out: parquet.NewWriter(out, parquet.NewSchema("winegraph", root),
		parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(rowGroupRows), parquet.PageBufferSize(pageBytes))}
}

func parquetNode(kind ingest.Type) parquet.Node {
	switch kind {
	case ingest.Int:
		return parquet.Encoded(parquet.Int(32), &parquet.RLEDictionary)
	case ingest.Float:
		return parquet.Leaf(parquet.DoubleType)
	case ingest.Bool:
		return parquet.Leaf(parquet.BooleanType)
	case ingest.Date:
		return parquet.Date()
	case ingest.Strings:
		return parquet.List(parquet.String())
	}
	return parquet.String()
}

func (w *parquetWriter) Write(row []any) error {
	w.row = w.row[:0]
	for column, value := range row {
		var leaf parquet.Value
		level := present
		switch v := value.(type) {
		case nil:
			level = absent
		case int:
			leaf = parquet.Int32Value(int32(v))
		case string, float64, bool:
			leaf = parquet.ValueOf(v)
		case kg.Date:
			leaf = parquet.Int32Value(int32(time.Time(v).Unix() / (24 * 60 * 60)))
		case []string:
			for i, item := range v {
				w.row = append(w.row, parquet.ValueOf(item).Level(min(i, 1), listItem, column))
			}
			if len(v) > 0 {
				continue
			}
		default:
			return fmt.Errorf("a Parquet column cannot hold a %T", value)
		}
		w.row = append(w.row, leaf.Level(0, level, column))
	}
	_, err := w.out.WriteRows([]parquet.Row{w.row})
	return err
}

func (w *parquetWriter) Close() error { return w.out.Close() }

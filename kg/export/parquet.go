package export

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/winegraph/winegraph/kg"
)

// A row group is held in memory until it is full, and each column has a page buffer.
const (
	rowGroupRows = 32 << 10
	pageBytes    = 32 << 10
	batchRows    = 64
)

// Parquet's definition levels: how much of a column's path is present.
const (
	absent = iota
	present
	listItem
)

type parquetWriter struct {
	out *parquet.GenericWriter[any]
	// rows are handed over in batches, because each call costs the library a step for every column.
	rows   []parquet.Row
	filled int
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
	return &parquetWriter{rows: make([]parquet.Row, batchRows), out: parquet.NewGenericWriter[any](out, parquet.NewSchema("winegraph", root),
		parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(rowGroupRows), parquet.PageBufferSize(pageBytes))}
}

func parquetNode(kind kg.Type) parquet.Node {
	switch kind {
	case kg.TypeInt:
		return parquet.Encoded(parquet.Int(32), &parquet.RLEDictionary)
	case kg.TypeFloat:
		return parquet.Leaf(parquet.DoubleType)
	case kg.TypeBool:
		return parquet.Leaf(parquet.BooleanType)
	case kg.TypeDate:
		return parquet.Date()
	case kg.TypeTexts:
		return parquet.List(parquet.String())
	}
	return parquet.String()
}

func (w *parquetWriter) Write(row []any) error {
	values := w.rows[w.filled][:0]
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
				values = append(values, parquet.ValueOf(item).Level(min(i, 1), listItem, column))
			}
			if len(v) > 0 {
				continue
			}
		default:
			return fmt.Errorf("a Parquet column cannot hold a %T", value)
		}
		values = append(values, leaf.Level(0, level, column))
	}
	w.rows[w.filled] = values
	if w.filled++; w.filled < len(w.rows) {
		return nil
	}
	return w.flush()
}

func (w *parquetWriter) flush() error {
	_, err := w.out.WriteRows(w.rows[:w.filled])
	w.filled = 0
	return err
}

func (w *parquetWriter) Close() error { return cmp.Or(w.flush(), w.out.Close()) }

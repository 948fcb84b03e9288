package table

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/winegraph/winegraph/kg"
)

const (
	parquetBatch    = 64
	maxParquetIndex = 64 << 20
)

func (w *walk) readParquet(b blob) error {
	var file *parquet.File
	var header Header
	var writers []func(parquet.Value) string
	err := withoutPanic(func() (err error) {
		if file, err = openParquet(b.section); err != nil {
			return err
		}
		var leaves []parquet.LeafColumn
		for _, path := range file.Schema().Columns() {
			leaf, _ := file.Schema().Lookup(path...)
			leaves = append(leaves, leaf)
			header.Names, writers = append(header.Names, parquetName(path)), append(writers, valueWriter(leaf.Node.Type()))
		}
		if len(leaves) > MaxColumns {
			return kg.Errorf(kg.LimitExceeded, "it has more than %d columns", MaxColumns)
		}
		return w.checkPages(b.section, file, leaves)
	})
	if err != nil {
		return err
	}
	return w.offer(b.name, func(yield func(Row) error) error {
		reader := parquetReader{header: &header, writers: writers, size: rowMeter{packed: w.size}, yield: yield}
		for _, group := range file.RowGroups() {
			if err := reader.readGroup(group); err != nil {
				return err
			}
		}
		return nil
	})
}

func openParquet(content *io.SectionReader) (*parquet.File, error) {
	// The library allocates whatever the file gives as the length of its footer.
	var tail [8]byte
	if _, err := content.ReadAt(tail[:], max(content.Size()-8, 0)); err != nil {
		return nil, err
	}
	if int64(binary.LittleEndian.Uint32(tail[:])) > min(content.Size(), maxParquetIndex) {
		return nil, errors.New("its footer is missing")
	}
	return parquet.OpenFile(content, content.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
}

// withoutPanic runs library code that panics on some damaged files.
func withoutPanic(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return run()
}

type parquetReader struct {
	header  *Header
	writers []func(parquet.Value) string
	size    rowMeter
	line    int
	yield   func(Row) error
}

func (r *parquetReader) readGroup(group parquet.RowGroup) error {
	var rows parquet.Rows
	if err := withoutPanic(func() error { rows = group.Rows(); return nil }); err != nil {
		return err
	}
	defer rows.Close()
	batch, cells := make([]parquet.Row, parquetBatch), make([]string, len(r.writers))
	for {
		var n int
		readErr := withoutPanic(func() (err error) { n, err = rows.ReadRows(batch); return err })
		for _, values := range batch[:n] {
			if err := r.emit(values, cells); err != nil {
				return err
			}
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		} else if readErr != nil {
			return readErr
		}
	}
}

func (r *parquetReader) emit(values parquet.Row, cells []string) error {
	r.line++
	r.size.nextRow()
	err := r.size.add(r.line, 0)
	values.Range(func(column int, items []parquet.Value) bool {
		texts := make([]string, 0, 1)
		for _, item := range items {
			if !item.IsNull() && err == nil {
				texts = append(texts, r.writers[column](item))
				err = r.size.add(r.line, len(texts[len(texts)-1]))
			}
		}
		cells[column] = strings.Join(texts, ListSeparator)
		return err == nil
	})
	if err != nil || isBlank(cells) {
		return err
	}
	return r.yield(Row{Line: r.line, Header: r.header, Cells: cells})
}

// parquetName leaves out the levels that a list adds to a column's path.
func parquetName(path []string) string {
	if i := slices.Index(path, "list"); i > 0 && i+1 < len(path) {
		path = slices.Concat(path[:i], path[i+2:])
	}
	return strings.Join(path, ".")
}

func valueWriter(kind parquet.Type) func(parquet.Value) string {
	var logical format.LogicalTypeValue
	if annotation := kind.LogicalType(); annotation != nil {
		logical = annotation.Value
	}
	switch logical := logical.(type) {
	case *format.DateType:
		return func(v parquet.Value) string { return unixDay(int64(v.Int32()) * secondsPerDay) }
	case *format.TimestampType:
		perSecond := int64(1e9)
		switch logical.Unit.Value.(type) {
		case *format.MilliSeconds:
			perSecond = 1e3
		case *format.MicroSeconds:
			perSecond = 1e6
		}
		return func(v parquet.Value) string { return unixDay(v.Int64() / perSecond) }
	case *format.DecimalType:
		return func(v parquet.Value) string { return decimalText(v, logical.Scale) }
	}
	return plainText
}

const secondsPerDay = 24 * 60 * 60

func unixDay(seconds int64) string { return time.Unix(seconds, 0).UTC().Format(time.DateOnly) }

func decimalText(v parquet.Value, scale int32) string {
	digits := plainText(v)
	if v.Kind() == parquet.ByteArray || v.Kind() == parquet.FixedLenByteArray {
		const widest = 32
		stored := v.ByteArray()[max(len(v.ByteArray())-widest, 0):]
		unscaled := new(big.Int).SetBytes(stored)
		if len(stored) > 0 && stored[0] >= 0x80 {
			unscaled.Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(stored))))
		}
		digits = unscaled.String()
	}
	number, _ := strconv.ParseFloat(fmt.Sprintf("%se%d", digits, -scale), 64) // just formatted
	return strconv.FormatFloat(number, 'f', -1, 64)
}

func plainText(v parquet.Value) string {
	switch v.Kind() {
	case parquet.Float:
		return strconv.FormatFloat(float64(v.Float()), 'f', -1, 32)
	case parquet.Double:
		return strconv.FormatFloat(v.Double(), 'f', -1, 64)
	case parquet.Int96:
		// Spark's timestamps: nanoseconds, then the Julian day.
		const julianUnixEpoch = 2_440_588
		return unixDay((int64(v.Int96()[2]) - julianUnixEpoch) * secondsPerDay)
	}
	return v.String()
}

package ingest

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/names"
)

// findFlatColumns is the index of each of Columns in the header, or nil if this is another layout.
func (l *layout) findFlatColumns() []int {
	positions := positionsOf(l.header.Names)
	// Earlier exports had one SKU.
	positions["skus"] = cmp.Or(positions["skus"], positions["sku"])
	indexes := make([]int, len(flatColumns))
	for i, column := range flatColumns {
		indexes[i] = positions[strings.ToLower(column.Name)] - 1
	}
	// People delete columns from an export. It is then known by its two prices, if every other column is its own too.
	isForeign := func(i int) bool { return i >= 0 && !slices.Contains(indexes, i) }
	hasPrices := positions["price"] > 0 && positions["listprice"] > 0 && positions["bottleml"] > 0
	if positions["styleinferred"] == 0 && (!hasPrices || slices.ContainsFunc(l.index, isForeign)) {
		return nil
	}
	return indexes
}

// positionsOf counts a header's columns from 1, by columnKey.
func positionsOf(header []string) map[string]int {
	positions := map[string]int{}
	for i, name := range header {
		positions[columnKey(name)] = i + 1
	}
	return positions
}

// parseFlat takes text literally, since it has been cleaned once already. Numbers and dates may
// have been through a spreadsheet since.
func (p *rowParser) parseFlat(r *kg.Record) {
	for i, column := range flatColumns {
		text := strings.TrimSpace(cellAt(p.source, p.layout.flat[i]))
		if text == "" || column.Type != kg.TypeText && column.Type != kg.TypeTexts && cell.IsUnknown(text) {
			continue
		}
		if value, err := p.parseTyped(column.Type, text); err != nil {
			p.warn(column.Name, text, err)
		} else {
			column.set(r, value)
		}
	}
	if style, known := names.ParseStyle(string(r.Style)); known {
		r.Style = style
	}
}

func (p *rowParser) parseTyped(kind kg.Type, text string) (any, error) {
	switch kind {
	case kg.TypeTexts:
		return strings.Split(text, ";"), nil
	case kg.TypeDate:
		return p.parseDate(text)
	case kg.TypeBool:
		if value, ok := cell.Bool(text); ok {
			return value, nil
		}
		return nil, errors.New("is neither true nor false")
	case kg.TypeFloat:
		return cell.Number(text, p.decimalMark)
	case kg.TypeInt:
		number, err := cell.Number(text, p.decimalMark)
		if err == nil && (number != math.Trunc(number) || math.Abs(number) > math.MaxInt32) {
			err = errors.New("is not a whole number")
		}
		return int(number), err
	}
	return text, nil
}

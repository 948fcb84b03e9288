package ingest

import (
	"fmt"
	"maps"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/ingest/table"
)

// habits is how a table writes what a single cell can leave open. Finding out takes a pass of
// its own, so it is done only when such a cell turns up.
type habits struct {
	// Each maps a way of writing to the first line that shows it.
	dateOrders   map[cell.DateOrder]int
	decimalMarks map[byte]int
	// notFirsts has the orders in which some date is not the first of its month.
	notFirsts map[cell.DateOrder]bool
	// months are those of the dates that are firsts in some order.
	months map[int]bool
}

func (t *tableReader) survey() (*habits, error) {
	if t.habits != nil {
		return t.habits, nil
	}
	found := &habits{dateOrders: map[cell.DateOrder]int{}, decimalMarks: map[byte]int{}, notFirsts: map[cell.DateOrder]bool{}, months: map[int]bool{}}
	err := t.lookAhead(func(row table.Row) bool {
		l := t.layoutOf(row)
		for _, f := range []field{fieldDate, fieldSaleStart, fieldSaleEnd} {
			if order := cell.ShownDateOrder(l.cell(row, f)); order != "" && found.dateOrders[order] == 0 {
				found.dateOrders[order] = row.Line
			}
		}
		if first, second, ok := cell.DayAndMonth(l.cell(row, fieldDate)); ok {
			found.notFirsts[cell.DayFirst] = found.notFirsts[cell.DayFirst] || first != 1
			found.notFirsts[cell.MonthFirst] = found.notFirsts[cell.MonthFirst] || second != 1
			found.months[max(first, second)] = true
		}
		for _, f := range []field{fieldPrice, fieldSalePrice, fieldAlcohol, fieldPoints} {
			amount, _, _ := strings.Cut(l.cell(row, f), "/")
			if mark := cell.ShownDecimalMark(amount); mark != 0 && found.decimalMarks[mark] == 0 {
				found.decimalMarks[mark] = row.Line
			}
		}
		return false
	})
	t.habits = found
	return found, err
}

// dateOrder settles a date such as 5/1/2021 for the whole column, or asks.
func (p *rowParser) dateOrder(date string) (cell.DateOrder, error) {
	if p.opts.DateOrder != "" {
		return p.opts.DateOrder, nil
	}
	found, err := p.survey()
	if err != nil {
		return "", p.fail(err)
	}
	dayFirst, monthFirst := found.dateOrders[cell.DayFirst], found.dateOrders[cell.MonthFirst]
	cause := "no date in the column shows which"
	switch {
	case dayFirst > 0 && monthFirst > 0:
		cause = fmt.Sprintf("line %d has the day first but line %d the month", dayFirst, monthFirst)
	case monthFirst > 0:
		return cell.MonthFirst, nil
	case dayFirst > 0, strings.Contains(date, "."):
		// Those who write dates with dots put the day first.
		return cell.DayFirst, nil
	case len(found.months) > 1 && !found.notFirsts[cell.MonthFirst]:
		// Magazines date their issues on the first of the month.
		return cell.MonthFirst, nil
	case len(found.months) > 1 && !found.notFirsts[cell.DayFirst]:
		return cell.DayFirst, nil
	}
	return "", p.fail(kg.Errorf(kg.Invalid,
		"line %d: the date %.30q may have the month or the day first, and %s; say so with --date-order mdy or --date-order dmy",
		p.source.Line, date, cause))
}

// decimalMark settles a number such as 1,200 for the whole table, or asks.
func (p *rowParser) decimalMark(number string) (byte, error) {
	if p.opts.Decimal != "" {
		return p.opts.Decimal[0], nil
	}
	found, err := p.survey()
	if err != nil {
		return 0, p.fail(err)
	}
	comma, point := found.decimalMarks[','] > 0, found.decimalMarks['.'] > 0
	hasComma := strings.Contains(number, ",")
	continental := p.source.Header.Semicolons || strings.Contains(p.layout.cell(p.source, fieldPrice), "€")
	switch {
	case comma && !point:
		return ',', nil
	case point && !comma, !comma && (hasComma || !continental):
		// No price is listed to three decimals, so 1,200 is twelve hundred unless the file shows otherwise.
		return '.', nil
	}
	return 0, p.fail(kg.Errorf(kg.Invalid,
		`line %d: the mark in %.30q may be a decimal one or group thousands; give the decimal mark with --decimal . or --decimal ,`,
		p.source.Line, number))
}

const (
	// manyAttributes is more yes-or-no columns than a file has for flags such as "organic".
	manyAttributes = 20
	// sampleRows is how many rows tell what a column holds.
	sampleRows = 1000
)

// findAttributes finds the columns of a table that has no notes, but one yes-or-no column for each
// descriptor. Some are named like fields: DATE is the fruit there, and ALCOHOL a sensation.
func (t *tableReader) findAttributes(first table.Row) error {
	isFlag := func(text string) bool {
		_, ok := cell.Bool(strings.TrimSpace(text))
		return ok
	}
	flags, skip := map[string]bool{}, map[int]bool{}
	for i, name := range first.Header.Names {
		if _, mapped := t.finder.byKey[mapKey(name)]; isFlag(cellAt(first, i)) && !mapped && !isRowNumber(name) {
			flags[name], skip[i] = true, true
		}
	}
	if others := t.finder.find(first.Header.Names, skip); len(flags) < 2 || others.has(fieldText) || others.isFeed {
		return nil
	}
	rows := 0
	err := t.lookAhead(func(row table.Row) bool {
		for i, text := range row.Cells {
			if !isFlag(text) && !cell.IsUnknown(text) {
				delete(flags, row.Header.Names[i])
			}
		}
		rows++
		return rows == sampleRows
	})
	if len(flags) < manyAttributes {
		// A few count only if they are written as the wine wheel writes its attributes.
		maps.DeleteFunc(flags, func(name string, _ bool) bool { return name != strings.ToUpper(name) })
	}
	if len(flags) >= 2 {
		t.attributeNames = flags
	}
	return err
}

func isRowNumber(column string) bool {
	key := columnKey(column)
	return key == "" || key == "id" || key == "index" || strings.HasPrefix(key, "unnamed")
}

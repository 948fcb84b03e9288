package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// headerSearchRows is how many rows of titles and notes may stand above a header.
const headerSearchRows = 50

// findHeader picks the row that best names the columns.
func findHeader(rows [][]string, recognise func([]string) Match) (index int, best Match) {
	for i, row := range rows {
		if match := recognise(row); match.beats(best) {
			index, best = i, match
		}
	}
	return index, best
}

// grid makes rows of the lines of a CSV file or a sheet that are not blank.
type grid struct {
	// above counts the rows still to come before the header.
	above int
	// separator is 0 in a sheet.
	separator rune
	header    *Header
	yield     func(Row) error
}

func (g *grid) add(line int, cells []string) error {
	switch {
	case len(cells) > MaxColumns:
		return kg.Errorf(kg.LimitExceeded, "line %d has more than %d columns", line, MaxColumns)
	case g.above > 0:
		g.above--
		return nil
	case g.header == nil, g.repeatsHeader(cells):
		g.header = &Header{Names: make([]string, len(cells)), Semicolons: g.separator == ';'}
		for i, name := range cells {
			g.header.Names[i] = headerName(name)
		}
		if g.separator != 0 {
			g.header.Width = len(withoutTrailingBlanks(cells))
		}
		return nil
	}
	if width := len(g.header.Names); len(cells) > width {
		if !isBlank(cells[width:]) {
			return g.reject(line, fmt.Sprintf(
				"it has %d cells where the header has %d; a cell that holds the separator needs quotes", len(cells), width))
		}
		cells = cells[:width]
	}
	return g.yield(Row{Line: line, Header: g.header, Cells: cells})
}

// repeatsHeader finds the header of a file that was joined on. Its columns may be in another order,
// and two of them new.
func (g *grid) repeatsHeader(cells []string) bool {
	known, others := 0, 0
	for i := 0; i < len(cells) && others <= 2; i++ {
		switch cell := headerName(cells[i]); {
		case cell == "":
		case slices.ContainsFunc(g.header.Names, func(name string) bool { return len(name) == len(cell) && strings.EqualFold(name, cell) }):
			known++
		default:
			others++
		}
	}
	return others <= 2 && known > max(others, 1) && 2*known > len(withoutTrailingBlanks(g.header.Names))
}

// headerName drops the byte-order mark of a joined file, and the quotes that it hid from the parser.
func headerName(cell string) string {
	if name, marked := strings.CutPrefix(cell, byteOrderMark); marked {
		cell = strings.Trim(name, `"`)
	}
	return strings.TrimSpace(cell)
}

func (g *grid) reject(line int, fault string) error {
	if g.header == nil {
		return nil
	}
	return g.yield(Row{Line: line, Fault: fault})
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

func withoutTrailingBlanks(cells []string) []string {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

package table

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const unknown = "-"

// String lays the table out for a terminal, with numbers aligned to the right.
func (t Table) String() string {
	lines := [][]string{t.Columns}
	widths := make([]int, len(t.Columns))
	numeric := make([]bool, len(t.Columns))
	for _, row := range t.Rows {
		line := make([]string, len(t.Columns))
		for i, cell := range row {
			line[i] = cellText(cell)
			switch cell.(type) {
			case int, Number:
				numeric[i] = true
			}
		}
		lines = append(lines, line)
	}
	for _, line := range lines {
		for i, text := range line {
			widths[i] = max(widths[i], utf8.RuneCountInString(text))
		}
	}

	var out strings.Builder
	fmt.Fprintln(&out, Printable(t.Title))
	for _, line := range lines {
		var padded strings.Builder
		for i, text := range line {
			width := -widths[i]
			if numeric[i] {
				width = widths[i]
			}
			fmt.Fprintf(&padded, "  %*s", width, Printable(text))
		}
		fmt.Fprintln(&out, strings.TrimRight(padded.String(), " "))
	}
	for _, note := range t.Notes {
		fmt.Fprintln(&out, "  * "+Printable(note))
	}
	return out.String()
}

func cellText(cell any) string {
	if cell == nil {
		return unknown
	}
	return fmt.Sprint(cell)
}

// Printable replaces control characters, so that a name from a file cannot steer the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

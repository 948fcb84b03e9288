package table

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

const separators = ",;\t|"

// dialect is how a delimited file is written.
type dialect struct {
	separator rune
	// inner is set if a spreadsheet took each line for one cell and saved it so, quoted whole.
	// It is the separator within those cells.
	inner rune
	// returns marks lines that end in a carriage return alone.
	returns bool
	// above counts the rows before the header.
	above int
}

var errEnough = errors.New("enough rows")

// trial is how a dialect fares on the head of a file.
type trial struct {
	dialect
	match Match
	// fitting counts the rows as wide as the header, ragged the others, and malformed those with stray quotes.
	fitting, ragged, malformed int
	header                     []string
}

func (t trial) beats(other trial) bool {
	switch {
	case t.match.beats(other.match), other.match.beats(t.match):
		return t.match.beats(other.match)
	case t.match.Known == 0:
		return len(t.header) > len(other.header)
	}
	return t.fitting-t.malformed > other.fitting-other.malformed
}

// sniffDialect picks the dialect under which some row of head best names the columns.
func sniffDialect(head []byte, recognise func([]string) Match) trial {
	returns := bytes.Count(head, []byte("\r")) > 2*bytes.Count(head, []byte("\n"))
	var best trial
	for _, inner := range "\x00" + separators {
		for _, separator := range separators {
			if next := (dialect{separator: separator, inner: inner, returns: returns}).try(head, recognise); next.beats(best) {
				best = next
			}
		}
		if best.match.Complete && best.ragged+best.malformed == 0 {
			break
		}
	}
	return best
}

func (d dialect) try(head []byte, recognise func([]string) Match) trial {
	result := trial{dialect: d}
	var rows [][]string
	seen := 0
	// Whatever ends the scan, the rows before it are the sample.
	_ = d.scan(bytes.NewReader(head), func(row scanned) error {
		if row.malformed {
			result.malformed++
		}
		if row.fault == "" {
			rows = append(rows, slices.Clone(row.cells[:min(len(row.cells), MaxColumns)]))
		}
		if seen++; seen == headerSearchRows {
			return errEnough
		}
		return nil
	})
	if len(rows) == 0 {
		return result
	}
	result.above, result.match = findHeader(rows, recognise)
	result.header = rows[result.above]
	for _, row := range rows[result.above:] {
		if len(row) == len(result.header) {
			result.fitting++
		} else {
			result.ragged++
		}
	}
	return result
}

func noHeader(firstRow []string) error {
	return Foreignf("no row names its columns as expected; the first is %.200q. Add a header, or name the columns with --map title=COLUMN --map text=COLUMN",
		strings.ToValidUTF8(strings.Join(firstRow, ", "), "?"))
}

func (d dialect) read(text blob, yield func(Row) error) error {
	content, err := text.open()
	if err != nil {
		return err
	}
	rows := grid{above: d.above, separator: cmp.Or(d.inner, d.separator), yield: yield}
	return d.scan(content, func(row scanned) error {
		if err := checkUTF8(row.line, row.raw); err != nil {
			return err
		}
		if row.fault != "" {
			return rows.reject(row.line, row.fault)
		}
		for i, cell := range row.cells {
			row.cells[i] = unguard(cell)
		}
		return rows.add(row.line, row.cells)
	})
}

type scanned struct {
	line  int
	raw   []byte
	cells []string
	// malformed marks broken quotes, and fault says why there are no cells.
	malformed bool
	fault     string
}

// scan yields each record that is not blank. One with broken quotes costs its first line alone.
func (d dialect) scan(content io.Reader, yield func(scanned) error) error {
	if d.returns {
		content = transform.NewReader(content, runes.If(runes.Predicate(isReturn), runes.Map(toNewline), nil))
	}
	input := newWindow(content)
	parser := newParser(input, d.separator)
	for {
		cells, err := parser.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		_, malformed := errors.AsType[*csv.ParseError](err)
		if err != nil && !malformed {
			return err
		}
		raw := input.upTo(parser.InputOffset())
		input.release(len(raw) - len(bytes.TrimLeft(raw, "\r\n")))
		row := scanned{line: input.line, raw: input.upTo(parser.InputOffset()), cells: cells, malformed: malformed}
		if malformed {
			if row.raw, err = input.peekLine(); err != nil {
				return err
			}
			row.cells, row.fault = parseTyped(string(row.raw), d.separator)
		}
		if d.inner != 0 && !isBlank(row.cells) {
			row.cells, row.fault = parseTyped(strings.Join(withoutTrailingBlanks(row.cells), string(d.separator)), d.inner)
		}
		if row.fault != "" || !isBlank(row.cells) {
			if err := yield(row); err != nil {
				return err
			}
		}
		input.release(len(row.raw))
		if malformed {
			input.rewind()
			parser = newParser(input, d.separator)
		}
	}
}

func isReturn(r rune) bool { return r == '\r' }
func toNewline(rune) rune  { return '\n' }

func newParser(input io.Reader, separator rune) *csv.Reader {
	parser := csv.NewReader(input)
	parser.Comma, parser.FieldsPerRecord, parser.ReuseRecord = separator, -1, true
	// People type a space after a comma, but a leading tab is an empty cell.
	parser.TrimLeadingSpace = separator != '\t'
	return parser
}

// parseTyped parses one record as people type it, with stray quotes in its cells. Lazy quotes are
// safe only here: across lines, an unclosed quote would swallow the next row without a sign.
func parseTyped(record string, separator rune) (cells []string, fault string) {
	// An open quote takes this last cell in.
	const end = "end"
	if strings.Contains(record, `\"`) {
		// Spark and MySQL escape a quote with a backslash.
		if cells, err := newParser(strings.NewReader(strings.ReplaceAll(record, `\"`, `""`)), separator).Read(); err == nil {
			return cells, ""
		}
	}
	parser := newParser(strings.NewReader(strings.TrimRight(record, "\r\n")+string(separator)+end), separator)
	parser.LazyQuotes = true
	cells, err := parser.Read()
	if err != nil || cells[len(cells)-1] != end {
		return nil, "a quote is opened and not closed"
	}
	return cells[:len(cells)-1], ""
}

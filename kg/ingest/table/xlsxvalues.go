package table

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// sharedStringsInMemory is how much of a workbook's text is kept in memory; the rest is on disk.
const sharedStringsInMemory = 8 << 20

// sharedStrings is the list of texts that a workbook's cells refer to by number.
type sharedStrings struct {
	early []string
	held  int
	// The later texts lie in spool, each up to its entry in ends.
	spool *os.File
	ends  []int64
}

func (s *sharedStrings) add(text string) (err error) {
	if s.held < sharedStringsInMemory {
		const header = 16
		s.early, s.held = append(s.early, text), s.held+len(text)+header
		return nil
	}
	if s.spool == nil {
		if s.spool, err = newSpool(); err != nil {
			return err
		}
		s.ends = []int64{0}
	}
	s.ends = append(s.ends, s.ends[len(s.ends)-1]+int64(len(text)))
	_, err = s.spool.WriteString(text)
	return err
}

func (s *sharedStrings) at(number string) (string, error) {
	i, err := strconv.Atoi(number)
	if err != nil || i < 0 || i >= len(s.early)+max(len(s.ends)-1, 0) {
		return "", kg.Errorf(kg.Invalid, "the workbook is damaged: a cell refers to text %.20q, which it lacks", number)
	}
	if i < len(s.early) {
		return s.early[i], nil
	}
	i -= len(s.early)
	text := make([]byte, s.ends[i+1]-s.ends[i])
	_, err = s.spool.ReadAt(text, s.ends[i])
	return string(text), err
}

func (s *sharedStrings) close() {
	if s.spool != nil {
		s.spool.Close()
	}
}

// numberFormats holds what each style of cell makes of a number: a date, a percentage or a price.
type numberFormats struct {
	byStyle  []numberFormat
	from1904 bool
}

type numberFormat struct {
	date, percent bool
	// unit is a currency or any other text that is shown beside the number.
	unit string
}

// maxStyles is Excel's own limit.
const maxStyles = 65_490

func (n *numberFormats) read() func(xmlTag) error {
	formats := map[string]numberFormat{"9": {percent: true}, "10": {percent: true}}
	for _, id := range []string{"14", "15", "16", "17", "22"} {
		formats[id] = numberFormat{date: true}
	}
	inCellStyles := false
	return func(tag xmlTag) error {
		switch {
		case len(formats) > maxStyles || len(n.byStyle) > maxStyles:
			return kg.Errorf(kg.LimitExceeded, "it has more than %d cell styles", maxStyles)
		case tag.opens("numFmt") && len(n.byStyle) == 0:
			formats[tag.attribute("numFmtId")] = parseNumberFormat(tag.attribute("formatCode"))
		case tag.name == "cellXfs":
			inCellStyles = !tag.end
		case tag.opens("xf") && inCellStyles:
			n.byStyle = append(n.byStyle, formats[tag.attribute("numFmtId")])
		}
		return nil
	}
}

// formatLiteral matches the parts of a format code that are shown as they stand, or not at all.
var formatLiteral = regexp.MustCompile(`"([^"]*)"|\[\$([^\]-]*)[^\]]*\]|\\(.)|(\p{Sc})|\[[^\]]*\]|[_*].`)

func parseNumberFormat(code string) numberFormat {
	positive, _, _ := strings.Cut(code, ";")
	var unit string
	for _, parts := range formatLiteral.FindAllStringSubmatch(positive, -1) {
		unit += strings.Join(parts[1:], "")
	}
	pattern := formatLiteral.ReplaceAllString(positive, "")
	return numberFormat{
		date:    strings.ContainsAny(pattern, "dDyY"),
		percent: strings.Contains(pattern, "%"),
		unit:    strings.Trim(unit, " \u00a0.,-"),
	}
}

// write spells out a stored number with what its format says of it, but without its rounding.
func (n *numberFormats) write(stored, style string) string {
	number, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	var format numberFormat
	if i, _ := strconv.Atoi(style); i >= 0 && i < len(n.byStyle) { // no style is style 0
		format = n.byStyle[i]
	}
	switch {
	case format.date && number >= 0 && number < 3e6:
		epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
		if n.from1904 {
			epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
		}
		return epoch.AddDate(0, 0, int(number)).Format(time.DateOnly)
	case format.percent:
		return shown(number*100) + "%"
	case format.unit != "":
		return shown(number) + " " + format.unit
	}
	return shown(number)
}

// shown keeps the 15 digits that a spreadsheet does, so that 13.499999999999998 is 13.5.
func shown(number float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'e', 14, 64), 64) // just formatted
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

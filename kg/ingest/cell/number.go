package cell

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// DecimalMark settles whether 1,200 or 1.200 has decimals. It is asked only about such numbers,
// and returns '.' or ','.
type DecimalMark func(number string) (byte, error)

// numeral matches digits with any marks between them.
const numeral = `(?:\d+(?:[.,'’ \x{a0}\x{202f}]\d+)*|[.,]\d+)`

var (
	numeralPattern = regexp.MustCompile(numeral)
	ungrouper      = strings.NewReplacer("'", "", "’", "", " ", "", "\u00a0", "", "\u202f", "")
	groupedPattern = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(\D\d{3})+)$`)

	errNotNumber = errors.New("is not a number")
)

// Number reads 1200.5, 1,200.50, 1.200,50 or 1 200,5.
func Number(text string, settle DecimalMark) (float64, error) {
	mark, ambiguous := markOf(text)
	if ambiguous {
		var err error
		if mark, err = settle(text); err != nil {
			return 0, err
		}
	}
	if mark == '.' {
		if value, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(value) && !math.IsInf(value, 0) {
			return value, nil
		}
	}
	whole, fraction, _ := strings.Cut(text, string(mark))
	if whole != "" && !groupedPattern.MatchString(whole) {
		return 0, errNotNumber
	}
	whole = strings.ReplaceAll(strings.ReplaceAll(ungrouper.Replace(whole), ".", ""), ",", "")
	value, err := strconv.ParseFloat(whole+"."+fraction, 64)
	if err != nil {
		return 0, errNotNumber
	}
	return value, nil
}

// markOf is the decimal mark that a number is written with, unless either could be.
func markOf(number string) (mark byte, ambiguous bool) {
	last := strings.LastIndexAny(number, ".,")
	if last < 0 {
		return '.', false
	}
	mark = number[last]
	if strings.IndexByte(number, mark) < last {
		// A mark that repeats groups thousands.
		return '.' + ',' - mark, false
	}
	couldGroup := len(number)-last == 4 && last >= 1 && last <= 3 && number[0] != '0'
	return mark, couldGroup
}

// ShownDecimalMark is the decimal mark that a cell proves its file to use, or 0.
func ShownDecimalMark(text string) byte {
	if !strings.ContainsAny(text, ".,") {
		return 0
	}
	number := numeralPattern.FindString(text)
	if mark, ambiguous := markOf(number); !ambiguous && strings.ContainsAny(number, ".,") {
		return mark
	}
	return 0
}

// small reads a number that cannot reach a thousand, so that its mark is a decimal one.
func small(text string) (float64, error) {
	return Number(text, func(number string) (byte, error) { return number[len(number)-4], nil })
}

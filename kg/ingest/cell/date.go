package cell

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// DateOrder says which comes first in 5/1/2021.
type DateOrder string

// The orders.
const (
	MonthFirst DateOrder = "mdy"
	DayFirst   DateOrder = "dmy"
)

// Valid reports whether o is one of the orders, or unstated.
func (o DateOrder) Valid() bool { return o == "" || o == MonthFirst || o == DayFirst }

var (
	// The year may follow the time, as in Sat May 1 10:00:00 2021.
	timeOfDay   = regexp.MustCompile(`(?i)(?:T|,?\s+(?:at\s+)?)\d{1,2}:\d\d.*?( (?:19|20)\d\d)?$`)
	numericDate = regexp.MustCompile(`^(\d{1,4})\s?([-/.])\s?(\d{1,2})\s?[-/.]\s?(\d{1,4})\.?$`)
	dateWords   = regexp.MustCompile(`\d+|[a-z]+`)

	// Enough of each month's name to know it in English, French, German, Spanish, Italian and Portuguese.
	monthStarts = [12]string{
		"jan ene gen", "feb fev", "mar mrz maer", "apr avr abr", "may mai mag", "jun juin giu",
		"jul juil lug", "aug aou ago", "sep set", "oct okt ott out", "nov", "dec dez dic",
	}

	errNotDate = errors.New("is not a day such as 2021-05-01")
)

// ParseDate reads 2021-05-01, Feb 29, 2016, 5/1/2021, a spreadsheet's 44500 or a Unix time. It asks
// settle only about a date that reads both ways.
func ParseDate(text string, settle func(date string) (DateOrder, error)) (kg.Date, error) {
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return makeDate(day.Year(), int(day.Month()), day.Day())
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return dateFromNumber(number)
	}
	text = timeOfDay.ReplaceAllString(text, "$1")
	parts := numericDate.FindStringSubmatch(text)
	if parts == nil {
		return dateFromWords(text)
	}
	first, second, third := atoi(parts[1]), atoi(parts[3]), atoi(parts[4])
	if len(parts[1]) == 4 {
		return makeDate(first, second, third)
	}
	order := shownOrder(first, second)
	if order == "" && first != second {
		var err error
		if order, err = settle(text); err != nil {
			return kg.Date{}, err
		}
	}
	if order == DayFirst {
		first, second = second, first
	}
	return makeDate(fullYear(parts[4]), first, second)
}

// ShownDateOrder is the order that a cell proves its column to have, if any.
func ShownDateOrder(text string) DateOrder {
	first, second, _ := DayAndMonth(text)
	return shownOrder(first, second)
}

// DayAndMonth gives the two numbers before the year in a date such as 5/1/2021, in the order written.
func DayAndMonth(text string) (first, second int, ok bool) {
	parts := numericDate.FindStringSubmatch(timeOfDay.ReplaceAllString(text, "$1"))
	if parts == nil || len(parts[1]) == 4 {
		return 0, 0, false
	}
	return atoi(parts[1]), atoi(parts[3]), true
}

// ParseMoment reads an ISO 8601 time, or else a day, and gives its start and end. Without a zone it is in UTC.
func ParseMoment(text string, settle func(date string) (DateOrder, error)) (start, end time.Time, err error) {
	text = strings.TrimSpace(text)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04Z0700"} {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment, moment, nil
		}
	}
	day, err := ParseDate(text, settle)
	return time.Time(day), time.Time(day).AddDate(0, 0, 1), err
}

func shownOrder(first, second int) DateOrder {
	switch {
	case first > 12 && first <= 31 && second <= 12:
		return DayFirst
	case second > 12 && second <= 31 && first <= 12:
		return MonthFirst
	}
	return ""
}

func dateFromNumber(number float64) (kg.Date, error) {
	var day time.Time
	switch {
	case number >= 10_000 && number < 80_000:
		day = time.Date(1899, time.December, 30+int(number), 0, 0, 0, 0, time.UTC)
	case number >= 1e7 && number < 1e8:
		digits := int(number)
		return makeDate(digits/10_000, digits/100%100, digits%100)
	case number >= 1e8 && number < 1e10:
		day = time.Unix(int64(number), 0).UTC()
	case number >= 1e11 && number < 1e13:
		day = time.UnixMilli(int64(number)).UTC()
	default:
		return kg.Date{}, errNotDate
	}
	return makeDate(day.Year(), int(day.Month()), day.Day())
}

func dateFromWords(text string) (kg.Date, error) {
	month := 0
	var numbers []string
	for _, word := range dateWords.FindAllString(kg.Fold(text), 12) {
		if word[0] <= '9' {
			numbers = append(numbers, word)
		} else if named := monthOf(word); named != 0 {
			// The last one wins, since a weekday such as "mardi" comes first.
			month = named
		}
	}
	if month == 0 || len(numbers) != 2 {
		return kg.Date{}, errNotDate
	}
	day, year := numbers[0], numbers[1]
	if len(day) == 4 {
		day, year = year, day
	}
	return makeDate(fullYear(year), month, atoi(day))
}

func monthOf(word string) int {
	for i, starts := range monthStarts {
		for start := range strings.FieldsSeq(starts) {
			if strings.HasPrefix(word, start) {
				return i + 1
			}
		}
	}
	return 0
}

// fullYear widens two digits as strptime does: 69 is 1969, 68 is 2068.
func fullYear(digits string) int {
	year := atoi(digits)
	switch {
	case len(digits) != 2:
		return year
	case year >= 69:
		return 1900 + year
	}
	return 2000 + year
}

func makeDate(year, month, day int) (kg.Date, error) {
	date := kg.NewDate(year, time.Month(month), day)
	if made := time.Time(date); year < kg.FirstYear || year > kg.LastYear || int(made.Month()) != month || made.Day() != day {
		return kg.Date{}, errNotDate
	}
	return date, nil
}

// atoi reads digits; too many of them give a number that no date has.
func atoi(digits string) int {
	number, _ := strconv.ParseInt(digits, 10, 32)
	return int(number)
}

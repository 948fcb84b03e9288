package customers

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

var kindNames = map[kg.InteractionKind][]string{
	kg.ViewEvent:     strings.Fields("view viewed views viewitem pageview productview productviewed click clicked"),
	kg.PurchaseEvent: strings.Fields("purchase purchased purchases buy bought order ordered sale transaction"),
	kg.RatingEvent:   strings.Fields("rating ratings rate rated review reviewed"),
}

// ParseKind reads VIEW, purchased or rate. An empty text is no kind.
func ParseKind(text string) (kg.InteractionKind, error) {
	if text == "" {
		return "", nil
	}
	name := plainName(text)
	for kind, names := range kindNames {
		if slices.Contains(names, name) {
			return kind, nil
		}
	}
	return "", kg.InvalidField("kind", "the kind is VIEW, PURCHASE or RATING, not %.20q", text)
}

var timeOfDay = regexp.MustCompile(`(?i)[T\s](\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))?\s*(?:([ap])\.?m\.?)?\s*(?:(?:UTC|GMT)?([+-])(\d\d):?(\d\d)?)?`)

func parseID(text string) (string, error) {
	if cell.HasExponent(text) {
		return "", errors.New("has lost digits in a spreadsheet")
	}
	return cell.Code(text), nil
}

// parseRating converts from the cell's own scale, or else from the file's.
func parseRating(text string, scale float64) (*float64, error) {
	if text == "" {
		return nil, nil
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		score, err := cell.ParseScore(text)
		if err != nil {
			return nil, err
		}
		if number = (score.Low + score.High) / 2; score.Scale > 0 {
			scale = score.Scale
		}
	}
	if !(number >= 0 && number <= scale) {
		return nil, fmt.Errorf("is not from 0 to %g; --scale gives the top rating", scale)
	}
	return new(number * kg.TopRating / scale), nil
}

// ParseTime reads a day as cell.ParseDate does, and its time of day too. Without a zone that is in UTC.
// An empty text is the zero time. Settle is asked about a date that reads both ways.
func ParseTime(text string, settle func(string) (cell.DateOrder, error)) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	if moment, err := time.Parse(time.DateTime, text); err == nil && moment.Year() >= kg.FirstYear {
		return moment, nil
	}
	date, err := cell.ParseDate(text, settle)
	if err != nil {
		return time.Time{}, err
	}
	day := time.Time(date)
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return day.Add(timeInNumber(number)), nil
	}
	parts := timeOfDay.FindStringSubmatch(text)
	if parts == nil {
		return day, nil
	}
	part := func(i int, unit time.Duration) time.Duration {
		number, _ := strconv.ParseFloat(parts[i], 64) // A part that is left out is 0.
		return time.Duration(math.Round(number * float64(unit)))
	}
	hours, minutes, seconds, zone := part(1, time.Hour), part(2, time.Minute), part(3, time.Second), part(6, time.Hour)+part(7, time.Minute)
	if hours > 24*time.Hour || minutes >= time.Hour || seconds > time.Minute {
		return time.Time{}, errors.New("has a time that no day has")
	}
	switch strings.ToLower(parts[4]) {
	case "a":
		hours %= 12 * time.Hour
	case "p":
		hours = hours%(12*time.Hour) + 12*time.Hour
	}
	if parts[5] == "-" {
		zone = -zone
	}
	return day.Add(hours + minutes + seconds - zone), nil
}

// timeInNumber is the time of day in a spreadsheet's count of days, or in a Unix time in seconds or milliseconds.
func timeInNumber(number float64) time.Duration {
	const day = 24 * time.Hour
	switch {
	case number >= 1e11:
		return time.Duration(int64(number)%day.Milliseconds()) * time.Millisecond
	case number >= 1e8:
		return time.Duration(math.Mod(number, day.Seconds()) * float64(time.Second)).Round(time.Millisecond)
	}
	return time.Duration(math.Mod(number, 1) * float64(day)).Round(time.Second)
}

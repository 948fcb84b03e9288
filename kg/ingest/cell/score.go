package cell

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
)

// Score is a rating, or a range of them. Scale is 0 if the cell does not state one.
type Score struct {
	Low, High float64
	Scale     float64
}

const shortNumber = `(\d{1,3}(?:[.,]\d+)?)`

var scorePattern = regexp.MustCompile(`(?i)^[(\[]?` + shortNumber + `\+?(?:\s*(?:[-–—]|to)\s*` + shortNumber + `)?\+?[)\]]?\s*[+?]*` +
	`\s*(?:(?:/|out of|of)\s*` + shortNumber + `)?\s*(?:pts?\.?|p\.?|points?|punkte|puntos|punti|stars?|%)?$`)

var (
	// criticPattern is the initials that shops put beside a score.
	criticPattern = regexp.MustCompile(`^[A-Z&]{2,3}[\s:]*|\s*\(?[A-Z&]{2,3}\)?$`)
	errNotScore   = errors.New("is not a score")
	starsPattern  = regexp.MustCompile(`^((?:[★⭐*]\x{fe0f}?){1,10})(½?)(☆*)$`)
)

// ParseScore reads 92, 92 pts, WS 92, 91-93, 95+, 4.2, 17/20 or ★★★★☆.
func ParseScore(text string) (Score, error) {
	if whole, err := strconv.ParseUint(text, 10, 8); err == nil {
		return Score{Low: float64(whole), High: float64(whole)}, nil
	}
	text = withoutExponent(text)
	parts := scorePattern.FindStringSubmatch(text)
	if parts == nil {
		parts = scorePattern.FindStringSubmatch(criticPattern.ReplaceAllString(text, ""))
	}
	if parts == nil {
		return parseStars(text)
	}
	var numbers [3]float64
	for i, part := range parts[1:] {
		// The pattern admits only numbers, and an absent one is 0.
		numbers[i], _ = strconv.ParseFloat(strings.Replace(part, ",", ".", 1), 64)
	}
	score := Score{Low: numbers[0], High: numbers[1], Scale: numbers[2]}
	if parts[2] == "" {
		score.High = score.Low
	}
	if score.High < score.Low {
		return Score{}, errors.New("is a range that runs backwards")
	}
	return score, nil
}

// parseStars knows the scale only of a full row of five.
func parseStars(text string) (Score, error) {
	parts := starsPattern.FindStringSubmatch(text)
	if parts == nil {
		return Score{}, errNotScore
	}
	count := func(stars string) float64 {
		return float64(utf8.RuneCountInString(strings.ReplaceAll(stars, "\ufe0f", "")))
	}
	stars := count(parts[1]) + count(parts[2])/2
	if count(text) == 5 {
		return Score{stars, stars, 5}, nil
	}
	return Score{Low: stars, High: stars}, nil
}

var alcoholPattern = regexp.MustCompile(`(?i)^(?:alc\.?|abv)?\s*(\d+(?:[.,]\d+)?)\s*[%°]?\s*(?:abv|alc\.?|vol\.?|by vol\.?|alc\.?/vol\.?)?$`)

// IsSpirit reports whether a strength is that of a distilled drink.
func IsSpirit(strength string) bool {
	const weakest, strongest = 35, 70
	parts := alcoholPattern.FindStringSubmatch(strength)
	if parts == nil {
		return false
	}
	percent, _ := small(parts[1]) // The pattern admits only numbers.
	return percent >= weakest && percent <= strongest
}

// ParseAlcohol reads 13.5, 13,5 % vol or a spreadsheet's 0.135 as percent by volume.
func ParseAlcohol(text string) (float64, error) {
	text = withoutExponent(text)
	parts := alcoholPattern.FindStringSubmatch(text)
	if parts == nil {
		return 0, errors.New("is not a percentage")
	}
	number := strings.Replace(parts[1], ",", ".", 1)
	percent, err := strconv.ParseFloat(number, 64)
	if err == nil && text == parts[1] && percent >= 0.05 && percent <= kg.MaxAlcohol/100.0 {
		percent, err = strconv.ParseFloat(number+"e2", 64)
	}
	if err != nil || percent > kg.MaxAlcohol {
		return 0, errors.New("is more than any wine holds")
	}
	return percent, nil
}

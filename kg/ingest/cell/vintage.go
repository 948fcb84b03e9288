package cell

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Vintage is a year, or NonVintage, or zero for unknown.
type Vintage struct {
	Year       int
	NonVintage bool
}

const (
	// In a title, an older year is a brand or a founding date.
	oldestInTitle = 1900
	// Beside a year from then on, an older one is a brand too.
	firstModernVintage = 1950

	cellarTrackerNV = "1001"
)

var shortYear = regexp.MustCompile(`(?:^|[\s(])['’‘](\d\d)(?:$|[\s),])`)

// ParseVintage reads 2017, 2017.0, "2008" or NV.
func ParseVintage(text string) (Vintage, error) {
	// A year that was made a date is its first day.
	text, _, _ = strings.Cut(strings.Trim(text, `"'= `), "-01-01")
	switch strings.ReplaceAll(kg.Fold(Code(text)), " ", "") {
	case "nv", "mv", "nonvintage", "multivintage", "nonmillesime", "sansannee", "sa", cellarTrackerNV:
		return Vintage{NonVintage: true}, nil
	}
	// No vintage has decimals, so the mark in 2,017 or 2.017 groups thousands.
	year, err := Number(text, func(number string) (byte, error) { return '.' + ',' - number[len(number)-4], nil })
	if err != nil || year != float64(int(year)) || !kg.IsVintage(int(year)) {
		return Vintage{}, errors.New("is not a vintage")
	}
	return Vintage{Year: int(year)}, nil
}

// VintageInTitle finds the vintage among a title's numbers. The winery, if known, is set aside first.
func VintageInTitle(title, winery string) Vintage {
	if rest, found := strings.CutPrefix(title, winery+" "); found && winery != "" {
		// "Winery 2013 Name" is how most publications write it.
		first, rest, _ := strings.Cut(rest, " ")
		second, _, _ := strings.Cut(rest, " ")
		if year := yearOf(first); year >= firstModernVintage && second != "NV" {
			return Vintage{Year: year}
		}
	}
	words := strings.Fields(kg.Fold(title))
	if name := strings.Fields(kg.Fold(winery)); len(name) > 0 {
		for i := range len(words) - len(name) + 1 {
			if slices.Equal(words[i:i+len(name)], name) {
				words = slices.Replace(words, i, i+len(name), "")
				break
			}
		}
	}

	best, bestRank := 0, 0
	for i, word := range words {
		before, after := wordAt(words, i-1), wordAt(words, i+1)
		if word == "nv" || word == "n" && after == "v" || word == "non" && after == "vintage" {
			return Vintage{NonVintage: true}
		}
		if rank := rankYear(yearOf(word), before, after); rank > bestRank {
			best, bestRank = yearOf(word), rank
		}
	}
	if best == 0 {
		best = shortYearIn(strings.Replace(title, winery, "", 1))
	}
	return Vintage{Year: best}
}

// shortYearIn reads '19 as the latest such year that can be a vintage, or returns 0.
func shortYearIn(title string) int {
	if !strings.ContainsAny(title, "'’‘") {
		return 0
	}
	parts := shortYear.FindStringSubmatch(title)
	if parts == nil {
		return 0
	}
	return cmp.Or(yearOf("20"+parts[1]), yearOf("19"+parts[1]))
}

// rankYear says how likely a year is to be the vintage, from the words around it; 0 is not at all.
func rankYear(year int, before, after string) int {
	modern := year >= firstModernVintage
	switch before {
	case "since", "est", "established", "founded", "depuis", "desde", "dal", "seit", "solera",
		"no", "nr", "bin", "lot", "cask", "bottled", "disgorged", "planted":
		return 0
	case "cuvee", "de", "anno", "edition":
		// "Grande Cuvée 2015" has no other year; "Cuvée 2000 2015" has.
		if modern {
			return 2
		}
		return 0
	}
	switch after {
	case "vineyard", "vineyards", "winery", "cellars", "wines", "winemakers":
		if modern {
			return 2
		}
		return 0
	}
	switch {
	case modern:
		return 3
	case year >= oldestInTitle:
		return 1
	}
	return 0
}

func wordAt(words []string, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i]
}

func yearOf(word string) int {
	if len(word) != 4 || word[0] < '1' || word[0] > '2' {
		return 0
	}
	if year, err := strconv.Atoi(word); err == nil && kg.IsVintage(year) {
		return year
	}
	return 0
}

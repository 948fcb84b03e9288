// Package offsets learns how a model errs by who wrote a review and when. It is a multilevel regression:
// each publication, taster and year has an effect, which is shrunk towards none.
package offsets

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/winegraph/winegraph/kg"
)

// Factor is a kind of effect.
type Factor uint8

// The factors, widest first.
const (
	Publication Factor = iota
	Taster
	Year
	factors
)

// Source is who wrote a review and when. An empty name is unknown.
type Source struct {
	names [factors]string
	year  int
	// isDated is false if the year follows from the vintage.
	isDated bool
}

// unnamed stands for the publication of a dated review that names none. It is hardly from the same file as the undated ones.
const unnamed = "?"

// A wine is usually reviewed this many years after its vintage.
const usualAge = 2

// YearOf is the year of a record's date, or else that which its vintage suggests, or 0.
func YearOf(record *kg.Record) int {
	switch {
	case record.Date != nil:
		return record.Date.Year()
	case record.Vintage != nil:
		return *record.Vintage + usualAge
	}
	return 0
}

// SourceOf reads a record's source.
func SourceOf(record *kg.Record) Source {
	s := Source{year: YearOf(record), isDated: record.Date != nil}
	s.names[Publication], s.names[Taster] = kg.Fold(record.Publication), kg.Fold(record.Taster)
	if s.isDated {
		s.names[Publication] = cmp.Or(s.names[Publication], unnamed)
	}
	if s.year != 0 {
		s.names[Year] = strconv.Itoa(s.year)
	}
	return s
}

// prior is the standard deviation of a factor's offsets, beside that of the model's errors. A taster
// with no publication may differ as much as a publication does.
func (s Source) prior(f Factor) float64 {
	const ofPublications, ofColleagues, ofYears = 1.35, 0.35, 0.15
	switch isNamed := s.names[Publication] != "" && s.names[Publication] != unnamed; {
	case f == Year:
		return ofYears
	case f == Taster && isNamed, f == Publication && s.names[f] == unnamed:
		return ofColleagues
	}
	return ofPublications
}

// Effect is how one publication, taster or year differs from what the model expects.
type Effect struct {
	Name string
	// Slope stretches the scores about their centre, for a critic who uses more or less of the scale.
	Offset, Slope float64
	// Spread is the size of its errors, beside that of all.
	Spread float64
	// Variance is that of Offset, beside that of the errors.
	Variance float64
}

// Model adjusts scores, which are either values or log odds.
type Model struct {
	// Effects are sorted by name.
	Effects [factors][]Effect
	Centre  float64
	// Nearly all the examples are of the years from First to Last.
	First, Last int
}

// Adjustment is what a source does to a score.
type Adjustment struct {
	Shifts [factors]float64
	// Spread is how many times the usual size its errors have, and Doubt the variance that they
	// gain because little is known of the source.
	Spread, Doubt float64
}

// Shift is the sum of the Shifts.
func (a Adjustment) Shift() float64 { return a.Shifts[Publication] + a.Shifts[Taster] + a.Shifts[Year] }

// Unseen is the Doubt about a source of which nothing is known.
var Unseen = math.Pow(Source{}.prior(Publication), 2)

// Adjust shifts nothing for a part of the source that is unknown or was never seen.
func (m *Model) Adjust(s Source, score float64) Adjustment {
	a := Adjustment{Spread: 1}
	if m.Last != 0 && (s.isDated || s.year > m.Last) {
		// Scores drift, so the nearest year that was seen is the best guide to another.
		const driftPerYear = 0.3
		nearest := min(max(s.year, m.First), m.Last)
		s.names[Year], a.Doubt = strconv.Itoa(nearest), math.Pow(driftPerYear*float64(s.year-nearest), 2)
	}
	for f := range factors {
		effects := m.Effects[f]
		i, isSeen := slices.BinarySearchFunc(effects, s.names[f], func(e Effect, name string) int { return cmp.Compare(e.Name, name) })
		if isSeen {
			e := effects[i]
			a.Shifts[f], a.Spread, a.Doubt = e.Offset+e.Slope*(score-m.Centre), a.Spread*e.Spread, a.Doubt+e.Variance
		} else if s.names[f] != "" {
			a.Doubt += s.prior(f) * s.prior(f)
		}
	}
	a.Doubt = min(a.Doubt, Unseen)
	return a
}

package kg

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCombine(t *testing.T) {
	euros := ReviewFacts{ListPrice: new(20.0), Currency: "EUR"}
	half := ReviewFacts{Price: new(100.0), ListPrice: new(50.0), Currency: "USD", BottleML: new(375)}
	dollars := ReviewFacts{Price: new(30.0)}
	for name, c := range map[string]struct{ first, later, filled, corrected ReviewFacts }{
		"a currency stays with its price": {euros, half, ReviewFacts{Price: new(100.0), ListPrice: new(20.0), Currency: "EUR"}, half},
		"a size stays with its price":     {dollars, half, dollars, half},
		"an unknown price is filled in":   {ReviewFacts{}, half, half, half},
		"an empty cell clears nothing":    {half, ReviewFacts{}, half, half},
		"dollars that were euros":         {dollars, euros, dollars, euros},
		"a range goes with its points": {
			ReviewFacts{Points: new(92), PointsLow: new(91), PointsHigh: new(93)}, ReviewFacts{Points: new(95)},
			ReviewFacts{Points: new(92), PointsLow: new(91), PointsHigh: new(93)}, ReviewFacts{Points: new(95)},
		},
		"a scale is added to its score": {
			ReviewFacts{Score: new(4.5)}, ReviewFacts{Score: new(4.5), Scale: new(5.0)},
			ReviewFacts{Score: new(4.5), Scale: new(5.0)}, ReviewFacts{Score: new(4.5), Scale: new(5.0)},
		},
	} {
		for corrects, want := range map[bool]ReviewFacts{false: c.filled, true: c.corrected} {
			rows := []Row{{Record: Record{ReviewFacts: c.first}}, {Record: Record{ReviewFacts: c.later}, Corrects: corrects}}
			assert.Equal(t, want, Combine(DecodeRows(EncodeRows(rows))).ReviewFacts, "%s; corrects: %v", name, corrects)
		}
	}
}

func TestAShorterPathCorrectsNothing(t *testing.T) {
	from := func(names ...string) (row Row) {
		for _, name := range names {
			row.Origin = append(row.Origin, Place{Name: name})
		}
		row.Corrects = true
		return row
	}
	napa := from("US", "California", "Napa Valley")
	assert.Equal(t, napa.Origin, Combine([]Row{napa, from("US", "Napa Valley")}).Origin)
	assert.Equal(t, from("US", "Oregon").Origin, Combine([]Row{napa, from("US", "Oregon")}).Origin)
}

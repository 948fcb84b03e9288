package index

import (
	"math"

	"github.com/winegraph/winegraph/kg"
)

// gauge is a number by which wines are compared. It is rounded to a level of one byte, so that one
// read gives all of a wine's, and a table their similarities.
type gauge struct {
	part  kg.Part
	field *kg.Field
	// steps puts a value on a scale on which a difference of halfWay halves similarity.
	steps func(value float64) float64
}

const (
	halfWay = 8
	// topLevel is the highest. Level 0 is unknown.
	topLevel = 127
	// likeUnknown is the similarity of an unknown level to any other, which is about that of two by chance.
	likeUnknown = 0.5
)

// Similarity halves with a fifth of a scale of taste, a point of alcohol, and double the price.
var gauges = [...]gauge{
	{kg.PartSweetness, kg.WineSchema.Field("sweetness"), tasteSteps},
	{kg.PartBody, kg.WineSchema.Field("body"), tasteSteps},
	{kg.PartTannin, kg.WineSchema.Field("tannin"), tasteSteps},
	{kg.PartAcidity, kg.WineSchema.Field("acidity"), tasteSteps},
	{kg.PartOak, kg.WineSchema.Field("oak"), tasteSteps},
	{kg.PartAlcohol, kg.WineSchema.Field("alcohol"), func(percent float64) float64 { return halfWay * (percent - 7) }},
	{kg.PartPrice, winePrice, priceSteps},
}

func tasteSteps(scale float64) float64 { return halfWay * 5 * scale }

func priceSteps(price float64) float64 { return halfWay * math.Log2(price) }

// levels has a byte for each gauge.
type levels = uint64

func (g gauge) level(value float64) uint8 {
	steps := g.steps(value)
	if math.IsNaN(steps) {
		return 0
	}
	return 1 + uint8(math.Round(min(max(steps, 0), topLevel-1)))
}

func (s *Snapshot) levelsOf(wine uint32) (all levels) {
	for i, g := range gauges {
		all |= levels(g.level(s.column(g.field).get(wine))) << (8 * i)
	}
	return all
}

func levelAt(all levels, gauge int) uint8 { return uint8(all>>(8*gauge)) & topLevel }

var likeAtDistance = func() (like [topLevel]float64) {
	for distance := range like {
		like[distance] = math.Exp2(-float64(distance) / halfWay)
	}
	return like
}()

// likeLevels compares another level with a known one.
func likeLevels(known, other uint8) float64 {
	if other == 0 {
		return likeUnknown
	}
	return likeAtDistance[max(known, other)-min(known, other)]
}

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
	// likeUnknown is the similarity of an unknown level to any other. It is below that of two by chance,
	// so that knowing nothing of a wine does not put it ahead.
	likeUnknown = 0.25
	// byPointsAlone is how much points count where they stand in for a price.
	byPointsAlone = 0.5

	priceGauge, pointsGauge = 6, 7
)

// Similarity halves with a fifth of a scale of taste, a point of alcohol, three times the price, and four points.
// Of two gauges of one part, the first that a wine has counts.
var gauges = [...]gauge{
	{kg.PartSweetness, kg.WineSchema.Field("sweetness"), tasteSteps},
	{kg.PartBody, kg.WineSchema.Field("body"), tasteSteps},
	{kg.PartTannin, kg.WineSchema.Field("tannin"), tasteSteps},
	{kg.PartAcidity, kg.WineSchema.Field("acidity"), tasteSteps},
	{kg.PartOak, kg.WineSchema.Field("oak"), tasteSteps},
	{kg.PartAlcohol, kg.WineSchema.Field("alcohol"), func(percent float64) float64 { return halfWay * (percent - 7) }},
	priceGauge: {kg.PartPrice, winePrice, priceSteps},
	// A wine with no price has its points to tell its class.
	pointsGauge: {kg.PartPrice, winePoints, func(points float64) float64 { return halfWay * (points - 60) / 4 }},
}

func tasteSteps(scale float64) float64 { return halfWay * 5 * scale }

func priceSteps(price float64) float64 { return halfWay * math.Log(price) / math.Log(3) }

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

// gaugesOf has, for each part, the position of the gauge that counts for a wine, from 1, or else 0.
func gaugesOf(all levels) (counted [len(kg.Weights{})]int) {
	for i, g := range gauges {
		if counted[g.part] == 0 && levelAt(all, i) != 0 {
			counted[g.part] = i + 1
		}
	}
	return counted
}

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

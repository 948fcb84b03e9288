package ml

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/ml/nlp/aging"
)

// keepPlausible corrects the ends of a predicted drinking window, which are fitted apart. Critics state a window mostly for
// wines that keep, so a model expects every wine to be one. For a note with none, the wine's usual life sets bounds.
func keepPlausible(estimates []kg.Estimate, record *kg.Record, readsFacts bool) {
	if !slices.ContainsFunc(estimates, func(e kg.Estimate) bool { return IsAging(e.Task) }) {
		return
	}
	latestStart, earliestEnd, latestEnd := math.Inf(1), 1.0, math.Inf(1)
	if readsFacts {
		// A wine that a critic has just tasted has not yet faded.
		life, age := usualLife(*record)
		earliestEnd = age + 1
		if stated := aging.LifeOf(record); stated.HoldingYears == nil && stated.ShelfLife == nil {
			latestStart, earliestEnd, latestEnd = 0.45*life, max(earliestEnd, 0.75*life), age+1.5*life
		}
	}
	if hold, ok := Find(estimates, kg.TaskHold); ok && latestStart < aging.HoldThreshold {
		share := latestStart / aging.HoldThreshold
		*hold.Probability = min(*hold.Probability, share*share/2)
	}
	if from, ok := Find(estimates, kg.TaskDrinkFrom); ok {
		moveTo(from, min(*from.Value, latestStart))
		earliestEnd = max(earliestEnd, *from.Value+max(2, *from.Value/2))
	}
	if until, ok := Find(estimates, kg.TaskDrinkUntil); ok {
		moveTo(until, max(min(*until.Value, latestEnd), earliestEnd))
	}
}

// usualLife goes by the wine's grapes, place and quality. Its age when it was tasted is 0 if that is unknown.
func usualLife(record kg.Record) (life, age float64) {
	wine := facts.BuiltIn().Complete(&record)
	if record.Date != nil && record.Vintage != nil {
		age = float64(record.Date.Year() - *record.Vintage)
	}
	typical := wine.Typical()
	return typical.Life(qualityOf(&record)), age
}

// qualityOf is the points, or else those that the price usually buys, or NaN.
func qualityOf(record *kg.Record) float64 {
	const usualPoints, usualPrice, pointsPerLogPrice = 88, 25, 2.8
	if record.Points != nil {
		return float64(*record.Points)
	}
	if record.Price != nil && *record.Price > 0 {
		return usualPoints + pointsPerLogPrice*math.Log(*record.Price/usualPrice)
	}
	return math.NaN()
}

// moveTo stretches the interval to hold the new value.
func moveTo(e kg.Estimate, value float64) {
	shift := value - *e.Value
	*e.Value, *e.Low, *e.High = value, max(min(*e.Low, *e.Low+shift), 0), max(*e.High, *e.High+shift)
}

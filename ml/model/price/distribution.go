package price

import (
	"fmt"
	"math"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// Band is the prices from From up to, but not including, To.
type Band struct {
	Name     string
	From, To float64
}

// Holds reports whether a price lies in the band.
func (b Band) Holds(price float64) bool { return b.From <= price && price < b.To }

// Graded holds the price and points of the reviews that give both.
type Graded struct {
	Prices []float64
	Points []int
}

// GradedOf returns a kg.Invalid error if no record has both a price and points.
func GradedOf(records []kg.Record) (Graded, error) {
	var graded Graded
	for i := range records {
		if record := &records[i]; record.Price != nil && record.Points != nil {
			graded.Prices, graded.Points = append(graded.Prices, *record.Price), append(graded.Points, *record.Points)
		}
	}
	return graded, graded.Check()
}

// Check returns a kg.Invalid error if there is nothing to count.
func (g Graded) Check() error {
	if len(g.Prices) == 0 {
		return kg.Errorf(kg.Invalid, "none of these reviews has both a price and points")
	}
	return nil
}

// Halves are the bands on either side of a rule's threshold.
func (g Graded) Halves(rule Rule) []Band {
	threshold := rule.Threshold(g.Prices)
	return []Band{
		{fmt.Sprintf("under $%.2f", threshold), math.Inf(-1), threshold},
		{fmt.Sprintf("$%.2f and over", threshold), threshold, math.Inf(1)},
	}
}

// Boxplot is the bands between the boxplot's fences and quartiles, and its outliers on either side.
func (g Graded) Boxplot() []Band {
	box := boxplot(metrics.Sorted(g.Prices))
	// A price on the upper fence is no outlier.
	fence := math.Nextafter(box[4], math.Inf(1))
	bands := []Band{{fmt.Sprintf("under Q0 (%.2f)", box[0]), math.Inf(-1), box[0]}}
	for q := range 4 {
		bands = append(bands, Band{fmt.Sprintf("Q%d (%.2f) to Q%d (%.2f)", q, box[q], q+1, box[q+1]), box[q], box[q+1]})
	}
	bands[4].To = fence
	return append(bands, Band{fmt.Sprintf("over Q4 (%.2f)", box[4]), fence, math.Inf(1)})
}

// Count counts the reviews of a band, and those of them that reach so many points.
func (g Graded) Count(band Band, points int) (count, high int) {
	for i, price := range g.Prices {
		if band.Holds(price) {
			if count++; g.Points[i] >= points {
				high++
			}
		}
	}
	return count, high
}

// Distribution shows the counts of each band.
func (g Graded) Distribution(title string, bands []Band, points int) table.Table {
	t := table.New(title, "Price", "Reviews", fmt.Sprintf("%d+", points), fmt.Sprintf("Under %d", points))
	for _, band := range append([]Band{{"any", math.Inf(-1), math.Inf(1)}}, bands...) {
		count, high := g.Count(band, points)
		t.Add(band.Name, count, high, count-high)
	}
	return t
}

// Distributions gives the distribution by the mean, the median, the boxplot, and the boxplot's
// mean and median, in that order.
func (g Graded) Distributions(points int) []table.Table {
	by := func(rule Rule) table.Table {
		return g.Distribution("Price and grade, by "+string(rule), g.Halves(rule), points)
	}
	return []table.Table{
		by(Mean), by(Median), g.Distribution("Price and grade, by boxplot", g.Boxplot(), points), by(BoxplotMean), by(BoxplotMedian),
	}
}

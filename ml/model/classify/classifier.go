package classify

import (
	"context"

	"github.com/winegraph/winegraph/ml/model/attributes"
	"github.com/winegraph/winegraph/ml/model/sparse"
)

// classifier is one fit. Either Linear or Neighbours is set.
type classifier struct {
	Scaling    *attributes.Scaling
	Linear     *sparse.Classes
	Neighbours *neighbours
	// Dearness, if set, predicts the side of the price threshold for a wine without a price. Model files store this field's name.
	Dearness *sparse.Weights
}

// features appends the features of a review.
func (c classifier) features(row sparse.Vector, counts attributes.Counts) sparse.Vector {
	return c.Scaling.Append(row, c.withPrice(counts))
}

func (c classifier) withPrice(counts attributes.Counts) attributes.Counts {
	if counts.Price == nil && c.Dearness != nil {
		counts.Price = new(0.0)
		if c.Dearness.Score(c.Scaling.Append(nil, counts)) > 0 {
			counts.Price = &c.Scaling.Threshold
		}
	}
	return counts
}

func fitPriceSide(ctx context.Context, scaling *attributes.Scaling, all []attributes.Counts) (*sparse.Weights, error) {
	var hidden []attributes.Counts
	var costly []bool
	for _, counts := range all {
		if counts.Price != nil {
			hidden = append(hidden, attributes.Counts{Row: counts.Row, Price: new(0.0)})
			costly = append(costly, *counts.Price >= scaling.Threshold)
		}
	}
	weights, err := sparse.Solver{}.SVM(ctx, scaling.Vectors(hidden), costly)
	return &weights, err
}

// scorer gives the log-odds of each class, or what stands in for them. It is for one goroutine.
func (c classifier) scorer() func(sparse.Vector) []float64 {
	if c.Neighbours != nil {
		return c.Neighbours.newSearch().scores
	}
	return c.Linear.Scores
}

// contributions says how far each entry of the row moved the score of a class.
func (c classifier) contributions(row sparse.Vector, class int) []float64 {
	if c.Neighbours != nil {
		return c.Neighbours.newSearch().contributions(row, class)
	}
	weights := make([]float64, len(row))
	for i, entry := range row {
		weights[i] = c.Linear.Of(entry.Column, class) * float64(entry.Value)
	}
	return weights
}

func (m *model) fitClassifier(ctx context.Context, features attributes.Options, counts []attributes.Counts, classes []int, scored int) (fit classifier, err error) {
	fit.Scaling = attributes.FitScaling(m.fitted.Reader, features, counts)
	if m.fillPrices && fit.Scaling.Priced {
		if fit.Dearness, err = fitPriceSide(ctx, fit.Scaling, counts); err != nil {
			return fit, err
		}
		for i := range counts {
			counts[i] = fit.withPrice(counts[i])
		}
	}
	err = m.method.learn(ctx, problem{fit.Scaling.Vectors(counts), len(fit.Scaling.Names), classes, scored}, &fit)
	return fit, err
}

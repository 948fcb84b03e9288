// Package insights gives the pattern miners their input: from the index where the reviews are the
// graph's, which needs no note to be read, and otherwise from records.
package insights

import (
	"context"
	"math"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/mining/critics"
	"github.com/winegraph/winegraph/ml/mining/patterns"
	"github.com/winegraph/winegraph/ml/model/price"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Source is some reviews to find patterns in.
type Source interface {
	Baskets() patterns.Selection
	// Graded returns a kg.Invalid error if no review has both a price and points.
	Graded() (price.Graded, error)
	// Agreements is critics.Agreements.
	Agreements(ctx context.Context, threshold int) ([]critics.Agreement, error)
}

// Records is a Source that matches notes itself.
type Records struct {
	Wheel *wheel.Wheel
	All   []kg.Record
}

// Baskets implements Source.
func (r Records) Baskets() patterns.Selection { return patterns.SelectionOf(r.Wheel, r.All) }

// Graded implements Source.
func (r Records) Graded() (price.Graded, error) { return price.GradedOf(r.All) }

// Agreements implements Source.
func (r Records) Agreements(_ context.Context, threshold int) ([]critics.Agreement, error) {
	return critics.Agreements(r.Wheel, r.All, threshold)
}

// Selected is a Source in the graph.
type Selected struct {
	Wheel   *wheel.Wheel
	View    *mirror.View
	Reviews *index.Selection
	// MaxCoTasted, if set, bounds the reviews that Agreements reads.
	MaxCoTasted int
}

// Baskets implements Source.
func (s Selected) Baskets() patterns.Selection {
	baskets, _ := s.BasketsWithIDs()
	return baskets
}

// BasketsWithIDs also gives the review of each basket.
func (s Selected) BasketsWithIDs() (patterns.Selection, []kg.ID) {
	tastings, descriptors := s.Reviews.Tastings()
	baskets, ids := make([]patterns.Basket, len(tastings)), make([]kg.ID, len(tastings))
	for i, tasting := range tastings {
		if ids[i], baskets[i].Attributes = tasting.Review, tasting.Descriptors; !math.IsNaN(tasting.Points) {
			baskets[i].Points = int(tasting.Points)
		}
	}
	return patterns.Selection{Names: descriptors, Baskets: baskets}, ids
}

// Graded implements Source.
func (s Selected) Graded() (graded price.Graded, err error) {
	tastings, _ := s.Reviews.Tastings()
	for _, tasting := range tastings {
		if !math.IsNaN(tasting.Price + tasting.Points) {
			graded.Prices, graded.Points = append(graded.Prices, tasting.Price), append(graded.Points, int(tasting.Points))
		}
	}
	return graded, graded.Check()
}

// Agreements implements Source.
func (s Selected) Agreements(ctx context.Context, threshold int) ([]critics.Agreement, error) {
	ids := s.Reviews.CoTasted()
	if s.MaxCoTasted > 0 && len(ids) > s.MaxCoTasted {
		return nil, kg.Errorf(kg.LimitExceeded, "%d reviews share a wine with another critic's, and the limit is %d; narrow the filter", len(ids), s.MaxCoTasted)
	}
	reviews, records, err := s.View.Records(ctx, ids)
	if err != nil {
		return nil, err
	}
	for i, review := range reviews {
		records[i].Wine = review.WineID
	}
	return critics.Agreements(s.Wheel, records, threshold)
}

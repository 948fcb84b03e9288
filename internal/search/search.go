// Package search turns what the index finds into wines, quotations and reasons, for every transport.
package search

import (
	"context"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// Hit is a wine that a search found.
type Hit struct {
	Score float64
	Wine  *kg.Wine
	// Review is the one that the snippet quotes. It is nil for a wine without reviews.
	Review *kg.Review
	Excerpt
}

// Hits loads the wines of hits, and quotes each where the phrases are. It leaves out wines that have vanished.
func Hits(ctx context.Context, view *mirror.View, found []index.Hit, phrases [][]string) ([]*Hit, error) {
	wineIDs, reviewIDs := make([]kg.ID, len(found)), make([]kg.ID, len(found))
	for i, hit := range found {
		wineIDs[i], reviewIDs[i] = hit.ID, hit.Review
	}
	wines, err := view.Loaders.Wines.LoadAll(ctx, wineIDs)
	if err != nil {
		return nil, err
	}
	reviews, err := view.Loaders.Reviews.LoadAll(ctx, reviewIDs)
	if err != nil {
		return nil, err
	}
	quoter := NewQuoter(phrases)
	byID := kg.ByNodeID(reviews)
	return WithWines(found, wines, func(hit index.Hit) kg.ID { return hit.ID }, func(hit index.Hit, wine *kg.Wine) *Hit {
		quoted := wine.Title
		review := byID[hit.Review]
		if review != nil && review.Text != "" {
			quoted = review.Text
		}
		return &Hit{Score: hit.Score, Wine: wine, Review: review, Excerpt: quoter.Quote(quoted)}
	}), nil
}

// WithWines pairs items with the wines that were loaded for them in the same order, and drops
// an item whose wine has vanished.
func WithWines[Item, Paired any](items []Item, wines []*kg.Wine, id func(Item) kg.ID, pair func(Item, *kg.Wine) Paired) []Paired {
	paired := make([]Paired, 0, len(wines))
	for _, item := range items {
		if n := len(paired); n < len(wines) && wines[n].ID == id(item) {
			paired = append(paired, pair(item, wines[n]))
		}
	}
	return paired
}

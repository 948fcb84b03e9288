package search

import (
	"context"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// Match is a wine that resembles another.
type Match struct {
	Score float64
	Wine  *kg.Wine
	// Offer gives the wine its price, if the filter asked for offers.
	Offer *kg.Offer
	// Shared are the flavours in common, the most telling first.
	Shared []*kg.Term
	// LikeID is the wine that it resembles.
	LikeID kg.ID
	// NamesLike has the reason say which wine that is.
	NamesLike bool
}

// Similar finds the wines that are most like one wine.
func (s *Service) Similar(ctx context.Context, view *mirror.View, wine kg.ID, r Request, o index.Options) ([]*Match, error) {
	among, err := r.candidates(view)
	if err != nil {
		return nil, err
	}
	meaning, err := s.Meaning.OfWine(ctx, view, wine, r.Meaning)
	if err != nil {
		return nil, err
	}
	ranked := among.Similar(wine, r.Skip+r.First, o, meaning)
	return loadMatches(ctx, view, among, ranked[min(r.Skip, len(ranked)):])
}

// Recommend finds wines that match a filter, like the liked ones and unlike the disliked.
func Recommend(ctx context.Context, view *mirror.View, liked, disliked []kg.ID, filter *kg.WineFilter, size int, o index.Options) ([]*Match, error) {
	among, err := Request{Filter: filter, First: size}.candidates(view)
	if err != nil {
		return nil, err
	}
	ranked, err := among.Recommend(liked, disliked, size, o)
	if err != nil {
		return nil, err
	}
	matches, err := loadMatches(ctx, view, among, ranked)
	for _, match := range matches {
		match.NamesLike = true
	}
	return matches, err
}

func (r Request) candidates(view *mirror.View) (*index.Selection, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	return r.selectBy(view, r.Filter)
}

// loadMatches loads the wines of a ranking, and leaves out those that have vanished.
func loadMatches(ctx context.Context, view *mirror.View, among *index.Selection, ranked []index.Likeness) ([]*Match, error) {
	ids := make([]kg.ID, len(ranked))
	for i, likeness := range ranked {
		ids[i] = likeness.ID
	}
	wines, err := view.Loaders.Wines.LoadAll(ctx, ids)
	if err != nil {
		return nil, err
	}
	offers, err := OffersOf(ctx, view, among, wines)
	return withWines(ranked, wines, func(l index.Likeness) kg.ID { return l.ID }, func(l index.Likeness, wine *kg.Wine) *Match {
		return &Match{Score: l.Score, Wine: wine, Offer: offers[wine.ID], Shared: l.Shared, LikeID: l.Like}
	}), err
}

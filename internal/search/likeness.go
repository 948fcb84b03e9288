package search

import (
	"context"
	"fmt"
	"strings"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// Match is a wine that resembles another.
type Match struct {
	Score float64
	Wine  *kg.Wine
	// Shared are the descriptors in common, the most telling first.
	Shared []*kg.Term
	// LikeID is the wine that it resembles.
	LikeID kg.ID
}

// Similar finds the wines that match a filter and are most like one wine.
func Similar(ctx context.Context, view *mirror.View, wine kg.ID, filter *kg.WineFilter, size int) ([]*Match, error) {
	among, err := candidates(view, filter, size)
	if err != nil {
		return nil, err
	}
	return Matches(ctx, view, among.Similar(wine, size))
}

// Recommend finds wines that match a filter, like the liked ones and unlike the disliked.
func Recommend(ctx context.Context, view *mirror.View, liked, disliked []kg.ID, filter *kg.WineFilter, size int) ([]*Match, error) {
	among, err := candidates(view, filter, size)
	if err != nil {
		return nil, err
	}
	ranked, err := among.Recommend(liked, disliked, size)
	if err != nil {
		return nil, err
	}
	return Matches(ctx, view, ranked)
}

func candidates(view *mirror.View, filter *kg.WineFilter, size int) (*index.Selection, error) {
	if err := kg.CheckPageSize("first", size); err != nil {
		return nil, err
	}
	return view.Wines(filter)
}

// Matches loads the wines of a ranking, and leaves out those that have vanished.
func Matches(ctx context.Context, view *mirror.View, ranked []index.Likeness) ([]*Match, error) {
	ids := make([]kg.ID, len(ranked))
	for i, likeness := range ranked {
		ids[i] = likeness.ID
	}
	wines, err := view.Loaders.Wines.LoadAll(ctx, ids)
	return WithWines(ranked, wines, func(l index.Likeness) kg.ID { return l.ID }, func(l index.Likeness, wine *kg.Wine) *Match {
		return &Match{Score: l.Score, Wine: wine, Shared: l.Shared, LikeID: l.Like}
	}), err
}

// Explain says in a sentence what the match has in common with the wine that it resembles.
func (m *Match) Explain(ctx context.Context, view *mirror.View) (string, error) {
	const mostNamed = 4
	names := make([]string, min(len(m.Shared), mostNamed))
	for i := range names {
		names[i] = m.Shared[i].Name
	}
	like, err := view.Loaders.Wines.Load(ctx, m.LikeID)
	if err != nil || like == nil {
		return "Shares " + listInWords(names) + ".", err
	}
	return fmt.Sprintf("Shares %s with %s.", listInWords(names), like.Title), nil
}

func listInWords(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

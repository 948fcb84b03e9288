package mcptools

import (
	"cmp"
	"context"
	"strings"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

type searchInput struct {
	Text    string   `json:"text,omitempty"`
	Filter  filter   `json:"filter,omitzero"`
	SortBy  wineSort `json:"sortBy,omitempty" jsonschema:"by default the closest to the text, or else BEST"`
	Meaning weight   `json:"meaning,omitempty"`
	Limit   size     `json:"limit,omitempty"`
}

type wineSort string

var wineOrders = map[wineSort]kg.Order{
	"BEST":           {Field: kg.ByPoints, Direction: kg.Descending},
	"WORST":          {Field: kg.ByPoints, Direction: kg.Ascending},
	"BEST_VALUE":     {Field: kg.ByValue, Direction: kg.Descending},
	"CHEAPEST":       {Field: kg.ByPrice, Direction: kg.Ascending},
	"MOST_EXPENSIVE": {Field: kg.ByPrice, Direction: kg.Descending},
	"OLDEST":         {Field: kg.ByVintage, Direction: kg.Ascending},
	"NEWEST":         {Field: kg.ByVintage, Direction: kg.Descending},
}

type searchOutput struct {
	TotalCount int   `json:"totalCount"`
	Partial    bool  `json:"partial,omitempty" jsonschema:"no wine had every word, so these have the most"`
	Hits       []hit `json:"hits"`
}

func (t *Tools) search(ctx context.Context, in searchInput) (out searchOutput, _ error) {
	view := t.Mirror.View()
	if strings.TrimSpace(in.Text) == "" {
		wines, err := in.Filter.selectWines(ctx, view)
		if err != nil {
			return out, err
		}
		return in.sorted(ctx, view, index.Found{Wines: wines})
	}
	among, err := in.Filter.wines(ctx, view)
	if err != nil {
		return out, err
	}
	result, err := t.Search.Search(ctx, view, in.Text, search.Request{Filter: among, First: in.Limit.orDefault(), Meaning: float64(in.Meaning)})
	if err != nil {
		return out, err
	}
	if in.SortBy != "" {
		return in.sorted(ctx, view, result.Found)
	}
	hits, err := result.Quote(ctx, view)
	return searchOutput{result.Wines.Count(), result.Partial, quotedHits(ctx, view, hits)}, err
}

func (in searchInput) sorted(ctx context.Context, view *mirror.View, found index.Found) (searchOutput, error) {
	out := searchOutput{found.Wines.Count(), found.Partial, []hit{}}
	order := wineOrders[cmp.Or(in.SortBy, "BEST")]
	page, err := found.Wines.Page(&order, kg.Window{First: new(in.Limit.orDefault())})
	if err != nil {
		return out, err
	}
	wines, err := view.Loaders.Wines.LoadAll(ctx, page.IDs)
	if err != nil {
		return out, err
	}
	offers, err := search.OffersOf(ctx, view, found.Wines, wines)
	for _, wine := range wines {
		out.Hits = append(out.Hits, hitOf(ctx, view, wine, offers[wine.ID]))
	}
	return out, err
}

type namesInput struct {
	Name  string `json:"name"`
	Limit size   `json:"limit,omitempty"`
}

type namesOutput struct {
	Matches []nameMatch `json:"matches"`
}

type nameMatch struct {
	ID        kg.ID   `json:"id" jsonschema:"may stand for the name in a filter"`
	Kind      kg.Kind `json:"kind"`
	Label     string  `json:"label"`
	Wines     int     `json:"wines"`
	Exact     bool    `json:"exact,omitempty"`
	Ambiguous bool    `json:"ambiguous,omitempty" jsonschema:"several things have just this name"`
}

func (t *Tools) names(ctx context.Context, in namesInput) (namesOutput, error) {
	suggestions, err := search.Suggest(ctx, t.Mirror.View(), in.Name, nil, stockOf(ctx), in.Limit.orDefault())
	out := namesOutput{[]nameMatch{}}
	for _, s := range suggestions {
		id := s.Node.NodeID()
		out.Matches = append(out.Matches, nameMatch{id, id.Kind(), s.Label, s.WineCount, s.Exact, s.Ambiguous})
	}
	return out, err
}

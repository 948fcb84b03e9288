package mcptools

import (
	"cmp"
	"context"
	"math"

	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
)

func dimensions() []kg.Dimension {
	return []kg.Dimension{
		kg.PerCountry, kg.PerRegion, kg.PerWinery, kg.PerVariety, kg.PerStyle, kg.PerVintage, kg.PerPriceBand,
		kg.PerPointsBand, kg.PerTaster, kg.PerPublication, kg.PerReviewYear, kg.PerDescriptor, kg.PerCategory, kg.PerFood,
		kg.Dimension(kg.Sweetness), kg.Dimension(kg.Body), kg.Dimension(kg.Tannin), kg.Dimension(kg.Acidity), kg.Dimension(kg.Oak),
	}
}

type statsSort search.StatsField

type statsInput struct {
	Filter     filter       `json:"filter,omitzero" jsonschema:"selects wines, all of whose reviews count; with tasters, only theirs"`
	GroupBy    kg.Dimension `json:"groupBy,omitempty"`
	ThenBy     kg.Dimension `json:"thenBy,omitempty" jsonschema:"splits each group again, as VINTAGE does for a vintage chart"`
	SortBy     statsSort    `json:"sortBy,omitempty" jsonschema:"COUNT by default; the highest first"`
	Ascending  bool         `json:"ascending,omitempty"`
	MinReviews int          `json:"minReviews,omitempty" jsonschema:"leaves out smaller groups; set it when ranking by points or price"`
	Limit      size         `json:"limit,omitempty"`
}

type figures struct {
	Name         string   `json:"name,omitempty"`
	Reviews      int      `json:"reviews"`
	MeanPoints   *float64 `json:"meanPoints,omitempty"`
	MedianPoints *float64 `json:"medianPoints,omitempty"`
	MedianPrice  *float64 `json:"medianPrice,omitempty"`
	MeanPrice    *float64 `json:"meanPrice,omitempty"`
}

func figuresOf(s *search.Stats) figures {
	return figures{s.Name, s.Count(), rounded(s.MeanPoints()), s.MedianPoints(), rounded(s.MedianPrice()), rounded(s.MeanPrice())}
}

func rounded(figure *float64) *float64 {
	if figure == nil {
		return nil
	}
	return new(math.Round(*figure*100) / 100)
}

type group struct {
	figures
	Groups []figures `json:"groups,omitempty"`
}

type statsOutput struct {
	Wines      int      `json:"wines" jsonschema:"those that match, with or without reviews"`
	All        figures  `json:"all"`
	Typical    []string `json:"typicalDescriptors,omitempty" jsonschema:"those that these reviews mention more often than reviews do in general"`
	Groups     []group  `json:"groups,omitempty"`
	MoreGroups bool     `json:"moreGroups,omitempty"`
}

func (t *Tools) stats(ctx context.Context, in statsInput) (out statsOutput, _ error) {
	view := t.Mirror.View()
	wines, err := in.Filter.selectWines(ctx, view)
	if err != nil {
		return out, err
	}
	reviews, err := wines.Reviews().FilterReviews(&kg.ReviewFilter{Taster: in.Filter.names("tasters")})
	if err != nil {
		return out, err
	}
	typical := reviews.Typical(nil)
	for _, found := range typical[:min(len(typical), defaultSize)] {
		out.Typical = append(out.Typical, found.Descriptor.Name)
	}
	all := search.StatsOfWines(wines)
	all.Reviews = reviews
	if out.Wines, out.All = wines.Count(), figuresOf(all); in.GroupBy == "" {
		return out, nil
	}
	order := search.StatsOrder{Field: search.StatsField(cmp.Or(in.SortBy, "COUNT")), Direction: kg.Descending}
	if in.Ascending {
		order.Direction = kg.Ascending
	}
	limit := in.Limit.orDefault()
	groups, err := search.GroupStats(reviews, kg.Grouping{By: in.GroupBy}, &order, limit+1, max(in.MinReviews, 1))
	if err != nil {
		return out, err
	}
	out.MoreGroups = len(groups) > limit
	for _, stats := range groups[:min(len(groups), limit)] {
		shown := group{figures: figuresOf(stats)}
		if in.ThenBy != "" {
			parts, err := search.GroupStats(stats.Reviews, kg.Grouping{By: in.ThenBy}, &order, limit+1, max(in.MinReviews, 1))
			if err != nil {
				return out, err
			}
			for _, part := range parts[:min(len(parts), limit)] {
				shown.Groups = append(shown.Groups, figuresOf(part))
			}
			out.MoreGroups = out.MoreGroups || len(parts) > limit
		}
		out.Groups = append(out.Groups, shown)
	}
	return out, nil
}

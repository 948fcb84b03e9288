package mcptools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
)

// Bounds on one result, which keep it to a few thousand tokens.
const (
	citedReviews = 3
	maxNoteRunes = 2000
)

type card struct {
	ID        kg.ID    `json:"id"`
	Title     string   `json:"title"`
	Vintage   *int     `json:"vintage,omitempty"`
	Points    *float64 `json:"points,omitempty"`
	Price     *float64 `json:"price,omitempty"`
	Winery    string   `json:"winery,omitempty"`
	Varieties []string `json:"varieties,omitempty"`
	Region    string   `json:"region,omitempty"`
	Style     kg.Style `json:"style,omitempty"`
	Origins   []string `json:"origins,omitempty" jsonschema:"the facts that no source stated, and how they are known"`
}

func cardOf(wine *kg.Wine, find kg.TermLookup) card {
	return card{
		ID: wine.ID, Title: wine.Title, Vintage: wine.Vintage, Points: wine.Points, Price: wine.Price, Style: wine.Style, Origins: wine.Origins,
		Winery: find.Name(wine.WineryID), Varieties: namesOf(wine.VarietyIDs, find),
		Region: strings.Join(namesOf(kg.IDsOf(find.Path(wine.RegionID)), find), " > "),
	}
}

func namesOf(ids []kg.ID, find kg.TermLookup) (names []string) {
	for _, id := range ids {
		if name := find.Name(id); name != "" {
			names = append(names, name)
		}
	}
	return names
}

type hit struct {
	Wine      card     `json:"wine"`
	Quote     string   `json:"quote,omitempty" jsonschema:"from the first of reviewIds"`
	Shared    []string `json:"shared,omitempty" jsonschema:"descriptors in common, the most telling first"`
	ReviewIDs []kg.ID  `json:"reviewIds" jsonschema:"reviews to cite"`
}

// hitOf cites the quoted review if there is one, and otherwise some of the wine's.
func hitOf(ctx context.Context, view *mirror.View, wine *kg.Wine, quoted *kg.Review, quote string) hit {
	h := hit{Wine: cardOf(wine, view.Lookup(ctx))}
	if quoted != nil {
		h.Quote, h.ReviewIDs = quote, []kg.ID{quoted.ID}
		return h
	}
	ids := view.Linked(wine.ID, kg.KindReview).IDs()
	slices.Sort(ids)
	h.ReviewIDs = ids[:min(len(ids), citedReviews)]
	return h
}

func quotedHits(ctx context.Context, view *mirror.View, found []*search.Hit) []hit {
	hits := make([]hit, len(found))
	for i, h := range found {
		hits[i] = hitOf(ctx, view, h.Wine, h.Review, h.Snippet)
	}
	return hits
}

type similarInput struct {
	WineID  kg.ID  `json:"wineId"`
	Filter  filter `json:"filter,omitzero"`
	Meaning weight `json:"meaning,omitempty"`
	Limit   size   `json:"limit,omitempty"`
}

type similarOutput struct {
	Like card  `json:"like"`
	Hits []hit `json:"hits"`
}

func (t *Tools) similar(ctx context.Context, in similarInput) (out similarOutput, _ error) {
	view := t.Mirror.View()
	wine, err := loadWine(ctx, view, in.WineID)
	if err != nil {
		return out, err
	}
	among, err := in.Filter.wines(view)
	if err != nil {
		return out, err
	}
	matches, err := t.Search.Similar(ctx, view, wine.ID, search.Request{Filter: among, First: in.Limit.orDefault(), Meaning: float64(in.Meaning)})
	out = similarOutput{cardOf(wine, view.Lookup(ctx)), []hit{}}
	for _, match := range matches {
		h := hitOf(ctx, view, match.Wine, nil, "")
		h.Shared = namesOf(kg.IDsOf(match.Shared), view.Term)
		out.Hits = append(out.Hits, h)
	}
	return out, err
}

// loadWine also takes the ID of one of the wine's reviews, which is what a citation holds.
func loadWine(ctx context.Context, view *mirror.View, id kg.ID) (*kg.Wine, error) {
	if id = view.Current(id); view.KindOf(id) == kg.KindReview {
		review, err := view.Loaders.Reviews.Load(ctx, id)
		if err != nil {
			return nil, err
		}
		if review != nil {
			id = review.WineID
		}
	}
	if view.KindOf(id) == kg.KindWine {
		if wine, err := view.Loaders.Wines.Load(ctx, id); wine != nil || err != nil {
			return wine, err
		}
	}
	return nil, kg.Errorf(kg.NotFound, "there is no wine with the ID %.80q; search_wines finds a wine's ID by its name", id)
}

type wineInput struct {
	WineID kg.ID `json:"wineId" jsonschema:"the ID of a wine, or of one of its reviews"`
	Limit  size  `json:"limit,omitempty" jsonschema:"of reviews"`
}

type wineOutput struct {
	Wine        card     `json:"wine"`
	ReviewCount int      `json:"reviewCount"`
	Reviews     []review `json:"reviews"`
}

type review struct {
	ID          kg.ID    `json:"reviewId"`
	Text        string   `json:"text"`
	Points      *int     `json:"points,omitempty"`
	Price       *float64 `json:"price,omitempty"`
	Date        string   `json:"date,omitempty"`
	Taster      string   `json:"taster,omitempty"`
	Publication string   `json:"publication,omitempty"`
	URL         string   `json:"url,omitempty"`
	Reading     reading  `json:"reading"`
}

func (t *Tools) wine(ctx context.Context, in wineInput) (out wineOutput, _ error) {
	view := t.Mirror.View()
	wine, err := loadWine(ctx, view, in.WineID)
	if err != nil {
		return out, err
	}
	ids, find := view.Linked(wine.ID, kg.KindReview).IDs(), view.Lookup(ctx)
	slices.Sort(ids)
	if i := slices.Index(ids, in.WineID); i > 0 {
		ids[0], ids[i] = ids[i], ids[0]
	}
	reviews, err := view.Loaders.Reviews.LoadAll(ctx, ids[:min(len(ids), in.Limit.orDefault())])
	out = wineOutput{cardOf(wine, find), len(ids), []review{}}
	for _, r := range reviews {
		shown := review{
			ID: r.ID, Text: fmt.Sprintf("%.*s", maxNoteRunes, r.Text), Points: r.Points, Price: r.Price, URL: r.URL,
			Taster: find.Name(r.TasterID), Publication: find.Name(r.PublicationID),
			Reading: reading{
				Descriptors: namesOf(r.MentionIDs, find), Lacks: namesOf(r.LackIDs, find), Foods: namesOf(r.FoodIDs, find),
				Reading: r.Reading, Predictions: predictionsOf(view, view.PromotedAmong(r.StoredPredictions)),
			},
		}
		if len(shown.Text) < len(r.Text) {
			shown.Text += "…"
		}
		if r.Date != nil {
			shown.Date = r.Date.String()
		}
		out.Reviews = append(out.Reviews, shown)
	}
	return out, err
}

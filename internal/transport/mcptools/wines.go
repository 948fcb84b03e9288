package mcptools

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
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

// cardOf takes the price of the offer, if there is one. A shop's tools show no other, which may be a rival's.
func cardOf(ctx context.Context, view *mirror.View, wine *kg.Wine, priced *kg.Offer) card {
	find, price := view.Lookup(ctx), wine.Price
	if priced != nil {
		price = cmp.Or(priced.ConvertedPrice, priced.Price)
	} else if stockOf(ctx) != nil {
		price = nil
	}
	return card{
		ID: wine.ID, Title: wine.Title, Vintage: wine.Vintage, Points: wine.Points, Price: price, Style: wine.Style, Origins: wine.Origins,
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
	Wine        card     `json:"wine"`
	Taste       kg.Taste `json:"taste,omitzero" jsonschema:"scales from 0 to 1"`
	Offer       *offer   `json:"offer,omitempty" jsonschema:"the cheapest that matches"`
	Quote       string   `json:"quote,omitempty" jsonschema:"from the first of reviewIds"`
	SellerQuote string   `json:"sellerQuote,omitempty" jsonschema:"from a shop's description, which is no review"`
	Reason      string   `json:"reason,omitempty"`
	Shared      []string `json:"shared,omitempty" jsonschema:"flavours in common, the most telling first"`
	ReviewIDs   []kg.ID  `json:"reviewIds" jsonschema:"reviews to cite"`
}

// hitOf cites some of the wine's reviews. Matched may be nil.
func hitOf(ctx context.Context, view *mirror.View, wine *kg.Wine, matched *kg.Offer) hit {
	h := hit{Wine: cardOf(ctx, view, wine, matched), Taste: wine.Taste}
	if matched != nil {
		h.Offer = new(offerOf(matched, view.Lookup(ctx)))
	}
	ids := view.Linked(wine.ID, kg.KindReview).IDs()
	slices.Sort(ids)
	h.ReviewIDs = ids[:min(len(ids), citedReviews)]
	return h
}

func quotedHits(ctx context.Context, view *mirror.View, found []*search.Hit) []hit {
	hits := make([]hit, len(found))
	for i, h := range found {
		hits[i] = hitOf(ctx, view, h.Wine, h.Offer)
		hits[i].Reason = h.Resemblance
		if h.Review != nil {
			hits[i].Quote, hits[i].ReviewIDs = h.Snippet, []kg.ID{h.Review.ID}
		} else if h.QuotesSeller {
			hits[i].SellerQuote = h.Snippet
		}
	}
	return hits
}

type similarInput struct {
	WineID  kg.ID  `json:"wineId"`
	Filter  filter `json:"filter,omitzero"`
	Meaning weight `json:"meaning,omitempty"`
	Limit   size   `json:"limit,omitempty"`

	AnyStyle       bool `json:"anyStyle,omitempty" jsonschema:"also other styles than the wine's"`
	OtherVintages  bool `json:"otherVintages,omitempty" jsonschema:"also the wine's other vintages"`
	RepeatWineries bool `json:"repeatWineries,omitempty" jsonschema:"do not vary the wineries"`
	OtherGrapes    bool `json:"otherGrapes,omitempty" jsonschema:"favour other grapes, for a change"`
	OtherPlaces    bool `json:"otherPlaces,omitempty" jsonschema:"favour other places, for a change"`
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
	among, err := in.Filter.wines(ctx, view)
	if err != nil {
		return out, err
	}
	// A wine that the seller lacks may still be the one to resemble.
	own, err := stocked(ctx, view, wine.ID)
	if err != nil {
		return out, err
	}
	matches, err := t.Search.Similar(ctx, view, wine.ID, search.Request{Filter: among, First: in.Limit.orDefault(), Meaning: float64(in.Meaning)}, index.Options{
		AnyStyle: in.AnyStyle, OtherVintages: in.OtherVintages, RepeatWineries: in.RepeatWineries, OtherGrapes: in.OtherGrapes, OtherPlaces: in.OtherPlaces,
	})
	out = similarOutput{cardOf(ctx, view, wine, own), []hit{}}
	for _, match := range matches {
		h := hitOf(ctx, view, match.Wine, match.Offer)
		h.Shared = namesOf(kg.IDsOf(match.Shared), view.Term)
		if h.Reason, err = match.Explain(ctx, view); err != nil {
			return out, err
		}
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
	Limit  size  `json:"limit,omitempty" jsonschema:"of reviews, and of offers"`
}

type wineOutput struct {
	Wine        card             `json:"wine"`
	Taste       profile          `json:"taste" jsonschema:"scales from 0 to 1"`
	Consensus   *index.Consensus `json:"consensus,omitempty" jsonschema:"its points on the average critic's scale, with a 90% interval"`
	Descriptors []string         `json:"descriptors,omitempty" jsonschema:"of all its reviews and offers"`
	Offers      []offer          `json:"offers,omitempty" jsonschema:"the cheapest first"`
	ReviewCount int              `json:"reviewCount"`
	Reviews     []review         `json:"reviews"`
}

type profile struct {
	kg.Taste
	Flavours []string `json:"flavours,omitempty"`
	Origins  []string `json:"origins,omitempty" jsonschema:"the scales that are not just typical of such a wine, and how they are known"`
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
	offers, err := cheapestOffers(ctx, view, wine.ID, in.Limit.orDefault())
	if err != nil {
		return out, err
	}
	var priced *kg.Offer
	if stockOf(ctx) != nil {
		if len(offers) == 0 {
			return out, kg.Errorf(kg.NotFound, "the shop does not have that wine in stock; similar_wines finds others like it")
		}
		priced = offers[0]
	}
	ids, find := view.Linked(wine.ID, kg.KindReview).IDs(), view.Lookup(ctx)
	slices.Sort(ids)
	if i := slices.Index(ids, in.WineID); i > 0 {
		ids[0], ids[i] = ids[i], ids[0]
	}
	reviews, err := view.Loaders.Reviews.LoadAll(ctx, ids[:min(len(ids), in.Limit.orDefault())])
	out = wineOutput{
		Wine: cardOf(ctx, view, wine, priced), Descriptors: namesOf(kg.IDsOf(view.Mentioned(wine.ID)), find), ReviewCount: len(ids), Reviews: []review{},
		Taste: profile{wine.Taste, namesOf(kg.IDsOf(view.Flavours(wine)), find), wine.TasteOrigins}, Consensus: view.Consensus(wine.ID),
	}
	for _, o := range offers {
		shown := offerOf(o, find)
		shown.Description = shortened(o.Description)
		out.Offers = append(out.Offers, shown)
	}
	for _, r := range reviews {
		shown := review{
			ID: r.ID, Text: shortened(r.Text), Points: r.Points, Price: r.Price, URL: r.URL,
			Taster: find.Name(r.TasterID), Publication: find.Name(r.PublicationID),
			Reading: reading{
				Descriptors: namesOf(r.MentionIDs, find), Lacks: namesOf(r.LackIDs, find), Foods: namesOf(r.FoodIDs, find),
				Reading: r.Reading, Predictions: predictionsOf(view, view.PromotedAmong(r.StoredPredictions)),
			},
		}
		if r.Date != nil {
			shown.Date = r.Date.String()
		}
		out.Reviews = append(out.Reviews, shown)
	}
	return out, err
}

func shortened(text string) string {
	if cut := fmt.Sprintf("%.*s", maxNoteRunes, text); len(cut) < len(text) {
		return cut + "…"
	}
	return text
}

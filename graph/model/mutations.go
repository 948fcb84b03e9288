package model

import (
	"reflect"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
)

// WineInput names a wine, or describes one.
type WineInput struct {
	ID *kg.ID
	kg.WineFacts
	Winery, Country, SKU string
	Varieties, Regions   []string
}

// ReviewInput tells a field that was left out from one that is null.
type ReviewInput struct {
	Wine                           *WineInput
	Text, Taster, Publication, URL graphql.Omittable[*string]
	Points                         graphql.Omittable[*int]
	Price                          graphql.Omittable[*float64]
	Date                           graphql.Omittable[*kg.Date]
	Flawed                         graphql.Omittable[*bool]
}

// Check refuses a wine that is both named and described.
func (in *ReviewInput) Check() error {
	if w := in.Wine; w != nil && w.ID != nil && !reflect.DeepEqual(*w, WineInput{ID: w.ID}) {
		return kg.InvalidField("wine.id", "give the wine's id alone, or describe it without one")
	}
	return nil
}

// ApplyTo sets the fields that were given.
func (in *ReviewInput) ApplyTo(draft *catalog.Draft) {
	for field, given := range map[*string]graphql.Omittable[*string]{
		&draft.Text: in.Text, &draft.Taster: in.Taster, &draft.Publication: in.Publication, &draft.URL: in.URL,
	} {
		if value, set := given.ValueOK(); set {
			*field = orZero(value)
		}
	}
	if in.Taster.IsSet() {
		draft.TasterHandle = ""
	}
	if points, set := in.Points.ValueOK(); set {
		draft.Points, draft.PointsLow, draft.PointsHigh = points, nil, nil
	}
	if price, set := in.Price.ValueOK(); set {
		draft.Price, draft.ListPrice, draft.Currency = price, nil, ""
	}
	if date, set := in.Date.ValueOK(); set {
		draft.Date = date
	}
	if flawed, set := in.Flawed.ValueOK(); set {
		draft.Flawed = orZero(flawed)
	}
	if in.Wine != nil {
		in.Wine.applyTo(draft)
	}
}

// Draft is the wine with no review.
func (w *WineInput) Draft() (draft catalog.Draft) {
	w.applyTo(&draft)
	return draft
}

func (w *WineInput) applyTo(draft *catalog.Draft) {
	draft.WineID, draft.WineFacts = orZero(w.ID), w.WineFacts
	draft.Winery, draft.Varieties, draft.SKUs = w.Winery, w.Varieties, []string{w.SKU}
	draft.Origin = kg.PathOf(w.Country, w.Regions)
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		return *pointer
	}
	return value
}

// AddReviewInput is a new review.
type AddReviewInput = ReviewInput

// UpdateReviewInput changes a review.
type UpdateReviewInput struct {
	ID kg.ID
	ReviewInput
}

// AddReviewPayload is the review that was added, or that the input repeats.
type AddReviewPayload struct {
	Review *kg.Review
	Added  bool
}

// UpdateReviewPayload is the review as it is now.
type UpdateReviewPayload struct{ Review *kg.Review }

// DeleteReviewPayload names the review that is gone.
type DeleteReviewPayload struct{ ID kg.ID }

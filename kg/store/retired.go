package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

const kindRetired kg.Kind = "Retired"

// retiredShape is what it takes to know a review again, which is not its text.
var retiredShape = newShape(kindRetired, []property[kg.Review]{
	textProperty("review", func(r *kg.Review) *kg.ID { return &r.ID }),
	textProperty("fingerprint", func(r *kg.Review) *string { return &r.Fingerprint }),
	intProperty("points", func(r *kg.Review) **int { return &r.Points }),
	floatProperty("score", func(r *kg.Review) **float64 { return &r.Score }),
	floatProperty("scale", func(r *kg.Review) **float64 { return &r.Scale }),
	dateProperty("date", func(r *kg.Review) **kg.Date { return &r.Date }),
	textProperty("wine", func(r *kg.Review) *kg.ID { return &r.WineID }),
	textProperty("taster", func(r *kg.Review) *kg.ID { return &r.TasterID }),
	textProperty("publication", func(r *kg.Review) *kg.ID { return &r.PublicationID }),
})

// Retire remembers reviews as they were before a deletion or an edit, so that importing
// their file again does not bring them back.
func (tx *Tx) Retire(ctx context.Context, reviews []*kg.Review) error {
	return retiredShape.write(ctx, tx, retiredShape.create, reviews)
}

// Retired reads what Retire kept of the reviews with these fingerprints.
func (r Reader) Retired(ctx context.Context, fingerprints []string) ([]*kg.Review, error) {
	// Most graphs have none, and the count is free where thousands of seeks are not.
	if count, err := r.Count(ctx, retiredShape.kind); err != nil || count == 0 {
		return nil, err
	}
	return collect(ctx, r, `UNWIND $fingerprints AS fingerprint `+seek(retiredShape.kind, "fingerprint", "fingerprint")+
		` RETURN `+retiredShape.projection, Params{"fingerprints": fingerprints}, retiredShape.decode)
}

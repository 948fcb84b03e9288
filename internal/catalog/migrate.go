package catalog

import (
	"context"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/kg/title"
)

// The prefixes of a checkpoint, in the order of the migration's passes.
const (
	statingPass  = "state "
	derivingPass = "derive "
)

// MigrateToFormat2 is a store.Migration's step. Format 1 kept a wine's facts on the wine alone. Each
// review now gets them as its statement, and then all wines are derived from those.
func (f *Facts) MigrateToFormat2(ctx context.Context, tx *store.Tx, checkpoint string) (string, error) {
	if within, isDeriving := strings.CutPrefix(checkpoint, derivingPass); isDeriving {
		next, err := f.step(ctx, tx, within)
		if next == "" {
			return "", err
		}
		return derivingPass + next, err
	}
	ids, err := tx.IDsAfter(ctx, kg.KindReview, kg.ID(strings.TrimPrefix(checkpoint, statingPass)), deriveBatch)
	if err != nil || len(ids) == 0 {
		return derivingPass, err
	}
	reviews, records, err := tx.Records(ctx, ids)
	if err != nil {
		return "", err
	}
	for i, review := range reviews {
		stateAsOfFormat1(review, &records[i])
	}
	return statingPass + string(ids[len(ids)-1]), store.SetFields(ctx, tx, reviews, "stated", "fingerprint")
}

func stateAsOfFormat1(review *kg.Review, record *kg.Record) {
	deriver := facts.BuiltIn()
	// Format 1 did not note that a vintage was read from the title.
	name := deriver.Titles.Parse(record.Title, title.Hints{Winery: record.Winery})
	if name.NonVintage && record.NonVintage || name.Vintage != nil && record.Vintage != nil && *name.Vintage == *record.Vintage {
		record.SetOrigin(kg.FieldVintage, kg.FromTitle)
	}
	review.Stated = new(record.Statement()).Encode()
	// A title that only now yields its vintage has another fingerprint.
	if record.Vintage == nil && name.Vintage != nil {
		deriver.Complete(record)
		review.Fingerprint = identity.Fingerprint(record)
	}
}

package catalog

import (
	"context"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/internal/catalog/curation"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/kg/title"
)

// MigrateToFormat2 is a store.Migration's step. Format 1 kept a wine's facts on the wine alone, and
// knew a wine only by its title. Each review now gets those facts as its statement, all wines are
// derived from the statements, and then the wineries and wines that are there twice are joined.
//
// A checkpoint is the number of a pass, and how far that has got.
func (f *Facts) MigrateToFormat2(ctx context.Context, tx *store.Tx, checkpoint string) (string, error) {
	passes := []func(context.Context, *store.Tx, string) (string, error){stateReviews, f.step, f.joinWineries, f.joinWines}
	number, within, _ := strings.Cut(checkpoint, " ")
	pass, _ := strconv.Atoi(number) // The first is empty.
	next, err := passes[pass](ctx, tx, within)
	if next == "" {
		pass++
	}
	if pass == len(passes) {
		return "", err
	}
	return strconv.Itoa(pass) + " " + next, err
}

func stateReviews(ctx context.Context, tx *store.Tx, after string) (string, error) {
	ids, err := tx.IDsAfter(ctx, kg.KindReview, kg.ID(after), deriveBatch)
	if err != nil || len(ids) == 0 {
		return "", err
	}
	reviews, records, err := tx.Records(ctx, ids)
	if err != nil {
		return "", err
	}
	for i, review := range reviews {
		stateAsOfFormat1(review, &records[i])
	}
	if err := tx.MarkHandwritten(ctx, ids); err != nil {
		return "", err
	}
	return string(ids[len(ids)-1]), store.SetFields(ctx, tx, reviews, "stated", "key", "fingerprint", "priceSuspect")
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
	review.Key = identity.TitleKey(record)
}

func (f *Facts) joinWineries(ctx context.Context, tx *store.Tx, _ string) (string, error) {
	merges, err := identity.SameWineries(ctx, tx, facts.BuiltIn())
	if err != nil {
		return "", err
	}
	return "", curation.Join(ctx, tx, f, merges)
}

func (f *Facts) joinWines(ctx context.Context, tx *store.Tx, after string) (string, error) {
	ids, last, err := tx.WinesSharingKeys(ctx, after, deriveBatch)
	if err != nil {
		return "", err
	}
	merges, err := identity.SameWines(ctx, tx, facts.BuiltIn(), ids)
	if err != nil {
		return "", err
	}
	wineries, err := identity.EmptiedWineries(ctx, tx, merges)
	if err != nil {
		return "", err
	}
	if err := curation.Join(ctx, tx, f, wineries); err != nil {
		return "", err
	}
	return last, curation.Join(ctx, tx, f, merges)
}

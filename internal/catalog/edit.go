package catalog

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

// Draft is a review as a client wants it.
type Draft struct {
	kg.Record
	// WineID, if set, is the wine. A record with no title then takes that wine's facts.
	WineID kg.ID
}

// Add adds a client's review. Like Update and Delete, it returns the version that has the write.
func (s *Service) Add(ctx context.Context, once *store.Idempotency, draft Draft) (outcome identity.Outcome, version int64, err error) {
	if once != nil {
		outcome, version, err = store.WriteOnce(ctx, s.Store, once, func(tx *store.Tx) (identity.Outcome, error) { return s.AddIn(ctx, tx, draft) })
	} else {
		own := &addition{draft: draft}
		version, err = store.WriteBatched(ctx, s.Store, own, func(tx *store.Tx, all []*addition) error { return s.addAll(ctx, tx, all) })
		if err == nil {
			outcome = own.outcome
		}
	}
	if err == nil && outcome.Status == identity.Added {
		err = s.OnClientReviews()
	}
	return outcome, version, err
}

type addition struct {
	draft   Draft
	outcome identity.Outcome
}

// AddIn adds a review within the caller's transaction, or merges it into the one that it repeats.
func (s *Service) AddIn(ctx context.Context, tx *store.Tx, draft Draft) (identity.Outcome, error) {
	own := &addition{draft: draft}
	err := s.addAll(ctx, tx, []*addition{own})
	return own.outcome, err
}

func (s *Service) addAll(ctx context.Context, tx *store.Tx, all []*addition) error {
	drafts := make([]Draft, len(all))
	for i, each := range all {
		drafts[i] = each.draft
	}
	entries, err := s.entriesOf(ctx, tx, drafts...)
	if err != nil {
		return err
	}
	planner, err := s.planner(ctx, tx.Reader, tx.Head.Epoch, "", entries)
	if err != nil {
		return err
	}
	for i, each := range all {
		planner.Add(&entries[i])
		each.outcome = planner.Outcomes[i]
	}
	return s.apply(ctx, tx, &planner.Plan)
}

// Update lets change edit a review as it stands, and then tags and scores it again.
func (s *Service) Update(ctx context.Context, once *store.Idempotency, id kg.ID, change func(*Draft)) (version int64, err error) {
	_, version, err = store.WriteOnce(ctx, s.Store, once, func(tx *store.Tx) (any, error) { return id, s.update(ctx, tx, id, change) })
	return version, err
}

func (s *Service) update(ctx context.Context, tx *store.Tx, id kg.ID, change func(*Draft)) error {
	before, records, err := tx.Records(ctx, []kg.ID{id})
	if err != nil || len(before) == 0 {
		return cmp.Or(err, noSuchReview(id))
	}
	draft := Draft{Record: records[0], WineID: before[0].WineID}
	change(&draft)
	entries, err := s.entriesOf(ctx, tx, draft)
	if err != nil {
		return err
	}
	entries[0].Replace(before[0])
	if err := s.rewrite(ctx, tx, entries, (*identity.Planner).Edit); err != nil {
		return err
	}
	return tx.Retire(ctx, before)
}

// Delete deletes a review. Importing its file again brings it back only on request.
func (s *Service) Delete(ctx context.Context, once *store.Idempotency, id kg.ID) (version int64, err error) {
	_, version, err = store.WriteOnce(ctx, s.Store, once, func(tx *store.Tx) (any, error) { return id, s.deleteReview(ctx, tx, id) })
	return version, err
}

func (s *Service) deleteReview(ctx context.Context, tx *store.Tx, id kg.ID) error {
	reviews, err := tx.Reviews(ctx, []kg.ID{id})
	if err != nil || len(reviews) == 0 {
		return cmp.Or(err, noSuchReview(id))
	}
	if err := tx.Retire(ctx, reviews); err != nil {
		return err
	}
	return s.deleteReviews(ctx, tx, reviews)
}

func noSuchReview(id kg.ID) error {
	return kg.Errorf(kg.NotFound, "there is no review with the ID %.80q", id)
}

func (s *Service) entriesOf(ctx context.Context, tx *store.Tx, drafts ...Draft) (_ []identity.Entry, err error) {
	records := make([]kg.Record, len(drafts))
	for i, draft := range drafts {
		if records[i], err = draft.resolve(ctx, tx.Reader); err != nil {
			return nil, err
		}
	}
	batch, err := s.prepare(ctx, tx.Head.Epoch, records)
	if err != nil {
		return nil, err
	}
	for i, draft := range drafts {
		batch.entries[i].WineID = draft.WineID
	}
	return batch.entries, nil
}

// nestUnderWine names a field as clients send it.
func nestUnderWine(err error) error {
	invalid, ok := errors.AsType[*kg.Error](err)
	if ok && slices.ContainsFunc(kg.WineSchema.RecordFields, func(f *kg.Field) bool { return f.ImportName == invalid.Field }) {
		return &kg.Error{Code: invalid.Code, Message: invalid.Message, Field: "wine." + invalid.Field}
	}
	return err
}

package tagging

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

// RetagJob is the type of the job that RunRetag does.
const RetagJob = "RETAG"

const retagBatch = 2000

var errTaggerChanged = errors.New("the tagger changed")

func (t *Tagger) version() string { return t.Wheel.Version() + "/" + t.Analysers.Version() }

// NeedsRetag reports whether some review may have been tagged with another wheel or analyser.
func (s *Service) NeedsRetag(ctx context.Context) (bool, error) {
	tagger, err := s.Current(ctx)
	if err != nil {
		return false, err
	}
	taggedWith, err := s.store.Setting(ctx, settingTaggedWith)
	if err != nil || taggedWith == tagger.version() {
		return false, err
	}
	if wines, err := s.store.Count(ctx, kg.KindWine); err != nil || wines > 0 || taggedWith != "" {
		return true, err
	}
	_, err = s.store.Write(ctx, func(tx *store.Tx) error {
		return tx.SetSettings(ctx, map[string]string{settingTaggedWith: tagger.version()})
	})
	return false, err
}

// RunRetag tags every review and offer again. It writes only what differs, so a second attempt catches up quickly.
func (s *Service) RunRetag(ctx context.Context, run *jobs.Run) (any, error) {
	for {
		changed, err := s.retag(ctx, run)
		if !errors.Is(err, errTaggerChanged) {
			return map[string]int{"changed": changed}, err
		}
	}
}

func (s *Service) retag(ctx context.Context, run *jobs.Run) (changed int, err error) {
	tagger, err := s.Current(ctx)
	if err != nil {
		return 0, err
	}
	total, err := s.store.Count(ctx, kg.KindReview)
	if err != nil {
		return 0, err
	}
	write := func(work func(*store.Tx) error) error {
		_, err := s.store.Write(ctx, func(tx *store.Tx) error {
			if current, err := s.At(ctx, tx.Head.Epoch); err != nil || current.version() != tagger.version() {
				return cmp.Or(err, errTaggerChanged)
			}
			return work(tx)
		})
		return err
	}
	// Until the end the graph is tagged with no one version, should the wheel be changed back meanwhile.
	if err := write(func(tx *store.Tx) error { return tx.SetSettings(ctx, map[string]string{settingTaggedWith: "several"}) }); err != nil {
		return 0, err
	}
	done := 0
	err = s.store.EachPage(ctx, kg.KindReview, retagBatch, func(ids []kg.ID) error {
		var inBatch int
		err := write(func(tx *store.Tx) (err error) {
			inBatch, err = s.retagReviews(ctx, tx, tagger, ids)
			return err
		})
		done, changed = done+len(ids), changed+inBatch
		run.Report(float64(done)/float64(max(total, 1)), "Tagging reviews")
		return err
	})
	if err != nil {
		return changed, err
	}
	err = s.store.EachPage(ctx, kg.KindOffer, retagBatch, func(ids []kg.ID) error {
		return write(func(tx *store.Tx) error { return s.retagOffers(ctx, tx, tagger, ids) })
	})
	if err != nil {
		return changed, err
	}
	return changed, write(func(tx *store.Tx) error { return finishRetag(ctx, tx, tagger) })
}

func (s *Service) retagReviews(ctx context.Context, tx *store.Tx, tagger *Tagger, ids []kg.ID) (changed int, err error) {
	reviews, records, err := tx.Records(ctx, ids)
	if err != nil {
		return 0, err
	}
	tags := make([]identity.Tags, len(records))
	for i := range records {
		tags[i] = tagger.Tag(&records[i])
	}
	plan, err := identity.Retag(ctx, tx, reviews, tags)
	if err != nil {
		return 0, err
	}
	return len(plan.Reviews.Updated), s.apply(ctx, tx, plan)
}

func (s *Service) retagOffers(ctx context.Context, tx *store.Tx, tagger *Tagger, ids []kg.ID) error {
	nodes, err := tx.Nodes(ctx, kg.KindOffer, ids)
	if err != nil {
		return err
	}
	var plan identity.Plan
	for _, offer := range kg.NodesAs[*kg.Offer](nodes) {
		if mentions, impression := tagger.Describe(offer.Description); !slices.Equal(mentions, offer.MentionIDs) || impression != offer.Impression {
			offer.MentionIDs, offer.Impression = mentions, impression
			plan.Offers.Updated, plan.Derive = append(plan.Offers.Updated, offer), append(plan.Derive, offer.WineID)
		}
	}
	return s.apply(ctx, tx, &plan)
}

func finishRetag(ctx context.Context, tx *store.Tx, tagger *Tagger) error {
	stored, err := wheelTermsIn(ctx, tx.Reader)
	if err != nil {
		return err
	}
	foods, err := tx.AllTerms(ctx, kg.KindFood)
	if err != nil {
		return err
	}
	onWheel := kg.ByNodeID(tagger.terms)
	others := slices.DeleteFunc(kg.IDsOf(append(stored, foods...)), func(id kg.ID) bool { return onWheel[id] != nil })
	if err := tx.Prune(ctx, others); err != nil {
		return err
	}
	return tx.SetSettings(ctx, map[string]string{settingTaggedWith: tagger.version()})
}

package curation

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

// maxMovedReviews bounds a merge, since its entry in the log lists the reviews that it moves.
const maxMovedReviews = 50_000

// Merge makes one node of several wines, wineries, tasters or publications. The one that is kept keeps its name.
func (s *Service) Merge(ctx context.Context, r Request, keep kg.ID, others []kg.ID) (Done, error) {
	return s.log(ctx, r, func(e editor) (*kg.Curation, error) {
		all, err := e.states(ctx, append([]kg.ID{keep}, others...), kg.KindWine, kg.KindWinery, kg.KindTaster, kg.KindPublication)
		if err != nil {
			return nil, err
		}
		kept, others := all[0], all[1:]
		if len(others) == 0 {
			return nil, kg.InvalidField("others", "name another %s than %s, or than one that was merged into it", noun(keep), named(kept))
		}
		moved := 0
		for _, other := range others {
			moved += len(other.ReviewIDs)
		}
		if moved > maxMovedReviews {
			return nil, kg.Errorf(kg.LimitExceeded, "a merge moves up to %d reviews; keep the %s that has the most", maxMovedReviews, noun(keep))
		}
		merged := mergedState(kept, others)
		if keep.Is(kg.KindWine) {
			if merged.Curated, err = e.prevailing(ctx, all); err != nil {
				return nil, err
			}
		}
		return mergeEntry(kept, others, merged.DiffersFromIDs...), e.merge(ctx, merged, others)
	})
}

func (e editor) merge(ctx context.Context, into identity.State, others []identity.State) error {
	merges := make([]identity.Merge, len(others))
	for i, other := range others {
		merges[i] = identity.Merge{From: other.ID, Into: into.ID}
	}
	plan, err := identity.Merged(ctx, e.tx, merges, into)
	if err != nil {
		return err
	}
	if err := e.Facts.Apply(ctx, e.tx, plan); err != nil {
		return err
	}
	return e.setDifferences(ctx, into)
}

func mergeEntry(kept identity.State, others []identity.State, more ...kg.ID) *kg.Curation {
	b := before{Node: kept, Others: others}
	if !kept.ID.Is(kg.KindWine) {
		b.ReviewCount, b.Node.ReviewIDs = len(kept.ReviewIDs), nil
	}
	return b.curation(kg.ActionMerge, fmt.Sprintf("Merged %s into the %s %s", named(others...), noun(kept.ID), named(kept)), more...)
}

// mergedState differs from all that any of the nodes differed from, and has all their names and countries.
func mergedState(s identity.State, others []identity.State) identity.State {
	countries := append([]kg.ID{s.CountryID}, s.OtherCountryIDs...)
	for _, other := range others {
		s.DiffersFromIDs = slices.Concat(s.DiffersFromIDs, other.DiffersFromIDs)
		s.Aliases, s.Handle = slices.Concat(s.Aliases, other.Names()), cmp.Or(s.Handle, other.Handle)
		s.CountryID, countries = cmp.Or(s.CountryID, other.CountryID), append(append(countries, other.CountryID), other.OtherCountryIDs...)
	}
	s.DiffersFromIDs = kg.Without(kg.Distinct(s.DiffersFromIDs), append(idsOf(others), s.ID)...)
	s.Aliases = kg.Without(kg.Distinct(s.Aliases), s.Name)
	if s.ID.Is(kg.KindWinery) {
		// Otherwise its fullest spelling would become its name.
		s.OriginalName, s.IsInferred = cmp.Or(s.OriginalName, s.Name), false
		s.OtherCountryIDs = kg.Without(kg.Distinct(countries), s.CountryID)
	}
	return s
}

// prevailing is what the first of some wines must have curated, to stay what it is when it takes in the others.
func (e editor) prevailing(ctx context.Context, wines []identity.State) (string, error) {
	deriver, err := e.deriver(ctx)
	if err != nil {
		return "", err
	}
	evidence, err := e.evidence(ctx, wines...)
	if err != nil {
		return "", err
	}
	return encode(deriver.Prevailing(evidence[0], evidence[1:])), nil
}

// evidence reads what is said of each wine. The first must be one that is derived.
func (e editor) evidence(ctx context.Context, wines ...identity.State) ([]facts.Evidence, error) {
	ids := idsOf(wines)
	reviewed, err := e.tx.Reviewed(ctx, ids)
	if err != nil {
		return nil, err
	}
	evidence := make([]facts.Evidence, len(ids))
	for _, r := range reviewed {
		evidence[slices.Index(ids, r.Wine.ID)] = r.Evidence
	}
	if len(evidence[0].Statements) == 0 {
		return nil, kg.Errorf(kg.Conflict, "%s has no review that was imported or added, so its facts cannot be worked out", named(wines[0]))
	}
	return evidence, nil
}

// ByMigration is who the merges of a migration are by.
const ByMigration = "migration"

// Join makes a migration's merges, and logs one curation for each node that is kept.
func Join(ctx context.Context, tx *store.Tx, derived Facts, merges []identity.Merge) error {
	if len(merges) == 0 {
		return nil
	}
	var kept, merged []kg.ID
	for _, m := range merges {
		kept, merged = append(kept, m.Into), append(merged, m.From)
	}
	kept = kg.Distinct(kept)
	states, err := identity.States(ctx, tx, slices.Concat(kept, merged))
	if err != nil {
		return err
	}
	others := map[kg.ID][]identity.State{}
	for _, m := range merges {
		others[m.Into] = append(others[m.Into], states[m.From])
	}
	curations := make([]*kg.Curation, len(kept))
	for i, id := range kept {
		curations[i] = mergeEntry(states[id], others[id])
		curations[i].By = ByMigration
	}
	plan, err := identity.Merged(ctx, tx, merges)
	if err != nil {
		return err
	}
	if err := derived.Apply(ctx, tx, plan); err != nil {
		return err
	}
	return tx.LogCurations(ctx, curations...)
}

// MarkDifferent notes that no two of some wines, or wineries, are one.
func (s *Service) MarkDifferent(ctx context.Context, r Request, ids []kg.ID) (Done, error) {
	return s.log(ctx, r, func(e editor) (*kg.Curation, error) {
		all, err := e.states(ctx, ids, kg.KindWine, kg.KindWinery)
		switch {
		case err != nil:
			return nil, err
		case len(ids) < 2:
			return nil, kg.InvalidField("ids", "name at least two wines or two wineries")
		case len(all) < len(ids):
			return nil, kg.InvalidField("ids", "two of the IDs lead to the same %s; if they were merged by mistake, split it", noun(ids[0]))
		}
		marked := slices.Clone(all)
		for i := range marked {
			marked[i].DiffersFromIDs, all[i].ReviewIDs = slices.Concat(all[i].DiffersFromIDs, idsOf(all)), nil
		}
		return before{Node: all[0], Others: all[1:]}.curation(kg.ActionMarkDifferent, fmt.Sprintf("Marked %s as different", named(all...))),
			e.setDifferences(ctx, marked...)
	})
}

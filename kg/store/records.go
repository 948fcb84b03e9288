package store

import (
	"context"
	"maps"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Records reads those of the reviews that exist, each beside the record that it stands for.
func (r Reader) Records(ctx context.Context, ids []kg.ID) ([]*kg.Review, []kg.Record, error) {
	reviews, err := r.Reviews(ctx, ids)
	if err != nil {
		return nil, nil, err
	}
	records, _, err := r.recordsOf(ctx, reviews)
	return reviews, records, err
}

// WineRecord is a record with only a wine's facts. It returns a kg.NotFound error if there is no such wine.
func (r Reader) WineRecord(ctx context.Context, id kg.ID) (kg.Record, error) {
	current, err := r.Current(ctx, id)
	if err != nil {
		return kg.Record{}, err
	}
	records, wines, err := r.recordsOf(ctx, []*kg.Review{{WineID: current[0]}})
	if err != nil {
		return kg.Record{}, err
	}
	if wines == 0 {
		return kg.Record{}, kg.Errorf(kg.NotFound, "there is no wine with the ID %.80q", id)
	}
	return records[0], nil
}

func (r Reader) recordsOf(ctx context.Context, reviews []*kg.Review) (records []kg.Record, winesFound int, err error) {
	wines, err := r.Wines(ctx, kg.WineIDsOf(reviews))
	if err != nil {
		return nil, 0, err
	}
	var termIDs []kg.ID
	for _, review := range reviews {
		termIDs = append(termIDs, review.TasterID, review.PublicationID)
	}
	for _, wine := range wines {
		termIDs = append(append(termIDs, wine.WineryID, wine.RegionID), wine.VarietyIDs...)
	}
	find, err := r.lookupOf(ctx, termIDs)
	if err != nil {
		return nil, 0, err
	}
	return kg.RecordsOf(reviews, wines, find), len(wines), nil
}

func (r Reader) lookupOf(ctx context.Context, ids []kg.ID) (kg.TermLookup, error) {
	terms, err := r.TermsWithAncestors(ctx, ids)
	byID := kg.ByNodeID(terms)
	return func(id kg.ID) *kg.Term { return byID[id] }, err
}

// TermsWithAncestors reads those of the terms that exist, and the regions on their paths.
func (r Reader) TermsWithAncestors(ctx context.Context, ids []kg.ID) ([]*kg.Term, error) {
	terms := map[kg.ID]*kg.Term{}
	for len(ids) > 0 {
		found, err := r.Terms(ctx, distinct(ids))
		if err != nil {
			return nil, err
		}
		for _, term := range found {
			terms[term.ID] = term
		}
		ids = nil
		for _, term := range found {
			if parent := term.Parent(kg.KindRegion); parent != "" && terms[parent] == nil {
				ids = append(ids, parent)
			}
		}
	}
	return slices.Collect(maps.Values(terms)), nil
}

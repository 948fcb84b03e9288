package curation

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

// UpdateDescriptors corrects what tagging finds in a review. Descriptors are given by name or by ID.
func (s *Service) UpdateDescriptors(ctx context.Context, r Request, id kg.ID, add, remove []string) (Done, error) {
	switch count := len(add) + len(remove); {
	case count == 0:
		return Done{}, kg.Errorf(kg.Invalid, "name a descriptor to add or to remove")
	case count > maxItems:
		return Done{}, kg.Errorf(kg.LimitExceeded, "one curation takes up to %d descriptors", maxItems)
	}
	return s.log(ctx, r, func(e editor) (*kg.Curation, error) {
		review, record, err := e.review(ctx, id)
		if err != nil {
			return nil, err
		}
		added, removed := review.AddedDescriptorIDs, review.RemovedDescriptorIDs
		var changes []string
		for i, name := range slices.Concat(add, remove) {
			isAdded := i < len(add)
			term, err := e.descriptor(ctx, name)
			switch {
			case err != nil:
				return nil, err
			case isAdded && slices.Contains(review.MentionIDs, term.ID):
				return nil, kg.InvalidField("add", "the review has the descriptor %q already", term.Name)
			case isAdded:
				added, removed = append(kg.Without(added, term.ID), term.ID), kg.Without(removed, term.ID)
				changes = append(changes, fmt.Sprintf("added %q", term.Name))
			case !slices.Contains(review.MentionIDs, term.ID) && !slices.Contains(review.LackIDs, term.ID):
				return nil, kg.InvalidField("remove", "the review does not have the descriptor %q", term.Name)
			default:
				added, removed = kg.Without(added, term.ID), append(kg.Without(removed, term.ID), term.ID)
				changes = append(changes, fmt.Sprintf("removed %q", term.Name))
			}
		}
		b := before{Node: identity.State{ID: id, Name: record.Title}, Added: review.AddedDescriptorIDs, Removed: review.RemovedDescriptorIDs}
		return b.curation(kg.ActionUpdateDescriptors, fmt.Sprintf("Corrected a review of %s: %s", named(b.Node), strings.Join(changes, ", "))),
			e.setCorrections(ctx, id, added, removed)
	})
}

func (e editor) review(ctx context.Context, id kg.ID) (*kg.Review, *kg.Record, error) {
	reviews, records, err := e.tx.Records(ctx, []kg.ID{id})
	if err != nil || len(reviews) == 0 {
		return nil, nil, cmp.Or(err, kg.Errorf(kg.NotFound, "there is no review with the ID %.80q", id))
	}
	return reviews[0], &records[0], nil
}

// descriptor finds one of the wheel, or one that a source has brought.
func (e editor) descriptor(ctx context.Context, name string) (*kg.Term, error) {
	tagger, err := e.Tagging.At(ctx, e.tx.Head.Epoch)
	if err != nil {
		return nil, err
	}
	if number, onWheel := tagger.Wheel.Lookup(name); onWheel {
		return tagger.Descriptor(number), nil
	}
	terms, err := e.tx.Terms(ctx, kg.OfKind([]kg.ID{kg.ID(name), identity.NewTerm(kg.KindDescriptor, name).ID}, kg.KindDescriptor))
	if err != nil || len(terms) == 0 {
		return nil, cmp.Or(err, kg.Errorf(kg.NotFound, "neither the wheel nor the graph has a descriptor %.80q", name))
	}
	return terms[0], nil
}

// setCorrections tags a review again, with these in place of those that it had.
func (e editor) setCorrections(ctx context.Context, id kg.ID, added, removed []kg.ID) error {
	review, record, err := e.review(ctx, id)
	if err != nil {
		return err
	}
	if terms, err := e.tx.Terms(ctx, added); err != nil || len(terms) < len(added) {
		return cmp.Or(err, kg.Errorf(kg.Conflict, "a descriptor that the review had is no longer on the wheel"))
	}
	tagger, err := e.Tagging.At(ctx, e.tx.Head.Epoch)
	if err != nil {
		return err
	}
	reviews := []*kg.Review{review}
	review.AddedDescriptorIDs, review.RemovedDescriptorIDs = added, removed
	plan, err := identity.Retag(ctx, e.tx, reviews, []identity.Tags{tagger.Tag(record)})
	if err != nil {
		return err
	}
	if err := e.Facts.Apply(ctx, e.tx, plan); err != nil {
		return err
	}
	return store.SetFields(ctx, e.tx, reviews, "addedDescriptors", "removedDescriptors")
}

package curation

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

// Undo takes a curation back, wholly or not at all. Those of one node are undone from the newest.
func (s *Service) Undo(ctx context.Context, r Request, id kg.ID) (Done, error) {
	return s.write(ctx, r, func(e editor) (*kg.Curation, error) {
		c, err := store.Get[kg.Curation](ctx, e.tx.Reader, kg.KindCuration, id)
		if err != nil {
			return nil, err
		}
		if c.UndoneAt != nil {
			return nil, kg.Errorf(kg.Conflict, "%s has been undone already", id)
		}
		if err := e.undo(ctx, c); kg.CodeOf(err) == kg.Conflict || kg.CodeOf(err) == kg.NotFound {
			return nil, kg.Errorf(kg.Conflict, "%s cannot be undone: %v", id, err)
		} else if err != nil {
			return nil, err
		}
		c.UndoneBy, c.UndoneAt = &r.By, new(time.Now().UTC())
		return c, e.tx.Update(ctx, c)
	})
}

func (e editor) undo(ctx context.Context, c *kg.Curation) error {
	log, err := e.tx.CurationsOf(ctx, c.NodeIDs)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(log, func(later *kg.Curation) bool { return later.Number > c.Number && later.UndoneAt == nil }); i >= 0 {
		return kg.Errorf(kg.Conflict, "first undo %s, which came later (%s)", log[i].ID, log[i].Summary)
	}
	b, err := beforeOf(c)
	if err != nil {
		return err
	}
	if c.Action == kg.ActionUpdateDescriptors {
		return e.setCorrections(ctx, b.Node.ID, b.Added, b.Removed)
	}
	now, err := e.asItIs(ctx, b.Node)
	if err != nil {
		return err
	}
	switch c.Action {
	case kg.ActionMerge:
		return e.undoMerge(ctx, b, now)
	case kg.ActionSplit:
		return e.undoSplit(ctx, b, now)
	case kg.ActionMarkDifferent:
		return e.setDifferences(ctx, append(b.Others, b.Node)...)
	case kg.ActionUpdateWine:
		now.Curated = b.Node.Curated
	case kg.ActionRenameTerm:
		now.Name, now.OriginalName, now.Aliases, now.IsInferred = b.Node.Name, b.Node.OriginalName, b.Node.Aliases, b.Node.IsInferred
		now.FormerIDs = kg.Without(now.FormerIDs, b.NameIDs...)
	default:
		return kg.Errorf(kg.Conflict, "this winegraph does not know the action %q", c.Action)
	}
	return e.restore(ctx, now)
}

func (e editor) asItIs(ctx context.Context, was identity.State) (identity.State, error) {
	states, err := identity.States(ctx, e.tx, []kg.ID{was.ID})
	now, found := states[was.ID]
	if err == nil && !found {
		err = kg.Errorf(kg.Conflict, "the %s %s is no longer in the graph", noun(was.ID), named(was))
	}
	return now, err
}

func (e editor) undoMerge(ctx context.Context, b before, now identity.State) (err error) {
	parts, staying := make([]identity.State, len(b.Others)), len(now.ReviewIDs)
	for i, other := range b.Others {
		if parts[i], err = e.asOfNow(ctx, other, b, now); err != nil {
			return err
		}
		staying -= len(parts[i].ReviewIDs)
	}
	if !now.ID.Is(kg.KindWine) && staying > b.ReviewCount {
		return kg.Errorf(kg.Conflict, "%s has gained reviews since, and it is not known under which name they came; first undo their import", named(now))
	}
	return e.separate(ctx, b.unmerged(now), parts...)
}

func (e editor) undoSplit(ctx context.Context, b before, now identity.State) error {
	part, err := e.asItIs(ctx, b.Others[0])
	if err != nil {
		return err
	}
	whole := b.Node
	whole.FormerIDs, whole.CountryID = now.FormerIDs, cmp.Or(now.CountryID, part.CountryID)
	return e.merge(ctx, whole, []identity.State{part})
}

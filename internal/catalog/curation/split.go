package curation

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
)

// Part is what a split takes out: some of a wine's reviews, or one spelling of a winery. If it is
// empty, the split's ID is a former one, and what had that ID is taken out.
type Part struct {
	ReviewIDs []kg.ID
	Spelling  string
}

// formerNode is one that was merged into another, with the log's account of that.
type formerNode struct {
	identity.State
	merge before
	// isLatest is set if it was merged alone, and nothing has been done to the whole since.
	isLatest bool
}

// Split makes a part of a wine or a winery a node of its own, with the ID that it had if it had one,
// and marks the two as different.
func (s *Service) Split(ctx context.Context, r Request, id kg.ID, wanted Part) (Done, error) {
	return s.log(ctx, r, func(e editor) (*kg.Curation, error) {
		whole, err := e.state(ctx, id, kg.KindWine, kg.KindWinery)
		if err != nil {
			return nil, err
		}
		part, err := e.partOf(ctx, whole, id, wanted)
		if err != nil {
			return nil, err
		}
		rest, err := remainder(whole, part)
		if err != nil {
			return nil, err
		}
		differing := slices.Concat(whole.DiffersFromIDs, part.DiffersFromIDs)
		part.DiffersFromIDs = append(slices.Clone(part.DiffersFromIDs), whole.ID)
		if err := e.separate(ctx, rest, part.State); err != nil {
			return nil, err
		}
		made, err := e.state(ctx, part.ID, id.Kind())
		if err != nil {
			return nil, err
		}
		c := before{Node: whole, Others: []identity.State{made}}.
			curation(kg.ActionSplit, fmt.Sprintf("Split %s off the %s %s", named(made), noun(id), named(whole)), kg.Distinct(differing)...)
		c.NodeIDs[0], c.NodeIDs[1] = made.ID, whole.ID
		return c, nil
	})
}

func (e editor) partOf(ctx context.Context, whole identity.State, id kg.ID, wanted Part) (formerNode, error) {
	formers, err := e.formerNodes(ctx, whole)
	switch isWine := id.Is(kg.KindWine); {
	case err != nil:
		return formerNode{}, err
	case isWine && wanted.Spelling != "":
		return formerNode{}, kg.InvalidField("spelling", "a wine is split by its reviews")
	case !isWine && len(wanted.ReviewIDs) > 0:
		return formerNode{}, kg.InvalidField("reviews", "a winery is split by a spelling")
	case len(wanted.ReviewIDs) > 0:
		return e.partWithReviews(ctx, whole, formers, kg.Distinct(slices.Clone(wanted.ReviewIDs)))
	case wanted.Spelling != "":
		return e.partWithSpelling(ctx, whole, formers, wanted.Spelling)
	}
	if i := slices.IndexFunc(formers, func(f formerNode) bool { return f.ID == id }); i >= 0 {
		return formers[i], nil
	}
	return formerNode{}, kg.Errorf(kg.Invalid, "say what to take out of %s: reviews of a wine, a spelling of a winery, or the ID of one that was merged into it", named(whole))
}

// formerNodes reads from the log those that are now part of a whole, the last to be merged first.
func (e editor) formerNodes(ctx context.Context, whole identity.State) (formers []formerNode, _ error) {
	log, err := e.tx.CurationsOf(ctx, append([]kg.ID{whole.ID}, whole.FormerIDs...))
	if err != nil {
		return nil, err
	}
	latest := slices.IndexFunc(log, func(c *kg.Curation) bool { return c.UndoneAt == nil })
	for i, c := range log {
		// To undo a split is to merge.
		if isUndone := c.UndoneAt != nil; (c.Action != kg.ActionMerge || isUndone) && (c.Action != kg.ActionSplit || !isUndone) {
			continue
		}
		b, err := beforeOf(c)
		if err != nil {
			return nil, err
		}
		for _, other := range b.Others {
			if !slices.Contains(whole.FormerIDs, other.ID) {
				continue
			}
			if other, err = e.asOfNow(ctx, other, b, whole); err != nil {
				return nil, err
			}
			formers = append(formers, formerNode{other, b, i == latest && len(b.Others) == 1 && b.Node.ID == whole.ID})
		}
	}
	return formers, nil
}

// asOfNow leaves a merged node those of its IDs and reviews that the whole still has. A wine also gets the
// reviews that have come since under a title that was its alone.
func (e editor) asOfNow(ctx context.Context, part identity.State, merge before, whole identity.State) (identity.State, error) {
	part.FormerIDs, part.ReviewIDs = common(part.FormerIDs, whole.FormerIDs), common(part.ReviewIDs, whole.ReviewIDs)
	if !part.ID.Is(kg.KindWine) {
		return part, nil
	}
	keys, err := e.tx.TitleKeys(ctx, whole.ReviewIDs)
	known := merge.Node.ReviewIDs
	for _, other := range merge.Others {
		known = slices.Concat(known, other.ReviewIDs)
	}
	isOwn, isAnothers := map[string]bool{}, map[string]bool{}
	for id, key := range keys {
		if slices.Contains(part.ReviewIDs, id) {
			isOwn[key] = true
		} else if slices.Contains(known, id) {
			isAnothers[key] = true
		}
	}
	for id, key := range keys {
		if !isAnothers[key] && (isOwn[key] || kg.MintID(kg.KindWine, key) == part.ID) {
			part.ReviewIDs = append(part.ReviewIDs, id)
		}
	}
	part.ReviewIDs = kg.Distinct(part.ReviewIDs)
	return part, err
}

// common lists those of some IDs that are also among others, which are sorted.
func common(ids, sorted []kg.ID) []kg.ID {
	return slices.DeleteFunc(slices.Clone(ids), func(id kg.ID) bool {
		_, found := slices.BinarySearch(sorted, id)
		return !found
	})
}

func (e editor) partWithReviews(ctx context.Context, whole identity.State, formers []formerNode, ids []kg.ID) (part formerNode, _ error) {
	if len(ids) > kg.MaxPageSize {
		return part, kg.Errorf(kg.LimitExceeded, "a split takes up to %d reviews", kg.MaxPageSize)
	}
	if strays := kg.Without(ids, whole.ReviewIDs...); len(strays) > 0 {
		return part, kg.InvalidField("reviews", "%.80q is no review or offer of %s", strays[0], named(whole))
	}
	for _, former := range formers {
		if len(former.ReviewIDs) > len(part.ReviewIDs) && len(kg.Without(former.ReviewIDs, ids...)) == 0 {
			part = former
		}
	}
	if part.ReviewIDs = ids; part.ID != "" {
		return part, nil
	}
	keys, err := e.tx.TitleKeys(ctx, ids[:1])
	if err != nil {
		return part, err
	}
	part.Name = whole.Name
	part.ID, err = identity.UnusedID(ctx, e.tx, kg.KindWine, keys[ids[0]])
	return part, err
}

func (e editor) partWithSpelling(ctx context.Context, whole identity.State, formers []formerNode, spelling string) (part formerNode, err error) {
	i := slices.IndexFunc(whole.Names(), func(name string) bool { return kg.Fold(name) == kg.Fold(spelling) })
	if i < 0 {
		return part, kg.InvalidField("spelling", "%.80q is not among the winery's spellings, %q", spelling, whole.Names())
	}
	if i := slices.IndexFunc(formers, func(f formerNode) bool { return kg.Fold(f.Name) == kg.Fold(spelling) }); i >= 0 {
		return formers[i], nil
	}
	part.Name, part.CountryID = whole.Names()[i], whole.CountryID
	part.ID, err = identity.UnusedID(ctx, e.tx, kg.KindWinery, kg.Fold(spelling), string(whole.CountryID))
	return part, err
}

// remainder is the state of a whole without a part.
func remainder(whole identity.State, part formerNode) (identity.State, error) {
	if part.isLatest {
		return part.merge.unmerged(whole), nil
	}
	whole.FormerIDs = kg.Without(whole.FormerIDs, append([]kg.ID{part.ID}, part.FormerIDs...)...)
	if whole.ID.Is(kg.KindWine) {
		return whole, nil
	}
	// Namesakes of two countries share their name.
	isShared := func(name string) bool { return part.merge.Node.HasName(name) && part.CountryID != whole.CountryID }
	names := slices.DeleteFunc(whole.Names(), func(name string) bool { return part.HasName(name) && !isShared(name) })
	if len(names) == 0 {
		return whole, kg.Errorf(kg.Conflict, "%s has no other spelling; to move some of its wines, give them another winery", named(whole))
	}
	if names[0] != whole.Name {
		whole.OriginalName = ""
	}
	whole.Name, whole.Aliases = names[0], names[1:]
	return whole, nil
}

// unmerged is the state of the node that a merge kept, as it was before.
func (b before) unmerged(now identity.State) identity.State {
	state := b.Node
	state.FormerIDs, state.ReviewIDs = now.FormerIDs, now.ReviewIDs
	for _, other := range b.Others {
		state.FormerIDs = kg.Without(state.FormerIDs, append([]kg.ID{other.ID}, other.FormerIDs...)...)
	}
	return state
}

// separate takes parts out of a whole, unless that leaves one of them with nothing.
func (e editor) separate(ctx context.Context, whole identity.State, parts ...identity.State) error {
	all := append([]identity.State{whole}, parts...)
	if taken, err := e.tx.Nodes(ctx, whole.ID.Kind(), idsOf(parts)); err != nil || len(taken) > 0 {
		return cmp.Or(err, kg.Errorf(kg.Conflict, "a later import has made another %s with the ID of %s", noun(whole.ID), named(parts...)))
	}
	if err := e.restore(ctx, whole, parts...); err != nil {
		return err
	}
	for _, s := range all {
		if err := e.checkNotEmpty(ctx, s); err != nil {
			return err
		}
	}
	for _, part := range parts {
		if part.ID.Is(kg.KindWine) {
			if err := e.tx.ReturnImages(ctx, whole.ID, part.ID, part.FormerIDs); err != nil {
				return err
			}
		}
	}
	return e.setDifferences(ctx, all...)
}

func (e editor) checkNotEmpty(ctx context.Context, s identity.State) error {
	if s.ID.Is(kg.KindWinery) {
		wines, err := e.tx.WinesOf(ctx, s.ID)
		if err == nil && len(wines) == 0 {
			return kg.Errorf(kg.Conflict, "that would leave the winery %s with no wine", named(s))
		}
		return err
	}
	reviews, err := e.tx.ReviewIDs(ctx, []kg.ID{s.ID})
	if err == nil && len(reviews[s.ID]) == 0 {
		return kg.Errorf(kg.Conflict, "that would leave the %s %s with no review", noun(s.ID), named(s))
	}
	return err
}

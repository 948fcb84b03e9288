package store

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

var termShapes = map[kg.Kind]*shape[kg.Term]{
	kg.KindRegion: termShape(kg.KindRegion,
		[]property[kg.Term]{textProperty("level", func(t *kg.Term) *kg.Level { return &t.Level })},
		toParents("WITHIN", kg.KindRegion)),
	kg.KindWinery: termShape(kg.KindWinery, nil, toParents("BASED_IN", kg.KindRegion)),
	kg.KindTaster: termShape(kg.KindTaster,
		[]property[kg.Term]{textProperty("handle", func(t *kg.Term) *string { return &t.Handle })}),
	kg.KindVariety:     termShape(kg.KindVariety, nil),
	kg.KindPublication: termShape(kg.KindPublication, nil),
	kg.KindFood:        termShape(kg.KindFood, nil),
	kg.KindCategory:    termShape(kg.KindCategory, nil),
	kg.KindSubcategory: termShape(kg.KindSubcategory, nil, toParents("IN_CATEGORY", kg.KindCategory)),
	kg.KindDescriptor: termShape(kg.KindDescriptor,
		[]property[kg.Term]{
			textProperty("sense", func(t *kg.Term) *string { return &t.Sense }),
			textProperty("gloss", func(t *kg.Term) *string { return &t.Gloss }),
			textsProperty("aliases", func(t *kg.Term) *[]string { return &t.Aliases }),
		},
		toParents("IN_SUBCATEGORY", kg.KindSubcategory), toParents("KIND_OF", kg.KindDescriptor)),
}

func termShape(kind kg.Kind, more []property[kg.Term], links ...link[kg.Term]) *shape[kg.Term] {
	return newShape(kind, append([]property[kg.Term]{
		textProperty("id", func(t *kg.Term) *kg.ID { return &t.ID }),
		textProperty("name", func(t *kg.Term) *string { return &t.Name }),
		textProperty("key", func(t *kg.Term) *string { return &t.Key }),
	}, more...), links...)
}

func toParents(edge string, target kg.Kind) link[kg.Term] {
	return link[kg.Term]{
		outgoing(edge), target,
		func(t *kg.Term) []kg.ID {
			return slices.DeleteFunc(slices.Clone(t.ParentIDs), func(id kg.ID) bool { return !id.Is(target) })
		},
		func(t *kg.Term, ids []kg.ID) { t.ParentIDs = append(t.ParentIDs, ids...) },
	}
}

func (r Reader) terms(ctx context.Context, kind kg.Kind, match string, params Params) ([]*kg.Term, error) {
	s := termShapes[kind]
	return collect(ctx, r, match+" RETURN "+s.projection, params, func(row []any) *kg.Term {
		term := s.decode(row)
		term.Kind = kind
		return term
	})
}

// AllTerms reads every term of a kind.
func (r Reader) AllTerms(ctx context.Context, kind kg.Kind) ([]*kg.Term, error) {
	return r.terms(ctx, kind, matchAll(kind), nil)
}

// Terms reads those of the terms that exist, in any order.
func (r Reader) Terms(ctx context.Context, ids []kg.ID) ([]*kg.Term, error) {
	var all []*kg.Term
	for _, kind := range kg.TermKinds() {
		ofKind := kg.OfKind(ids, kind)
		if len(ofKind) == 0 {
			continue
		}
		terms, err := r.terms(ctx, kind, matchIDs(kind), Params{"ids": plain(ofKind)})
		if err != nil {
			return nil, err
		}
		all = append(all, terms...)
	}
	return all, nil
}

// TermsByKey reads the wineries or regions that have one of the keys. Regions come with all
// the regions that they lie within.
func (r Reader) TermsByKey(ctx context.Context, kind kg.Kind, keys []string) ([]*kg.Term, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	match := "UNWIND $keys AS key " + seek(kind, "key", "key")
	if kind == kg.KindRegion {
		match += ` WITH n AS named MATCH (named)-[:WITHIN*0..]->(n) WITH DISTINCT n`
	}
	return r.terms(ctx, kind, match, Params{"keys": keys})
}

// SaveTerms writes terms that are known to be new, and rewrites others that exist.
func (tx *Tx) SaveTerms(ctx context.Context, added, updated []*kg.Term) error {
	tx.Added(kg.IDsOf(added)...)
	tx.Updated(kg.IDsOf(updated)...)
	tx.created.Terms = append(tx.created.Terms, added...)
	for _, kind := range kg.TermKinds() {
		other := func(t *kg.Term) bool { return t.Kind != kind }
		create, update := slices.DeleteFunc(slices.Clone(added), other), slices.DeleteFunc(slices.Clone(updated), other)
		for i, term := range create {
			// A parent of the same kind may be in this very batch, so that edge comes second.
			if term.Parent(kind) != "" {
				unlinked := *term
				unlinked.ParentIDs = nil
				create[i], update = &unlinked, append(update, term)
			}
		}
		s := termShapes[kind]
		if err := s.write(ctx, tx, s.create, create); err != nil {
			return err
		}
		if err := s.write(ctx, tx, s.update, update); err != nil {
			return err
		}
	}
	return nil
}

package mirror

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/loaders"
)

// View is what one request reads: a snapshot of the index to select from, and loaders for the
// nodes behind the IDs, which may be newer.
type View struct {
	*index.Snapshot
	Loaders *loaders.Loaders
	// Epoch is for asking which wheel and models apply.
	Epoch int64

	graph    string
	mirror   *Mirror
	replaced chan struct{}
}

// FindTerm finds a term that a loaded node links to, which the snapshot may be too old to have.
// It returns nil if there is none.
func (v *View) FindTerm(ctx context.Context, id kg.ID) *kg.Term {
	if id == "" {
		return nil
	}
	if term := v.Term(id); term != nil {
		return term
	}
	if term := v.mirror.View().Term(id); term != nil {
		return term
	}
	latest, err := v.mirror.Latest(ctx)
	if err != nil {
		return nil
	}
	return latest.Term(id)
}

// FindTerms finds those of the terms that exist, in order.
func (v *View) FindTerms(ctx context.Context, ids []kg.ID) []*kg.Term {
	terms := make([]*kg.Term, 0, len(ids))
	for _, id := range ids {
		if term := v.FindTerm(ctx, id); term != nil {
			terms = append(terms, term)
		}
	}
	return terms
}

// Lookup is FindTerm for one context.
func (v *View) Lookup(ctx context.Context) kg.TermLookup {
	return func(id kg.ID) *kg.Term { return v.FindTerm(ctx, id) }
}

// Nodes loads indexed nodes, models and predictions by ID. The result has a nil where there is no such node.
func (v *View) Nodes(ctx context.Context, ids []kg.ID) ([]kg.Node, error) {
	found, unloaded := make(map[kg.ID]kg.Node, len(ids)), map[kg.Kind][]kg.ID{}
	ids = slices.Clone(ids)
	for i := range ids {
		ids[i] = v.Current(ids[i])
		id := ids[i]
		if review, isPrediction := kg.PredictedReview(id); isPrediction {
			id = review
		}
		switch kind := v.KindOf(id); {
		case v.Loaders.Of(kind) != nil:
			unloaded[kind] = append(unloaded[kind], id)
		case kind == kg.KindModel:
			found[id] = v.Model(string(id))
		case kind != "":
			found[id] = v.Term(id).Typed()
		}
	}
	for kind, ofKind := range unloaded {
		loaded, err := v.Loaders.Of(kind).LoadAll(ctx, ofKind)
		if err != nil {
			return nil, err
		}
		for _, node := range loaded {
			found[node.NodeID()] = node
			if review, isReview := node.(*kg.Review); isReview {
				for i := range review.StoredPredictions {
					found[review.StoredPredictions[i].NodeID()] = &review.StoredPredictions[i]
				}
			}
		}
	}
	nodes := make([]kg.Node, len(ids))
	for i, id := range ids {
		nodes[i] = found[id]
	}
	return nodes, nil
}

// Records loads those of the reviews that exist, in order, each beside the record that it stands for.
func (v *View) Records(ctx context.Context, ids []kg.ID) ([]*kg.Review, []kg.Record, error) {
	reviews, err := v.Loaders.Reviews.LoadAll(ctx, ids)
	if err != nil {
		return nil, nil, err
	}
	wines, err := v.Loaders.Wines.LoadAll(ctx, kg.WineIDsOf(reviews))
	if err != nil {
		return nil, nil, err
	}
	return reviews, kg.RecordsOf(reviews, wines, v.Lookup(ctx)), nil
}

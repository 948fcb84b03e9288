package identity

import (
	"context"
	"maps"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/match"
)

// NewFirstPlanner plans a whole import into a graph that has no wine yet. It need not read the graph
// again, so nothing has to be written before the end.
func NewFirstPlanner(ctx context.Context, graph Graph, deriver *facts.Deriver, importID kg.ID) (*Planner, error) {
	p := newPlanner(deriver, importID)
	for _, kind := range kg.TermKinds() {
		terms, err := graph.AllTerms(ctx, kind)
		if err != nil {
			return nil, err
		}
		p.knowTerms(terms)
	}
	return p, nil
}

// AddBatch plans the next entries of a first import. It returns their outcomes and their new wines, as a plan.
func (p *Planner) AddBatch(entries []Entry) *Plan {
	wines := len(p.Wines.Added)
	for i := range entries {
		if p.findWineriesIn(&entries[i].evidence) != nil {
			entries[i].derive(p.deriver)
		}
	}
	batch := &Plan{Outcomes: make([]Outcome, len(entries))}
	for i := range entries {
		batch.Outcomes[i] = p.add(&entries[i])
	}
	// Few wines are met again, and their facts would hold on to the whole batch.
	batch.Wines.Added = p.Wines.Added[wines:]
	for _, wine := range batch.Wines.Added {
		p.wines[wine.ID].facts, p.wines[wine.ID].name = nil, match.Name{}
	}
	return batch
}

// Added lists all the new nodes, each after those of other kinds that it links to.
func (p *Plan) Added() []kg.Node {
	return slices.Concat(kg.NodesAs[kg.Node](p.Terms.Added), kg.NodesAs[kg.Node](p.Cuvees.Added), kg.NodesAs[kg.Node](p.Wines.Added),
		kg.NodesAs[kg.Node](p.Reviews.Added), kg.NodesAs[kg.Node](p.Offers.Added), kg.NodesAs[kg.Node](p.Listings.Added))
}

// Rest is what a first import has left to write once its new nodes are in the graph, in parts of a size.
func (p *Plan) Rest(size int) []*Plan {
	parts := []*Plan{{Terms: Changes[kg.Term]{Updated: p.Terms.Updated}}}
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(p.Stated)), size) {
		parts = append(parts, &Plan{Stated: subset(p.Stated, ids)})
	}
	for ids := range slices.Chunk(kg.Distinct(p.Derive), size) {
		parts = append(parts, &Plan{Derive: ids})
	}
	for ids := range slices.Chunk(kg.Distinct(p.PricePeers()), 10*size) {
		parts = append(parts, &Plan{repriced: ids})
	}
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(p.Revised)), size) {
		parts = append(parts, &Plan{Revised: subset(p.Revised, ids)})
	}
	return parts
}

func subset[V any](all map[kg.ID]V, ids []kg.ID) map[kg.ID]V {
	some := make(map[kg.ID]V, len(ids))
	for _, id := range ids {
		some[id] = all[id]
	}
	return some
}

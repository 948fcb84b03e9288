// Package inmemory indexes reviews without a database, for evaluations and tests.
package inmemory

import (
	"slices"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/index"
)

// Graph is what importing some reviews would make.
type Graph struct {
	*index.Snapshot
	Plan *identity.Plan
	// WineOf has each record's wine, or nil for one that repeats another.
	WineOf []*kg.Wine
}

// New tags, joins and indexes the records.
func New(records []kg.Record, tagger *tagging.Tagger) Graph {
	deriver, entries := facts.BuiltIn(), make([]identity.Entry, len(records))
	for i := range records {
		entries[i] = identity.NewEntry(deriver, &records[i], tagger.Tag(&records[i]))
	}
	plan := identity.PlanAlone(deriver, entries)
	edit := index.New().Edit()
	edit.Apply(kg.Batch{Nodes: slices.Concat(kg.NodesAs[kg.Node](tagger.Terms()), plan.Added())})
	g, wines, reviews := Graph{edit.Publish(1), plan, make([]*kg.Wine, len(records))}, kg.ByNodeID(plan.Wines.Added), kg.ByNodeID(plan.Reviews.Added)
	for i, outcome := range plan.Outcomes {
		if review := reviews[outcome.ReviewID]; outcome.Status == identity.Added && review != nil {
			g.WineOf[i] = wines[review.WineID]
		}
	}
	return g
}

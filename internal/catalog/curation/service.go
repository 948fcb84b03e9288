// Package curation lets people correct the graph. Each correction is one transaction, is logged with who
// made it, and can be undone. docs/curation.md describes them.
package curation

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
)

// Facts derives wines.
type Facts interface {
	At(ctx context.Context, epoch int64) (*facts.Deriver, error)
	// Apply writes a plan, and then all that follows from it.
	Apply(ctx context.Context, tx *store.Tx, plan *identity.Plan) error
}

// Service is safe for concurrent use, and beside other processes on the same graph.
type Service struct {
	Store   *store.Store
	Tagging *tagging.Service
	Facts   Facts
}

// Request says who asks for a correction. Once may be nil.
type Request struct {
	By   string
	Once *store.Idempotency
}

// Done is a curation without its Before, and the version of the graph that has it.
type Done struct {
	*kg.Curation
	Version int64
}

// maxItems bounds the nodes of one merge or marking, and the descriptors of one correction.
const maxItems = 100

// before is what a curation's Before holds.
type before struct {
	// Node is the one that was kept, split or corrected, as it was.
	Node identity.State `json:"node"`
	// Others were merged into it, split off it, or marked as different from it.
	Others []identity.State `json:"others,omitempty"`
	// ReviewCount stands for the ReviewIDs of a taster or a publication that was kept, which may be very many.
	ReviewCount int `json:"reviewCount,omitempty"`
	// NameIDs are those that a new name added to the FormerIDs.
	NameIDs []kg.ID `json:"nameIds,omitempty"`
	// Added and Removed are the corrections that a review's descriptors had.
	Added   []kg.ID `json:"added,omitempty"`
	Removed []kg.ID `json:"removed,omitempty"`
}

// curation makes the log's entry. Its nodes are the Node and the Others, then any more.
func (b before) curation(action kg.CurationAction, summary string, more ...kg.ID) *kg.Curation {
	ids := append([]kg.ID{b.Node.ID}, idsOf(b.Others)...)
	encoded, _ := json.Marshal(b) // It holds only texts and a count.
	return &kg.Curation{Action: action, Summary: summary, NodeIDs: append(ids, kg.Without(more, ids...)...), Before: string(encoded)}
}

func beforeOf(c *kg.Curation) (b before, _ error) {
	if json.Unmarshal([]byte(c.Before), &b) != nil {
		return b, kg.Errorf(kg.Conflict, "%s was changed outside winegraph, and cannot be read", c.ID)
	}
	return b, nil
}

// editor makes corrections within one transaction.
type editor struct {
	*Service
	tx *store.Tx
}

// log makes a correction, and logs it in the same transaction.
func (s *Service) log(ctx context.Context, r Request, correct func(editor) (*kg.Curation, error)) (Done, error) {
	return s.write(ctx, r, func(e editor) (*kg.Curation, error) {
		c, err := correct(e)
		if err != nil {
			return nil, err
		}
		c.By = r.By
		return c, e.tx.LogCurations(ctx, c)
	})
}

func (s *Service) write(ctx context.Context, r Request, work func(editor) (*kg.Curation, error)) (Done, error) {
	c, version, err := store.WriteOnce(ctx, s.Store, r.Once, func(tx *store.Tx) (*kg.Curation, error) {
		c, err := work(editor{s, tx})
		if err == nil {
			c.Before = ""
		}
		return c, err
	})
	return Done{c, version}, err
}

// states reads, in order and each once, the nodes that IDs lead to. They must all be of one kind, among those given.
func (e editor) states(ctx context.Context, ids []kg.ID, kinds ...kg.Kind) (states []identity.State, _ error) {
	if len(ids) > maxItems {
		return nil, kg.Errorf(kg.LimitExceeded, "one curation takes up to %d nodes", maxItems)
	}
	for _, id := range ids {
		if !slices.Contains(kinds, id.Kind()) {
			return nil, kg.Errorf(kg.Invalid, "%.80q is not the ID of a %s", id, strings.ToLower(listed(kg.Strings[string](kinds), "or")))
		}
		if id.Kind() != ids[0].Kind() {
			return nil, kg.Errorf(kg.Invalid, "%.80q is a %s, and %.80q a %s", ids[0], noun(ids[0]), id, noun(id))
		}
	}
	current, err := e.tx.Current(ctx, ids...)
	if err != nil {
		return nil, err
	}
	byID, err := identity.States(ctx, e.tx, current)
	if err != nil {
		return nil, err
	}
	for _, id := range current {
		state, found := byID[id]
		if !found {
			return nil, kg.Errorf(kg.NotFound, "there is no %s with the ID %.80q", noun(id), id)
		}
		if !slices.Contains(idsOf(states), id) {
			states = append(states, state)
		}
	}
	return states, nil
}

func (e editor) state(ctx context.Context, id kg.ID, kinds ...kg.Kind) (identity.State, error) {
	states, err := e.states(ctx, []kg.ID{id}, kinds...)
	if err != nil {
		return identity.State{}, err
	}
	return states[0], nil
}

func (e editor) deriver(ctx context.Context) (*facts.Deriver, error) {
	return e.Facts.At(ctx, e.tx.Head.Epoch)
}

// restore gives a node a state, and takes parts out of it.
func (e editor) restore(ctx context.Context, whole identity.State, parts ...identity.State) error {
	plan, err := identity.Restore(ctx, e.tx, whole, parts...)
	if err != nil {
		return err
	}
	return e.Facts.Apply(ctx, e.tx, plan)
}

// setDifferences writes what each node differs from.
func (e editor) setDifferences(ctx context.Context, states ...identity.State) error {
	for _, s := range states {
		others, err := e.tx.Current(ctx, s.DiffersFromIDs...)
		if err != nil {
			return err
		}
		if err := e.tx.SetDiffersFrom(ctx, s.ID, kg.Distinct(others)); err != nil {
			return err
		}
	}
	return nil
}

func idsOf(states []identity.State) []kg.ID {
	ids := make([]kg.ID, len(states))
	for i, s := range states {
		ids[i] = s.ID
	}
	return ids
}

func noun(id kg.ID) string { return strings.ToLower(string(id.Kind())) }

// named spells nodes for a summary or a message.
func named(states ...identity.State) string {
	names := make([]string, len(states))
	for i, s := range states {
		names[i] = fmt.Sprintf("%q", s.Name)
	}
	return listed(names, "and")
}

// listed spells "a, b and c".
func listed(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

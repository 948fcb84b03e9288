package customers

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/collab"
)

// follower holds every customer's history, in step with the change log, and the model fitted to them.
// None of it is ever written to disk.
type follower struct {
	store *store.Store
	// version is the last that the histories have, or -1 before they are first read.
	version atomic.Int64
	model   atomic.Pointer[fitted]
	// reading is held while the graph is read, and fitting during a fit.
	reading, fitting sync.Mutex

	mu     sync.RWMutex
	people map[kg.ID]person
	ids    map[string]kg.ID
	state  state
}

type person struct {
	key     string
	history collab.History
}

// state tells how far the histories have moved since a fit.
type state struct {
	// choices counts what they hold, and changes what has ever come or gone.
	choices, changes int
	// losses counts the times that somebody may have been forgotten.
	losses int
}

type fitted struct {
	*collab.Model
	state state
}

func newFollower(graph *store.Store) *follower {
	f := &follower{store: graph}
	f.version.Store(-1)
	return f
}

// reach brings the histories up to a version.
func (f *follower) reach(ctx context.Context, version int64) error {
	if f.version.Load() >= version {
		return nil
	}
	f.reading.Lock()
	defer f.reading.Unlock()
	from := f.version.Load()
	if from >= version {
		return nil
	}
	if from < 0 {
		return f.readAll(ctx)
	}
	ids, isWhole, err := f.store.ChangedCustomers(ctx, from, version)
	if err != nil {
		return err
	}
	if !isWhole {
		return f.readAll(ctx)
	}
	for batch := range slices.Chunk(ids, kg.MaxPageSize) {
		found, err := f.store.Customers(ctx, batch)
		if err != nil {
			return err
		}
		f.replace(batch, found)
	}
	f.version.Store(version)
	return nil
}

// reread is for when the graph was written to past the change log.
func (f *follower) reread(ctx context.Context) error {
	f.reading.Lock()
	defer f.reading.Unlock()
	return f.readAll(ctx)
}

func (f *follower) readAll(ctx context.Context) error {
	head, err := f.store.ReadHead(ctx)
	if err != nil {
		return err
	}
	people, ids, choices := map[kg.ID]person{}, map[string]kg.ID{}, 0
	err = f.store.EachCustomer(ctx, func(c *kg.Customer) {
		people[c.ID], ids[c.Key] = person{c.Key, collab.HistoryOf(c.Interactions)}, c.ID
		choices += len(people[c.ID].history)
	})
	if err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.people, f.ids, f.state.choices = people, ids, choices
	f.state.losses++
	f.version.Store(head.Version)
	return nil
}

// replace takes in what was found of some customers. The others are gone.
func (f *follower) replace(ids []kg.ID, found []*kg.Customer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	gone := make(map[kg.ID]bool, len(ids))
	for _, id := range ids {
		gone[id] = true
	}
	for _, c := range found {
		history := collab.HistoryOf(c.Interactions)
		growth := len(history) - len(f.people[c.ID].history)
		f.state.choices, f.state.changes = f.state.choices+growth, f.state.changes+max(growth, -growth, 1)
		f.people[c.ID], f.ids[c.Key] = person{c.Key, history}, c.ID
		delete(gone, c.ID)
	}
	for id := range gone {
		p, known := f.people[id]
		if !known {
			continue
		}
		f.state.choices, f.state.losses = f.state.choices-len(p.history), f.state.losses+1
		delete(f.people, id)
		// Somebody who was forgotten may be back already, as another node.
		if f.ids[p.key] == id {
			delete(f.ids, p.key)
		}
	}
}

// historyOf is empty for a stranger. It is shared.
func (f *follower) historyOf(key string) collab.History {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return f.people[f.ids[key]].history
}

// usableModel is the last one fitted. It first fits another if that rests on somebody who is gone, or
// if a tenth of the choices have changed, as by an import.
func (f *follower) usableModel() *collab.Model {
	return f.fitIf(func(then, now state) bool {
		return then.losses != now.losses || 10*(now.changes-then.changes) > now.choices
	})
}

// refit fits a model if anything has changed since the last.
func (f *follower) refit() { f.fitIf(func(then, now state) bool { return then != now }) }

func (f *follower) fitIf(isStale func(then, now state) bool) *collab.Model {
	fresh := func() *collab.Model {
		f.mu.RLock()
		defer f.mu.RUnlock()
		if last := f.model.Load(); last != nil && !isStale(last.state, f.state) {
			return last.Model
		}
		return nil
	}
	if model := fresh(); model != nil {
		return model
	}
	f.fitting.Lock()
	defer f.fitting.Unlock()
	if model := fresh(); model != nil {
		return model
	}
	f.mu.RLock()
	people, now := slices.Collect(maps.Values(f.people)), f.state
	f.mu.RUnlock()
	// In one order, replicas fit alike.
	slices.SortFunc(people, func(a, b person) int { return strings.Compare(a.key, b.key) })
	histories := make([]collab.History, len(people))
	for i, p := range people {
		histories[i] = p.history
	}
	next := &fitted{collab.Fit(histories), now}
	f.model.Store(next)
	return next.Model
}

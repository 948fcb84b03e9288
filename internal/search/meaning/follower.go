package meaning

import (
	"context"
	"slices"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// settingEncoder is set once every review has been embedded. From then on new ones are too.
const settingEncoder = "encoder"

// follower keeps the embeddings in memory in step with the change log. A graph that has none costs nothing.
type follower struct {
	store *store.Store
	// turn is a lock that a request can stop waiting for. It guards table and version.
	turn    chan struct{}
	table   *vectors
	version int64

	backlog backlog
}

// backlog notes which reviews may lack an embedding. It is safe for concurrent use.
type backlog struct {
	mutex   sync.Mutex
	reviews []kg.ID
	// any is set when there are too many to list, or when it is not known which they are.
	any bool
}

func (b *backlog) add(reviews []kg.ID, anyOther bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.reviews = append(b.reviews, reviews...)
	if b.any = b.any || anyOther || len(b.reviews) >= pageSize; b.any {
		b.reviews = nil
	}
}

func (b *backlog) take() (reviews []kg.ID, anyOther bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	reviews, anyOther = b.reviews, b.any
	b.reviews, b.any = nil, false
	return reviews, anyOther
}

// reach returns the embeddings as of a version or later, or nil if the graph has none yet.
func (f *follower) reach(ctx context.Context, version int64) (*vectors, error) {
	select {
	case f.turn <- struct{}{}:
		defer func() { <-f.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	for f.version < version {
		step := f.replay
		if f.table == nil {
			step = f.reload
		}
		before := f.version
		if err := step(ctx); err != nil {
			return nil, err
		}
		if f.version <= before {
			break // A restored graph may never reach the version.
		}
	}
	return f.table, nil
}

func (f *follower) reload(ctx context.Context) error {
	head, err := f.store.ReadHead(ctx)
	if err != nil {
		return err
	}
	encoder, err := f.store.Setting(ctx, settingEncoder)
	if err != nil {
		return err
	}
	var table *vectors
	if encoder != "" {
		table = newVectors()
		err = f.store.EachPage(ctx, kg.KindReview, pageSize, func(ids []kg.ID) error { return f.store.EachEmbedding(ctx, ids, table.set) })
		if err != nil {
			return err
		}
		f.backlog.add(nil, true)
	}
	f.table, f.version = table, head.Version
	return nil
}

func (f *follower) replay(ctx context.Context) error {
	const mostEntries = 32
	changes, err := f.store.Changes(ctx, f.version, mostEntries)
	if err != nil {
		return err
	}
	if len(changes) == 0 || changes[0].Version != f.version+1 || slices.ContainsFunc(changes, func(c kg.Change) bool { return c.Everything }) {
		return f.reload(ctx)
	}
	var changed []kg.ID
	for _, change := range changes {
		changed = append(changed, slices.Concat(change.Added, change.Updated, change.Removed)...)
	}
	stale, err := f.store.WithoutEmbedding(ctx, kg.OfKind(changed, kg.KindReview))
	if err != nil {
		return err
	}
	for _, review := range stale {
		f.table.set(review, nil)
	}
	f.backlog.add(stale, false)
	if err := f.store.EachEmbedding(ctx, store.EmbeddedReviews(changed), f.table.set); err != nil {
		return err
	}
	f.version = changes[len(changes)-1].Version
	return nil
}

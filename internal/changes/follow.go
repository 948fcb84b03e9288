package changes

import (
	"context"
	"io"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// follower walks the log at its reader's pace. It holds a position, not a queue, so a slow client
// costs no memory and loses nothing.
type follower struct {
	log     *Log
	version int64
	unread  []kg.Change
}

// next waits for the next entry. The mirror's view includes it by then.
func (f *follower) next(ctx context.Context) (kg.Change, error) {
	_, err := f.log.Mirror.After(ctx, f.version)
	if err == nil && len(f.unread) == 0 {
		f.unread, err = f.log.read(ctx, f.version)
	}
	if err != nil {
		return kg.Change{}, err
	}
	if len(f.unread) == 0 {
		return kg.Change{}, kg.Errorf(kg.Conflict,
			"the change log no longer reaches back to version %d; read the reviews again, and subscribe anew", f.version)
	}
	entry := f.unread[0]
	f.version, f.unread = entry.Version, f.unread[1:]
	return entry, nil
}

// reviewsPerLoad bounds the reviews that one subscriber holds.
const reviewsPerLoad = 200

// NewReviews yields reviews in the order in which they were added.
type NewReviews struct {
	follower
	filter   *kg.ReviewFilter
	unloaded []kg.ID
	loaded   []*kg.Review
}

// NewReviews follows the reviews that match a filter, from now or from after a version.
func (l *Log) NewReviews(ctx context.Context, filter *kg.ReviewFilter, after *int) (*NewReviews, error) {
	view := l.Mirror.View()
	from := view.Version()
	if after != nil {
		var err error
		from = int64(*after)
		if view, err = l.Mirror.Reach(ctx, from); err != nil {
			return nil, err
		}
		if from < 0 || from > view.Version() {
			return nil, kg.InvalidField("after", "the graph has no version %d; its newest is %d", from, view.Version())
		}
	}
	_, err := view.Reviews(filter)
	return &NewReviews{follower: follower{log: l, version: from}, filter: filter}, err
}

// Next waits for a review.
func (n *NewReviews) Next(ctx context.Context) (review *kg.Review, err error) {
	for len(n.loaded) == 0 && err == nil {
		if len(n.unloaded) > 0 {
			err = n.load(ctx)
			continue
		}
		var entry kg.Change
		entry, err = n.next(ctx)
		n.unloaded = kg.OfKind(entry.Added, kg.KindReview)
	}
	if err != nil {
		return nil, err
	}
	review, n.loaded = n.loaded[0], n.loaded[1:]
	return review, nil
}

func (n *NewReviews) load(ctx context.Context) (err error) {
	view, ids := n.log.Mirror.View(), n.unloaded[:min(len(n.unloaded), reviewsPerLoad)]
	n.unloaded = n.unloaded[len(ids):]
	if n.filter != nil {
		selected, err := view.Reviews(&kg.ReviewFilter{ID: ids})
		if err == nil {
			selected, err = selected.FilterReviews(n.filter)
		}
		if err != nil {
			return err
		}
		matching := selected.IDs()
		ids = slices.DeleteFunc(ids, func(id kg.ID) bool { return !slices.Contains(matching, id) })
	}
	n.loaded, err = view.Loaders.Reviews.LoadAll(ctx, ids)
	return err
}

// ResumeAfter is the version to start from so as to miss nothing that Next has not yet returned.
func (n *NewReviews) ResumeAfter() int64 {
	if len(n.loaded)+len(n.unloaded) > 0 {
		return n.version - 1
	}
	return n.version
}

// JobProgress yields a job as it stands, then again whenever it has moved.
type JobProgress struct {
	follower
	id      kg.ID
	last    *kg.Job
	started bool
}

// JobProgress follows one job. It returns a kg.NotFound error if there is none.
func (l *Log) JobProgress(ctx context.Context, id kg.ID) (*JobProgress, error) {
	p := &JobProgress{follower: follower{log: l, version: l.Mirror.View().Version()}, id: id}
	return p, p.reload(ctx)
}

func (p *JobProgress) reload(ctx context.Context) (err error) {
	p.last, err = store.Get[kg.Job](ctx, p.log.Store.Reader, kg.KindJob, p.id)
	return err
}

// Next returns io.EOF once it has returned the ended job.
func (p *JobProgress) Next(ctx context.Context) (*kg.Job, error) {
	if !p.started {
		p.started = true
		return p.last, nil
	}
	if p.last.Ended() {
		return nil, io.EOF
	}
	for before := p.last; looksTheSame(before, p.last); {
		entry, err := p.next(ctx)
		if err == nil && (entry.Everything || slices.Contains(entry.Updated, p.id) || slices.Contains(entry.Removed, p.id)) {
			err = p.reload(ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	return p.last, nil
}

// looksTheSame overlooks the renewal of a lease.
func looksTheSame(a, b *kg.Job) bool {
	return a.State == b.State && a.Progress == b.Progress && a.Message == b.Message && a.CancelRequested == b.CancelRequested
}

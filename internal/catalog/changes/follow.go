package changes

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// follower walks the log at its reader's pace. It holds a position, not a queue, so a slow client
// costs little memory and loses nothing.
type follower struct {
	log     *Log
	version int64
	unread  []kg.Change
	// lastKept is how many entries readAhead kept last time.
	lastKept int
}

// maxUnreadIDs bounds the entries that a follower holds besides its next one.
const maxUnreadIDs = 1000

// readAhead reads many entries while they are small, and few while they are those of an import.
func (f *follower) readAhead(ctx context.Context) error {
	entries, err := f.log.read(ctx, f.version, min(max(2*f.lastKept, 1), entriesPerRead))
	ids := 0
	f.unread = nil
	for i, entry := range entries {
		if ids += len(entry.Added) + len(entry.Updated) + len(entry.Removed); i > 0 && ids > maxUnreadIDs {
			break
		}
		f.unread = append(f.unread, entry)
	}
	f.lastKept = len(f.unread)
	return err
}

// next waits for the next entry. The mirror's view includes it by then.
func (f *follower) next(ctx context.Context) (kg.Change, error) {
	_, err := f.log.Mirror.After(ctx, f.version)
	if err == nil && len(f.unread) == 0 {
		err = f.readAhead(ctx)
	}
	if err != nil {
		return kg.Change{}, err
	}
	if len(f.unread) == 0 {
		return kg.Change{}, kg.Errorf(kg.Conflict,
			"the change log no longer reaches back to version %d; read the reviews again, and subscribe anew", f.version)
	}
	entry := f.unread[0]
	f.version, f.unread = entry.Version, slices.Delete(f.unread, 0, 1)
	return entry, nil
}

// reviewsPerLoad bounds the reviews that one subscriber holds.
const reviewsPerLoad = 200

// Throttle does some work once its subscriber may.
type Throttle func(ctx context.Context, work func()) error

// NewReviews yields reviews in the order in which they were added.
type NewReviews struct {
	follower
	filter   *kg.ReviewFilter
	throttle Throttle
	unloaded []kg.ID
	loaded   []*kg.Review
}

// NewReviews follows the reviews that match a filter, from now or from after a version. Each use of
// the filter is throttled, since it is work even if nothing matches.
func (l *Log) NewReviews(ctx context.Context, filter *kg.ReviewFilter, after *int, throttle Throttle) (*NewReviews, error) {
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
	return &NewReviews{follower: follower{log: l, version: from}, filter: filter, throttle: throttle}, err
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
		ended := n.throttle(ctx, func() { ids, err = matching(view, ids, n.filter) })
		if err = cmp.Or(ended, err); err != nil {
			return err
		}
	}
	n.loaded, err = view.Loaders.Reviews.LoadAll(ctx, ids)
	return err
}

// matching keeps the order of the IDs.
func matching(view *mirror.View, ids []kg.ID, filter *kg.ReviewFilter) ([]kg.ID, error) {
	selected, err := view.Reviews(&kg.ReviewFilter{ID: ids})
	if err == nil {
		selected, err = selected.FilterReviews(filter)
	}
	if err != nil {
		return nil, err
	}
	matches := selected.IDs()
	return slices.DeleteFunc(ids, func(id kg.ID) bool { return !slices.Contains(matches, id) }), nil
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

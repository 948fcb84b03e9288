package resolvers

import (
	"context"
	"sync/atomic"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/loaders"
)

// Reading is the view of the graph that one response is made from. A mutation moves it on, so
// that the rest of the response shows the write.
type Reading struct {
	view atomic.Pointer[mirror.View]
}

type readingKey struct{}

// Begin readies ctx for resolving one response from a view.
func Begin(ctx context.Context, view *mirror.View) (context.Context, *Reading) {
	reading := &Reading{}
	reading.view.Store(view)
	return context.WithValue(loaders.CountWaits(ctx), readingKey{}, reading), reading
}

// Version is that of the last write that the response includes.
func (r *Reading) Version() int64 { return r.view.Load().Version() }

func viewOf(ctx context.Context) *mirror.View { return ctx.Value(readingKey{}).(*Reading).view.Load() }

// reach moves the response's view on to a version.
func (r *Resolver) reach(ctx context.Context, version int64) error {
	view, err := r.services.Mirror.Reach(ctx, version)
	if err == nil {
		ctx.Value(readingKey{}).(*Reading).view.Store(view)
	}
	return err
}

// catchUp has the rest of the response, and its version header, see what a service wrote, unless that failed.
func (r *Resolver) catchUp(ctx context.Context, failure error) error {
	if failure != nil {
		return failure
	}
	latest, err := r.services.Mirror.Latest(ctx)
	if err != nil {
		return err
	}
	return r.reach(ctx, latest.Version())
}

package ml

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// InParts shares the items from 0 to count among the processors, a thousand at a time.
func InParts(ctx context.Context, count int, work func(start, end int) error) error {
	const size = 1000
	if count <= size {
		return work(0, count)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for start := 0; start < count; start += size {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return work(start, min(start+size, count))
		})
	}
	return group.Wait()
}

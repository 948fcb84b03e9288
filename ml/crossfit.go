package ml

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// AllFolds indexes, in a CrossFit, the fit on every example.
const AllFolds = Folds

// CrossFit holds one fit without each fold, and then the fit on all.
type CrossFit[T any] [Folds + 1]T

// FitFolds calls fit, concurrently, for each fold to leave out and for AllFolds, which leaves out none.
func FitFolds[T any](ctx context.Context, fit func(ctx context.Context, without int) (T, error)) (CrossFit[T], error) {
	var fits CrossFit[T]
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for without := range fits {
		group.Go(func() (err error) {
			fits[without], err = fit(ctx, without)
			return err
		})
	}
	err := group.Wait()
	return fits, err
}

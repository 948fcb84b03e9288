package loaders

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// Uncached batches the reads of something that the change log does not keep fresh.
func Uncached[N kg.Node](fetch func(context.Context, []kg.ID) ([]N, error)) *Loader[N] {
	return &Loader[N]{cache: &cache{}, fetch: fetch}
}

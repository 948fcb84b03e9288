package graph

import (
	"context"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/kg"
)

// shortList is the longest list that is not metered, which spares most lists the look-up.
const shortList = 8

// meter ends a response that nobody waits for, or that has outgrown its estimate. The length of a
// list without a page size is known only once it is there.
type meter struct {
	limit  int64
	listed atomic.Int64
	gone   <-chan struct{}
	halted atomic.Bool
}

type meterKey struct{}

// Metered has the response under ctx list no more than limit items, and none once ctx has ended.
func Metered(ctx context.Context, limit int) context.Context {
	return context.WithValue(ctx, meterKey{}, &meter{limit: int64(limit), gone: ctx.Done()})
}

// meterFor counts a list, and is nil for one that is not metered.
func meterFor(ctx context.Context, length int) *meter {
	if length <= shortList {
		return nil
	}
	m, _ := ctx.Value(meterKey{}).(*meter)
	if m != nil && m.listed.Add(int64(length)) > m.limit {
		m.halt(ctx, kg.Errorf(kg.LimitExceeded, "this answer is over the limit of %d items in lists; ask for fewer with `first`", m.limit))
	}
	return m
}

// allows reports whether to resolve another item.
func (m *meter) allows(ctx context.Context) bool {
	if m == nil {
		return true
	}
	select {
	case <-m.gone:
		m.halt(ctx, ctx.Err())
	default:
	}
	return !m.halted.Load()
}

func (m *meter) halt(ctx context.Context, cause error) {
	if !m.halted.Swap(true) {
		graphql.AddError(ctx, cause)
	}
}

package cypher

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/winegraph/winegraph/kg"
)

const (
	// MaxRowBytes bounds one row, roughly, as Bolt encodes it.
	MaxRowBytes = 16 << 20
	// Neo4j sends a message in chunks of 32 KiB, and the driver reads each in two steps.
	maxReads = 2 * MaxRowBytes / (32 << 10)
)

var errRowTooLarge = kg.Errorf(kg.LimitExceeded,
	"one row is over %d MiB; return many rows in place of one large list", MaxRowBytes>>20)

// meter is a context that ends when the driver has read too much since the last reset.
//
// The driver takes in a whole row before we see it, with no limit and no hook for one, so
// `RETURN range(1, 1000000000)` would fill our memory. It does ask its context for a deadline
// before every read, and that is what a meter counts.
type meter struct {
	context.Context
	trip  context.CancelCauseFunc
	reads atomic.Int32
}

func newMeter(ctx context.Context) *meter {
	m := new(meter)
	m.Context, m.trip = context.WithCancelCause(ctx)
	return m
}

func (m *meter) Deadline() (time.Time, bool) {
	if m.reads.Add(1) > maxReads {
		m.trip(errRowTooLarge)
	}
	return m.Context.Deadline()
}

func (m *meter) reset() { m.reads.Store(0) }

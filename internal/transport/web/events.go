package web

import (
	"container/list"
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// maxUnsentBytes of events may wait for one client to read them, and one event more.
	maxUnsentBytes = 16 << 20
	// smallEventBytes is not counted, since MaxSubscriptions of that size are little.
	smallEventBytes = 4 << 10
	// crowdedPatience replaces clientPatience while a client is over maxUnsentBytes.
	crowdedPatience = time.Second
)

// eventBudget is what all the subscriptions of one client share. Its bucket is not that of the
// client's requests, which a subscription that catches up would leave empty.
type eventBudget struct {
	costs *rate.Limiter
	// turn is held while an event is worked on, so many subscriptions take no more processors than one.
	turn chan struct{}

	mu          sync.Mutex
	unsent      list.List // of *unsentEvent, oldest first
	unsentBytes int
	freed       chan struct{}
}

type unsentEvent struct {
	bytes      int
	since      time.Time
	disconnect func()
}

func newEventBudget(requestsPerSecond int) *eventBudget {
	perSecond := requestsPerSecond * costPerRequest
	return &eventBudget{
		costs: rate.NewLimiter(rate.Limit(perSecond), burstSeconds*perSecond),
		turn:  make(chan struct{}, 1), freed: make(chan struct{}, 1),
	}
}

// spend waits until the client can afford some work, and then does it. It fails only when ctx ends.
func (b *eventBudget) spend(ctx context.Context, cost int, work func()) error {
	if err := b.costs.WaitN(ctx, min(cost, b.costs.Burst())); err != nil {
		return err
	}
	select {
	case b.turn <- struct{}{}:
		defer func() { <-b.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for wait := b.makeRoom(); wait > 0; wait = b.makeRoom() {
		select {
		case <-b.freed:
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	work()
	return nil
}

// makeRoom disconnects subscribers that have stopped reading, until the client is within
// maxUnsentBytes. If it is too early to tell, it returns how long to wait.
func (b *eventBudget) makeRoom() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	for b.unsentBytes > maxUnsentBytes {
		oldest := b.unsent.Front().Value.(*unsentEvent)
		if wait := crowdedPatience - time.Since(oldest.since); wait > 0 {
			return wait
		}
		oldest.disconnect()
		b.forget(b.unsent.Front())
	}
	return 0
}

// hold counts an event as unsent until release is called.
func (b *eventBudget) hold(bytes int, disconnect func()) (release func()) {
	if bytes <= smallEventBytes {
		return func() {}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.unsentBytes += bytes
	held := b.unsent.PushBack(&unsentEvent{bytes, time.Now(), disconnect})
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.forget(held)
		select {
		case b.freed <- struct{}{}:
		default:
		}
	}
}

// forget may be called again for the same event.
func (b *eventBudget) forget(held *list.Element) {
	event := b.unsent.Remove(held).(*unsentEvent)
	b.unsentBytes, event.bytes = b.unsentBytes-event.bytes, 0
}

package store

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// MaxWaitingWrites is how many writes may wait in one process. Further ones are refused at once.
const MaxWaitingWrites = 500

var errQueueFull = kg.Errorf(kg.Unavailable, "%d writes are waiting already, and this one was not made; try again shortly", MaxWaitingWrites)

type unlimitedKey struct{}

// WithoutQueueLimit lets the writes under ctx join a full queue. It is for work such as a job,
// which has only a write or two waiting at a time and should not fail because clients are busy.
func WithoutQueueLimit(ctx context.Context) context.Context {
	return context.WithValue(ctx, unlimitedKey{}, true)
}

// Write runs work in a transaction and logs what it touched. It returns the version that a reader
// must reach to see the result.
//
// Writes wait in a queue, and those that wait together share a transaction. Each has its own
// result: one that fails leaves nothing behind, and does not fail the others. Work may be run
// again, but never once it has committed, and it must not call Write.
func (s *Store) Write(ctx context.Context, work func(*Tx) error) (int64, error) {
	return s.enqueue(&write{ctx: ctx}, work)
}

// WriteBatched is Write for work that takes many items in hardly more time than one. Items of one type
// that wait next to each other all go to the work of the first, which fills in their results. If that
// fails, each is run on its own, and so has its own error.
func WriteBatched[T any](ctx context.Context, s *Store, item *T, work func(*Tx, []*T) error) (int64, error) {
	return s.enqueue(&write{ctx: ctx, item: item}, func(tx *Tx) error {
		items := []*T{item}
		for _, further := range tx.batched {
			items = append(items, further.(*T))
		}
		return work(tx, items)
	})
}

// Locked is Write with a transaction of its own. While work runs, the graph is as it was committed
// and no process of ours writes to it, so work may also use other connections.
func (s *Store) Locked(ctx context.Context, work func(*Tx) error) error {
	_, err := s.enqueue(&write{ctx: WithoutQueueLimit(ctx), alone: true}, work)
	return err
}

// Settle waits for the writes under way, by whichever process, and returns the version after them.
func (s *Store) Settle(ctx context.Context) (int64, error) {
	return s.Write(ctx, func(*Tx) error { return nil })
}

// write is one caller's place in the queue. Its work runs on the caller's goroutine, so a panic
// there is the caller's to recover.
type write struct {
	ctx   context.Context
	alone bool
	// item is set while the write may join a batch.
	item any

	// turn is sent nil if another write does this one's work.
	turn   chan *Tx
	worked chan error
	answer chan answer
	// left closes when the caller returns.
	left chan struct{}
}

type answer struct {
	version int64
	err     error
}

func (s *Store) enqueue(w *write, work func(*Tx) error) (int64, error) {
	ctx := w.ctx
	defer s.queue.length.Add(-1)
	if s.queue.length.Add(1) > MaxWaitingWrites && ctx.Value(unlimitedKey{}) == nil {
		return 0, errQueueFull
	}
	w.turn, w.worked, w.answer, w.left = make(chan *Tx), make(chan error), make(chan answer, 1), make(chan struct{})
	defer close(w.left)
	if wasIdle := s.queue.add(w); wasIdle {
		go s.commitQueue()
	}
	for cancelled := ctx.Done(); ; {
		select {
		case <-cancelled:
			return 0, ctx.Err()
		case tx := <-w.turn:
			cancelled = nil // The work may commit from now on, so the caller waits to hear.
			w.worked <- w.do(tx, work)
		case result := <-w.answer:
			return result.version, result.err
		}
	}
}

func (w *write) do(tx *Tx, work func(*Tx) error) error {
	if tx == nil {
		return nil
	}
	if err := tx.Head.checkFormat(); err != nil && !w.alone {
		return err
	}
	return work(tx)
}

// run has the caller do its work in a transaction.
func (w *write) run(tx *Tx) error {
	select {
	case w.turn <- tx:
	case <-w.left:
	}
	select {
	case err := <-w.worked:
		return err
	case <-w.left:
		return context.Canceled
	}
}

// commitQueue runs until the queue is empty. It is the only user of a connection for writing, so
// waiting writers cannot use up the driver's pool.
func (s *Store) commitQueue() {
	for waiting := s.queue.take(nil); len(waiting) > 0; {
		began := time.Now()
		answered := s.commitGroup(waiting)
		if answered > 1 && answered == len(waiting) {
			s.queue.awaitMore(answered, min(time.Since(began)/2, longestPause))
		}
		waiting = s.queue.take(waiting[answered:])
	}
}

// longestPause bounds the wait for writers who have just been answered. Most write again at once, and would
// otherwise miss the next transaction by a moment.
const longestPause = 25 * time.Millisecond

type queue struct {
	// length counts the callers that have no answer yet.
	length atomic.Int64

	mu         sync.Mutex
	arrived    []*write
	committing bool
}

func (q *queue) add(w *write) (wasIdle bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	wasIdle = !q.committing
	q.arrived, q.committing = append(q.arrived, w), true
	return wasIdle
}

func (q *queue) awaitMore(writes int, longest time.Duration) {
	q.mu.Lock()
	wanted := len(q.arrived) + writes
	q.mu.Unlock()
	q.await(longest, func() bool { return len(q.arrived) >= wanted })
}

// await tests its condition under the lock.
func (q *queue) await(longest time.Duration, holds func() bool) {
	for deadline := time.Now().Add(longest); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		q.mu.Lock()
		isMet := holds()
		q.mu.Unlock()
		if isMet {
			return
		}
	}
}

// take appends the writes that have arrived. If that makes none, the queue is idle again.
func (q *queue) take(waiting []*write) []*write {
	q.mu.Lock()
	defer q.mu.Unlock()
	waiting = append(waiting, q.arrived...)
	q.arrived, q.committing = nil, len(waiting) > 0
	return waiting
}

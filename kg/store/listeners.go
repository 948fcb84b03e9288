package store

import (
	"context"
	"sync"
)

// OnCommit has listen called after each write by this Store. It must not block.
func (s *Store) OnCommit(listen func(Commit)) {
	s.listeners.mu.Lock()
	defer s.listeners.mu.Unlock()
	s.listeners.all = append(s.listeners.all, listen)
}

type listeners struct {
	mu  sync.Mutex
	all []func(Commit)
	// committing has a channel for each version whose listeners may be about to hear of it.
	committing sync.Map
}

func (l *listeners) tell(commit Commit) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, listen := range l.all {
		listen(commit)
	}
}

// expect marks a version as committing, until the result is called.
func (l *listeners) expect(version int64) (done func()) {
	told := make(chan struct{})
	l.committing.Store(version, told)
	return sync.OnceFunc(func() {
		l.committing.CompareAndDelete(version, told)
		close(told)
	})
}

// AwaitOwn returns once the listeners have heard of a version, if this Store is committing it.
// Readers see a large transaction's head well before its writer hears back.
func (s *Store) AwaitOwn(ctx context.Context, version int64) {
	if told, committing := s.listeners.committing.Load(version); committing {
		select {
		case <-told.(chan struct{}):
		case <-ctx.Done():
		}
	}
}

package store

import (
	"context"
	"sync"
)

// PerEpoch holds something that is read from the graph, and changes only with Head.Epoch.
type PerEpoch[T any] struct {
	Read func(context.Context) (T, error)

	mu    sync.Mutex
	held  bool
	epoch int64
	value T
}

// At returns the value as of that epoch or a later one.
func (p *PerEpoch[T]) At(ctx context.Context, epoch int64) (T, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.held || p.epoch < epoch {
		value, err := p.Read(ctx)
		if err != nil {
			return value, err
		}
		p.held, p.epoch, p.value = true, epoch, value
	}
	return p.value, nil
}

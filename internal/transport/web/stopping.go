package web

import "context"

type stoppingKey struct{}

// StoppingWith tells the requests under ctx that the server is stopping, once the channel closes.
func StoppingWith(ctx context.Context, stopping <-chan struct{}) context.Context {
	return context.WithValue(ctx, stoppingKey{}, stopping)
}

// Stopping closes when the server begins to stop. A stream that has no end of its own ends then.
func Stopping(ctx context.Context) <-chan struct{} {
	stopping, _ := ctx.Value(stoppingKey{}).(<-chan struct{})
	return stopping
}

// untilStopping ends when the server begins to stop.
func untilStopping(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	go func() {
		defer cancel()
		select {
		case <-Stopping(ctx):
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

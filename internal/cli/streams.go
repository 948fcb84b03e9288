package cli

import (
	"context"
	"io"
	"time"
)

// A read or write on a pipe blocks for as long as the other end likes, and no context reaches it.
// These streams give such a call up once the command is interrupted, so that it can end.

// streamGrace lets an interrupted command print its last words.
const streamGrace = time.Second

type interruptibleReader struct {
	ctx context.Context
	in  io.Reader
}

func (r interruptibleReader) Read(p []byte) (int, error) { return interruptibly(r.ctx, r.in.Read, p) }

type interruptibleWriter struct {
	ctx context.Context
	out io.Writer
}

func (w interruptibleWriter) Write(p []byte) (int, error) {
	return interruptibly(w.ctx, w.out.Write, p)
}

func interruptibly(ctx context.Context, transfer func([]byte) (int, error), p []byte) (int, error) {
	var (
		n    int
		err  error
		done = make(chan struct{})
	)
	go func() {
		defer close(done)
		n, err = transfer(p)
	}()
	select {
	case <-done:
		return n, err
	case <-ctx.Done():
	}
	select {
	case <-done:
		return n, err
	case <-time.After(streamGrace):
		return 0, ctx.Err()
	}
}

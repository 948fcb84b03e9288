package backup

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"
)

const (
	// batchBytes of lines make one transaction, which the smallest heap of Neo4j must hold.
	batchBytes = 1 << 20
	// maxLineBytes bounds one node or relationship.
	maxLineBytes = 256 << 20
)

// readLines hands over an entry's lines in batches, none of them empty. It decodes one while the last is taken.
func readLines[T any](ctx context.Context, a *Archive, name string, take func([]T) error) error {
	batches := make(chan []T, 1)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(batches)
		return decodeLines(ctx, a, name, batches)
	})
	group.Go(func() error {
		for batch := range batches {
			if err := take(batch); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}

func decodeLines[T any](ctx context.Context, a *Archive, name string, out chan<- []T) error {
	entry, err := a.entries.Open(name)
	if err != nil {
		return err
	}
	defer entry.Close()
	limited := &io.LimitedReader{R: bufio.NewReaderSize(entry, 1<<16)}
	lines := json.NewDecoder(limited)
	lines.UseNumber()
	for ended := false; !ended && ctx.Err() == nil; {
		var batch []T
		for full := lines.InputOffset() + batchBytes; lines.InputOffset() < full; {
			var line T
			limited.N = maxLineBytes
			if err := lines.Decode(&line); limited.N == 0 {
				return fmt.Errorf("%s has a line of over %d MiB", name, maxLineBytes>>20)
			} else if ended = errors.Is(err, io.EOF); ended {
				break
			} else if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			batch = append(batch, line)
		}
		if len(batch) > 0 {
			select {
			case out <- batch:
			case <-ctx.Done():
			}
		}
	}
	return ctx.Err()
}

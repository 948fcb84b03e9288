package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// crowdSize is above the driver's 100 connections.
	crowdSize = 150
	// slowestAnswer is where a wait counts as a stall.
	slowestAnswer = 30 * time.Second
)

// crowd keeps many clients writing beside a training, a promotion, and a backup whose reader has stopped.
func crowd(ctx context.Context, l *lab) (string, error) {
	var (
		ending  atomic.Bool
		mu      sync.Mutex
		writes  int
		slowest time.Duration
	)
	writers, ctx := errgroup.WithContext(ctx)
	for range crowdSize {
		writers.Go(func() error {
			for !ending.Load() {
				title, text, points := l.ledger.invent()
				began := time.Now()
				if _, err := l.server.query(ctx, addReview, vars{"title": title, "text": text, "points": points}); err != nil {
					return fmt.Errorf("a write failed: %w", err)
				}
				l.ledger.expect(map[string]int64{text: points})
				mu.Lock()
				writes, slowest = writes+1, max(slowest, time.Since(began))
				mu.Unlock()
			}
			return nil
		})
	}
	began := time.Now()
	err := l.whileBackupStalls(ctx, func() error { return errors.Join(l.server.trainAndPromote(ctx), l.server.ready(ctx)) })
	ending.Store(true)
	if err = errors.Join(err, writers.Wait()); err == nil && slowest > slowestAnswer {
		err = fmt.Errorf("a write waited %v", slowest)
	}
	return fmt.Sprintf("%d clients made %.0f writes a second, and the slowest took %.1f s",
		crowdSize, float64(writes)/time.Since(began).Seconds(), slowest.Seconds()), err
}

func (s *server) trainAndPromote(ctx context.Context) error {
	job, err := s.train(ctx, "linear")
	if err != nil {
		return err
	}
	if _, err := s.succeeded(ctx, job); err != nil {
		return err
	}
	promoted, err := s.query(ctx, `mutation { promoteModel(model: "linear") { id } }`, nil)
	if err != nil {
		return fmt.Errorf("promote: %w", err)
	}
	_, err = s.succeeded(ctx, promoted.Get("promoteModel.id").Str)
	return err
}

// whileBackupStalls reads one byte of a backup, does the work, and then ends the backup with SIGTERM.
func (l *lab) whileBackupStalls(ctx context.Context, work func() error) error {
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	defer reader.Close()
	backup := l.command("backup", "-")
	backup.Stdout = writer
	if err := errors.Join(backup.Start(), writer.Close()); err != nil {
		return err
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = backup.Wait() // It is interrupted.
	}()
	if _, err = reader.Read(make([]byte, 1)); err != nil {
		return fmt.Errorf("the backup wrote nothing: %w", err)
	}
	err = errors.Join(work(), backup.Process.Signal(syscall.SIGTERM))
	select {
	case <-ended:
		return err
	case <-ctx.Done():
	case <-time.After(slowestAnswer):
	}
	return errors.Join(err, errors.New("the backup outlived SIGTERM"), backup.Process.Kill())
}

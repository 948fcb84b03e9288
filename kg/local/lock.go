package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"github.com/winegraph/winegraph/kg"
)

type lockMode int

const (
	shared    lockMode = syscall.LOCK_SH
	exclusive lockMode = syscall.LOCK_EX
)

// tryLock returns a nil file if another holder excludes us. The lock lasts until the file is
// closed here and in every child process that it was handed to.
func tryLock(path string, mode lockMode) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, kg.Errorf(kg.Unavailable, "cannot take a lock: %v", err)
	}
	if err = syscall.Flock(int(file.Fd()), int(mode)|syscall.LOCK_NB); err == nil {
		return file, nil
	}
	file.Close()
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, nil
	}
	return nil, kg.Errorf(kg.Unavailable, "cannot lock %s: %v", path, err)
}

func awaitLock(ctx context.Context, path string, mode lockMode) (*os.File, error) {
	for {
		if file, err := tryLock(path, mode); file != nil || err != nil {
			return file, err
		}
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("waiting for %s: %w", path, ctx.Err())
		case <-time.After(pollInterval):
		}
	}
}

// isLocked reports whether a lock of this mode would have to wait.
func isLocked(path string, mode lockMode) bool {
	file, err := tryLock(path, mode)
	if file != nil {
		file.Close()
	}
	return file == nil && err == nil
}

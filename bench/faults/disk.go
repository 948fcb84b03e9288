package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// fullDisk gives a second lab a small disk, fills that under its writers, and frees it again.
func fullDisk(ctx context.Context, outer *lab) (_ string, err error) {
	dir := filepath.Join(outer.dir, "full")
	disk := filepath.Join(dir, "disk")
	if err := os.MkdirAll(disk, 0o700); err != nil {
		return "", err
	}
	if exec.CommandContext(ctx, "mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", disk).Run() != nil {
		return "", skipped("this user may not mount a tmpfs")
	}
	defer func() {
		if err != nil {
			_ = os.CopyFS(filepath.Join(dir, "neo4j-logs"), os.DirFS(filepath.Join(disk, "data", "neo4j", "logs"))) // only a help
		}
		err = errors.Join(err, exec.Command("umount", "--lazy", disk).Run())
	}()
	small := outer.settings
	small.corpus = ""
	l, err := openLab(ctx, small, dir, disk)
	if err != nil {
		return "", err
	}
	defer l.close()

	var took time.Duration
	w, ballast := &writer{lab: l, to: l.server}, filepath.Join(disk, "ballast")
	err = w.whileWriting(ctx, func() error {
		time.Sleep(time.Second)
		err := eventually(ctx, func(context.Context) error {
			if err := fill(ballast); err != nil {
				return broken{err}
			}
			if w.failures.Load() == 0 {
				return errors.New("no write fails on a full disk")
			}
			return nil
		})
		_, counted := l.server.query(ctx, `{ wines { totalCount } }`, nil)
		// Neo4j gets the time to fail at a restart too.
		if err := errors.Join(err, counted, sleep(ctx, 20*time.Second), os.Remove(ballast)); err != nil {
			return err
		}
		l.note("the disk has room again")
		began := time.Now()
		err = w.write(ctx, 0)
		took = time.Since(began)
		return err
	})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%d writes refused, none lost; writing again %.1f s after room was made", w.failures.Load(), took.Seconds()), l.verify(ctx)
}

func fill(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	for block := make([]byte, 1<<20); err == nil; {
		_, err = file.Write(block)
	}
	if errors.Is(err, syscall.ENOSPC) {
		return nil
	}
	return err
}

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/winegraph/winegraph/kg/local"
)

func (s settings) timeStarts(ctx context.Context) error {
	if !local.IsNew(filepath.Join(s.data, "neo4j")) {
		return fmt.Errorf("%s has a graph already, so its first start cannot be timed", s.data)
	}
	// The first start on a machine downloads Neo4j, which is not what is being timed.
	if err := withScratchDatabase(ctx, func(*database) error { return nil }); err != nil {
		return err
	}
	fmt.Println("| Start | Seconds | Ratio | Peak MB |\n| --- | ---: | --- | ---: |")
	first, firstPeak, err := s.timeStart(ctx)
	if err != nil {
		return err
	}
	again, againPeak, err := s.timeStart(ctx)
	if err != nil {
		return err
	}
	ratio, restoring := "", ""
	if s.wants("bare") {
		bare, err := s.timeBareLoad(ctx)
		if err != nil {
			return err
		}
		fmt.Printf("| Neo4j's start and a bare `MERGE` load | %.1f | | |\n", bare.Seconds())
		ratio = fmt.Sprintf("%.2f of the bare load", first.Seconds()/bare.Seconds())
		restore, err := s.timeRestore(ctx)
		if err != nil {
			return err
		}
		restoring = fmt.Sprintf("| Restore | %.1f | %.2f of the bare load | |\n", restore.Seconds(), restore.Seconds()/bare.Seconds())
	}
	fmt.Printf("| Empty folder to ready | %.1f | %s | %d |\n", first.Seconds(), ratio, firstPeak)
	fmt.Printf("| Restart | %.1f | %.2f of the first start | %d |\n%s\n", again.Seconds(), again.Seconds()/first.Seconds(), againPeak, restoring)
	return nil
}

func (s settings) timeStart(ctx context.Context) (took time.Duration, peakMB int, err error) {
	began := time.Now()
	server, err := s.serve(ctx)
	if err != nil {
		return 0, 0, err
	}
	took = time.Since(began)
	return took, server.stop(), nil
}

func (s settings) timeRestore(ctx context.Context) (time.Duration, error) {
	dir, err := os.MkdirTemp("", "winegraph-bench")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	var began time.Time
	for _, command := range [][]string{{"backup", "--data", s.data}, {"restore", "--data", filepath.Join(dir, "data")}} {
		began = time.Now()
		if output, err := exec.CommandContext(ctx, s.binary, append(command, filepath.Join(dir, "backup.zip"))...).CombinedOutput(); err != nil {
			return 0, fmt.Errorf("%s: %w: %s", command[0], err, output)
		}
	}
	return time.Since(began), nil
}

// withScratchDatabase has the Java that suits long queries best.
func withScratchDatabase(ctx context.Context, use func(*database) error) error {
	dir, err := os.MkdirTemp("", "winegraph-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	db, err := openTuned(ctx, dir, false)
	if err != nil {
		return err
	}
	defer db.close()
	return use(db)
}

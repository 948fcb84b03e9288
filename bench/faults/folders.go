package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// These scenarios kill a command that fills a new data folder, and then use the folder.

// folderKills is the most of each, since every one starts Neo4j several times.
const folderKills = 3

// killFirstImport uses a file that is large enough for Neo4j's offline importer.
func killFirstImport(ctx context.Context, l *lab) (string, error) {
	const rows = 3000
	csv, path := []byte("title,description,points\n"), filepath.Join(l.dir, "first.csv")
	for i := range rows {
		csv = fmt.Appendf(csv, "Lot %d Red 2020,%s,%d\n", i, strings.Repeat("Plum and clove. ", 180), 80+i%20)
	}
	if err := os.WriteFile(path, csv, 0o600); err != nil {
		return "", err
	}
	return l.killInNewFolders(ctx, "first", []string{"import", path}, "", true)
}

// killMigration restores a backup of the first format. Any later command must finish its migration.
func killMigration(ctx context.Context, l *lab) (string, error) {
	return l.killInNewFolders(ctx, "migration", []string{"restore", "internal/e2e/testdata/backup-format-1.zip"}, "migrating the graph", false)
}

// killInNewFolders runs a command once to its end. It then kills it at moments spread between its
// printing a cue, or else its start, and its end, and expects the same graph.
func (l *lab) killInNewFolders(ctx context.Context, name string, args []string, cue string, runsAgain bool) (string, error) {
	var (
		span  time.Duration
		want  []byte
		kills = min(l.kills, folderKills)
	)
	for i := range kills + 1 {
		in := func(args ...string) *exec.Cmd {
			return l.command(append(args, "--data", filepath.Join(l.dir, fmt.Sprint(name, i)))...)
		}
		command, cued := in(args...), &cueWriter{cue: cue, seen: make(chan struct{})}
		if command.Stderr = cued; cue == "" {
			close(cued.seen)
		}
		ended := make(chan error, 1)
		if err := command.Start(); err != nil {
			return "", err
		}
		go func() { ended <- command.Wait() }()
		select {
		case <-cued.seen:
		case err := <-ended:
			return "", errors.Join(err, fmt.Errorf("it ended without printing %q", cue))
		}
		began := time.Now()
		if i > 0 {
			_ = sleep(ctx, time.Duration((float64(i-1)+l.random.Float64())/float64(kills)*float64(span)))
			_ = command.Process.Kill() // It may have ended already.
		}
		err := <-ended
		if i == 0 {
			span = time.Since(began)
		} else if err = nil; runsAgain {
			err = in(args...).Run()
		}
		if err != nil {
			return "", fmt.Errorf("run %d: %w", i, err)
		}
		got, err := in("cypher", "--format", "csv", graphSummary).Output()
		if i == 0 {
			want = got
		}
		if err != nil || !bytes.Equal(got, want) {
			return "", errors.Join(err, fmt.Errorf("after kill %d the graph has\n%s\nand not\n%s", i, got, want))
		}
	}
	return fmt.Sprintf("%d kills within %.0f s, and the same graph after each", kills, span.Seconds()), nil
}

const graphSummary = `MATCH (n:Wine|Review|Cuvee|Winery|Region|Variety|Import)
	RETURN labels(n)[0] AS kind, count(n), sum(size(keys(n))), sum(COUNT { (n)-->() }) ORDER BY kind`

// cueWriter closes seen when it is first given its cue.
type cueWriter struct {
	cue  string
	seen chan struct{}
}

func (w *cueWriter) Write(text []byte) (int, error) {
	if w.cue != "" && bytes.Contains(text, []byte(w.cue)) {
		w.cue = ""
		close(w.seen)
	}
	return len(text), nil
}

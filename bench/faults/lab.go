package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/config"

	"github.com/winegraph/winegraph/internal/catalog/sample"
	"github.com/winegraph/winegraph/kg/local"
)

const adminKey = "wg_faults_admin_key_0123456789"

// lab is a data folder with its managed Neo4j and a server, and the record of what they were told.
type lab struct {
	settings
	// dir holds the files to import, and the log.
	dir, data string
	log       *os.File
	random    *rand.Rand

	database *local.Server
	driver   neo4j.DriverWithContext
	server   *server
	ledger   *ledger
	// feeds counts those that the shop has sent.
	feeds int
}

// openLab claims Neo4j itself, so that it stays up while winegraph is down.
func openLab(ctx context.Context, s settings, dir, disk string) (_ *lab, err error) {
	l := &lab{settings: s, dir: dir, data: filepath.Join(disk, "data"), random: rand.New(rand.NewPCG(s.seed, 0)), ledger: newLedger()}
	defer func() {
		if err != nil {
			l.close()
		}
	}()
	if l.log, err = os.Create(filepath.Join(dir, "winegraph.log")); err != nil {
		return nil, err
	}
	managed := local.Config{Dir: filepath.Join(l.data, "neo4j"), Version: s.neo4jVersion}
	if s.corpus == "" {
		managed.Heap, managed.PageCache, managed.Light = "512m", "256m", true
		l.corpus = filepath.Join(dir, sample.Name)
		if err := os.WriteFile(l.corpus, sample.CSV(), 0o600); err != nil {
			return nil, err
		}
	}
	if l.database, err = local.Start(ctx, managed); err != nil {
		return nil, err
	}
	l.driver, err = neo4j.NewDriverWithContext(l.database.URI, neo4j.BasicAuth(l.database.User, l.database.Password, ""),
		func(c *config.Config) { c.TelemetryDisabled = true })
	if err != nil {
		return nil, err
	}
	l.server, err = l.serve(ctx, l.corpus)
	return l, err
}

func (l *lab) close() {
	if l.server != nil {
		l.server.stop()
	}
	if l.driver != nil {
		_ = l.driver.Close(context.Background())
	}
	if l.database != nil {
		_ = l.database.Close()
	}
	_ = l.log.Close()
}

// command runs winegraph on the lab's data folder, unless the arguments name another.
func (l *lab) command(args ...string) *exec.Cmd {
	cmd := exec.Command(l.binary, args...)
	cmd.Stderr = l.log
	cmd.Env = append(os.Environ(), "WINEGRAPH_DATA="+l.data, "WINEGRAPH_SAMPLE=false", "WINEGRAPH_ADMIN_KEY="+adminKey,
		"WINEGRAPH_NEO4J_URI=", "WINEGRAPH_BLOBS=", "WINEGRAPH_NEO4J_PASSWORD="+l.database.Password,
		"WINEGRAPH_NEO4J_VERSION="+l.neo4jVersion, "WINEGRAPH_TORCH_THREADS=1")
	return cmd
}

func (l *lab) note(format string, args ...any) {
	fmt.Fprintf(l.log, "%s faults: %s\n", time.Now().Format(time.RFC3339Nano), fmt.Sprintf(format, args...))
}

// cypher goes directly over Bolt.
func (l *lab) cypher(ctx context.Context, statement string, params map[string]any) ([][]any, error) {
	session := l.driver.NewSession(ctx, neo4j.SessionConfig{FetchSize: neo4j.FetchAll})
	defer session.Close(ctx)
	result, err := session.Run(ctx, statement, params)
	if err != nil {
		return nil, err
	}
	var rows [][]any
	for result.Next(ctx) {
		rows = append(rows, result.Record().Values)
	}
	return rows, result.Err()
}

// neo4jProcesses are those of the lab's own Neo4j.
func (l *lab) neo4jProcesses() (running struct{ JavaPID, SupervisorPID int }, err error) {
	published, err := os.ReadFile(filepath.Join(l.data, "neo4j", "running.json"))
	if err != nil {
		return running, err
	}
	return running, json.Unmarshal(published, &running)
}

// patience is how long anything may take to recover, on a busy machine.
const patience = 4 * time.Minute

// broken is a failure that no waiting mends.
type broken struct{ error }

// eventually tries until check succeeds, and otherwise returns its last error.
func eventually(ctx context.Context, check func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for pause := 5 * time.Millisecond; ; pause = min(pause*5/4, time.Second/4) {
		err := check(ctx)
		if _, final := errors.AsType[broken](err); err == nil || final || sleep(ctx, pause) != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}

// timed is how long it takes for check to succeed.
func timed(ctx context.Context, check func(context.Context) error) (time.Duration, error) {
	began := time.Now()
	err := eventually(ctx, check)
	return time.Since(began).Round(time.Millisecond), err
}

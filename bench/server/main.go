// Command server times the winegraph binary: its start against a bare load of the same graph, and
// its GraphQL against @neo4j/graphql on the same Neo4j. See docs/performance.md.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/winegraph/winegraph/kg/local"
)

type settings struct {
	binary, corpus, data, peer string
	parts, operations          string
	window                     time.Duration
	seed                       uint64
}

func main() {
	local.SuperviseIfAsked()
	var s settings
	flag.StringVar(&s.binary, "binary", "bin/winegraph", "the winegraph to time")
	flag.StringVar(&s.corpus, "corpus", "", "a file of reviews")
	flag.StringVar(&s.data, "data", "", "a data folder to keep between runs (default a temporary one)")
	flag.StringVar(&s.peer, "peer", "bench/server/peer/dist/server.js", "the built peer")
	flag.StringVar(&s.parts, "parts", "start,bare,warm,cold,peer", "what to time")
	flag.StringVar(&s.operations, "operations", "", "only these operations, separated by commas")
	flag.DurationVar(&s.window, "window", 4*time.Second, "how long each measurement of an operation lasts")
	flag.Uint64Var(&s.seed, "seed", 1, "of the requests' parameters")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := s.run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (s settings) wants(part string) bool { return strings.Contains(","+s.parts+",", ","+part+",") }

func (s settings) run(ctx context.Context) (err error) {
	if s.data == "" {
		if s.data, err = os.MkdirTemp("", "winegraph-bench"); err != nil {
			return err
		}
		defer os.RemoveAll(s.data)
	}
	if s.wants("start") {
		if err := s.timeStarts(ctx); err != nil {
			return err
		}
	}
	if s.wants("warm") || s.wants("cold") || s.wants("peer") {
		return s.timeOperations(ctx)
	}
	return nil
}

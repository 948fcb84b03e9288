// Command server times the winegraph binary: its start against a bare load of the same graph, its
// GraphQL against @neo4j/graphql on the same Neo4j and against Meilisearch, and each feature by each interface. See
// docs/performance.md.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/winegraph/winegraph/kg/local"
)

type settings struct {
	binary, peer, meilisearch, found, parts string
	// compared is the one corpus on which the bare load and the peer are run too.
	compared     string
	corpus, data string
	only         *regexp.Regexp
	window       time.Duration
	seed         uint64
}

func main() {
	local.SuperviseIfAsked()
	s := settings{only: new(regexp.Regexp)}
	flag.StringVar(&s.binary, "binary", "bin/winegraph", "the winegraph to time")
	flag.StringVar(&s.compared, "compare", "", "which of the files to run bare, cold, peer and meilisearch on")
	flag.StringVar(&s.data, "data", "", "a folder to keep the graphs in between runs (default a temporary one)")
	flag.StringVar(&s.peer, "peer", "bench/server/peer/dist/server.js", "the built peer")
	flag.StringVar(&s.meilisearch, "meilisearch", "meilisearch", "the Meilisearch to compare with")
	flag.StringVar(&s.found, "found", ".cache/found.json", "where ranking writes the wines that it found for descriptive queries")
	flag.StringVar(&s.parts, "parts", "start,bare,warm,meilisearch,peer,cold,writes,features", "what to time; ranking is a further part")
	flag.TextVar(s.only, "only", regexp.MustCompile(""), "a pattern for the names of the operations and features to time")
	flag.DurationVar(&s.window, "window", 4*time.Second, "how long each measurement of an operation lasts")
	flag.Uint64Var(&s.seed, "seed", 1, "of the requests' parameters")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := s.run(ctx, flag.Args())
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (s settings) wants(part string) bool {
	isComparison := part == "bare" || part == "cold" || part == "peer" || part == "meilisearch"
	return slices.Contains(strings.Split(s.parts, ","), part) && (!isComparison || s.corpus == s.compared)
}

func (s settings) run(ctx context.Context, corpora []string) (err error) {
	root := s.data
	if root == "" {
		if root, err = os.MkdirTemp("", "winegraph-bench"); err != nil {
			return err
		}
		defer os.RemoveAll(root)
	}
	var features []map[string]timing
	for _, s.corpus = range corpora {
		s.data = filepath.Join(root, filepath.Base(s.corpus))
		fmt.Printf("## %s\n\n", filepath.Base(s.corpus))
		timings, err := s.timeCorpus(ctx)
		if err != nil {
			return err
		}
		features = append(features, timings)
	}
	if s.wants("features") {
		s.printFeatures(features)
	}
	return nil
}

func (s settings) timeCorpus(ctx context.Context) (map[string]timing, error) {
	if s.wants("start") {
		if err := s.timeStarts(ctx); err != nil {
			return nil, err
		}
	}
	if s.wants("warm") || s.wants("cold") || s.wants("peer") || s.wants("writes") {
		if err := s.timeOperations(ctx); err != nil {
			return nil, err
		}
	}
	if s.wants("ranking") {
		if err := s.compareRankings(ctx); err != nil {
			return nil, err
		}
	}
	if !s.wants("features") {
		return nil, nil
	}
	return s.timeFeatures(ctx)
}

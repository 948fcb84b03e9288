package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/winegraph/winegraph/kg/local"
)

// comparison holds one run's results, by operation.
type comparison struct {
	settings
	db         *database
	specimens  []specimen
	operations []operation
	// busy is warm, while reviews are added at busyRate a second.
	warm, busy, cold, peer, engine map[string]result
	busyRate                       float64
	writes, peerWrites             measurement
	// answers are ours to the first requests of each operation, for checking the peer's against.
	answers map[string][]string
	peakMB  int
}

const checkedAnswers = 20

func (s settings) timeOperations(ctx context.Context) (err error) {
	c := &comparison{settings: s, answers: map[string][]string{}, operations: slices.DeleteFunc(operations(), func(op operation) bool {
		return !s.only.MatchString(op.name)
	})}
	// Holding Neo4j here keeps it running from one server to the next.
	if c.db, err = openDatabase(ctx, s.data); err != nil {
		return err
	}
	defer func() { c.db.close() }()
	// Our writes come after the others' reads, which must find the graph that our answers came from.
	for _, part := range []struct {
		name string
		time func() error
	}{
		{"warm", func() error { return c.withOurs(ctx, c.timeWarm) }},
		{"meilisearch", func() error { return c.timeMeilisearch(ctx) }},
		{"peer", func() error { return c.withFullCompiler(ctx, c.timePeer) }},
		{"cold", func() error { return c.withOurs(ctx, c.timeCold, "--cache-mb", "0") }},
		{"writes", func() error { return c.withOurs(ctx, c.timeWrites) }},
	} {
		if !s.wants(part.name) {
			continue
		}
		fmt.Fprintln(os.Stderr, "timing", part.name)
		if err := part.time(); err != nil {
			return err
		}
	}
	c.print()
	return nil
}

// withFullCompiler gives the peer, whose queries are long, the Java that suits those best.
func (c *comparison) withFullCompiler(ctx context.Context, use func(context.Context) error) error {
	reopen := func(light bool) error {
		c.db.close()
		db, err := openTuned(ctx, c.data, light)
		if err == nil {
			c.db = db
		}
		return err
	}
	if !local.HasFewCores() {
		return use(ctx)
	}
	if err := reopen(false); err != nil {
		return err
	}
	return errors.Join(use(ctx), reopen(true))
}

func (c *comparison) withOurs(ctx context.Context, use func(context.Context, *process) error, flags ...string) error {
	server, err := c.serve(ctx, flags...)
	if err != nil {
		return err
	}
	defer func() { c.peakMB = max(c.peakMB, server.stop()) }()
	if c.specimens, err = drawSpecimens(ctx, c.db); err != nil {
		return err
	}
	if err := awaitBackground(ctx, c.db); err != nil {
		return err
	}
	return use(ctx, server)
}

func (c *comparison) timeWarm(ctx context.Context, server *process) (err error) {
	c.warm, err = c.timeReads(ctx, server)
	return err
}

func (c *comparison) timeCold(ctx context.Context, server *process) (err error) {
	c.cold, err = c.timeReads(ctx, server)
	return err
}

// timeWrites times writes alone, which also warms the JVM, and then reads among a few of them.
func (c *comparison) timeWrites(ctx context.Context, server *process) (err error) {
	writing, reviews := &process{url: server.url, path: server.path, key: adminKey}, c.newReviews()
	if c.writes, err = c.measureWrites(ctx, writing, reviews.ours); err != nil {
		return err
	}
	stop := keepWriting(writing, reviews.ours)
	c.busy, err = c.timeReads(ctx, server)
	var writeErr error
	c.busyRate, writeErr = stop()
	return errors.Join(err, writeErr)
}

func (c *comparison) timeReads(ctx context.Context, server *process) (results map[string]result, err error) {
	results = map[string]result{}
	for _, op := range c.operations {
		bodies := c.requests(op, c.specimens, func(ours, _ vars) vars { return vars{"query": op.query, "variables": ours} })
		if results[op.name], err = c.measureBoth(ctx, server, bodies); err != nil {
			return nil, err
		}
		if c.answers[op.name], err = answersTo(server, bodies[:checkedAnswers]); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// awaitBackground lets a server fill its cache, and Neo4j the analysts' indexes, before anything is timed.
func awaitBackground(ctx context.Context, db *database) error {
	for idle := 0; idle < 20; time.Sleep(100 * time.Millisecond) {
		busy, err := db.rows(ctx, `SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery STARTS WITH 'UNWIND $ids' RETURN 1`, nil)
		if err != nil {
			return err
		}
		if idle++; len(busy) > 0 {
			idle = 0
		}
	}
	_, err := db.rows(ctx, `CALL db.awaitIndexes(1800)`, nil)
	return err
}

func answersTo(server *process, bodies [][]byte) (answers []string, err error) {
	c, err := dial(server)
	if err != nil {
		return nil, err
	}
	defer c.connection.Close()
	for _, body := range bodies {
		answer, err := c.post(body)
		if err != nil {
			return nil, err
		}
		answers = append(answers, string(answer))
	}
	return answers, nil
}

func (c *comparison) print() {
	fmt.Println("| A second | Under writes | Peer | Ratio | Meilisearch | Ratio | At rest | No cache | p50, p99 at rest | Under writes | Peer |")
	fmt.Println("| ---" + strings.Repeat(" | ---:", 10) + " |")
	var logRatios, compared float64
	for _, op := range c.operations {
		rate := func(of map[string]result) float64 { return of[op.name].eight.perSecond }
		busy, peer, engine := rate(c.busy), rate(c.peer), rate(c.engine)
		cells := []string{op.name}
		for _, number := range []float64{busy, peer, busy / peer, engine, busy / engine, rate(c.warm), rate(c.cold)} {
			cells = append(cells, formatNumber(number))
		}
		cells = append(cells, c.warm[op.name].one.latencies(), c.busy[op.name].one.latencies(), c.peer[op.name].one.latencies())
		fmt.Println("|", strings.Join(cells, " | "), "|")
		if formatNumber(busy/peer) != "" {
			logRatios, compared = logRatios+math.Log(busy/peer), compared+1
		}
	}
	if compared > 0 {
		fmt.Printf("\nGeometric mean of the ratios to the peer: %s.", formatNumber(math.Exp(logRatios/compared)))
	}
	if c.wants("writes") {
		fmt.Printf("\nWrites a second beside the reads: %.1f. From %d clients alone: %s (p50, p99 %s); the peer's: %s.", c.busyRate, writers,
			formatNumber(c.writes.perSecond), c.writes.latencies(), formatNumber(c.peerWrites.perSecond))
	}
	fmt.Printf("\nwinegraph's peak memory: %d MB.\n\n", c.peakMB)
}

// formatNumber is empty for what was not measured.
func formatNumber(value float64) string {
	switch {
	case value == 0 || math.IsNaN(value) || math.IsInf(value, 0):
		return ""
	case value < 1:
		return fmt.Sprintf("%.2f", value)
	case value < 20:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.0f", value)
}

func (m measurement) latencies() string {
	if m.p50 == 0 {
		return ""
	}
	return formatNumber(m.p50.Seconds()*1000) + ", " + formatNumber(m.p99.Seconds()*1000)
}

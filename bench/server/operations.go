package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"time"
)

// comparison holds one run's results, by operation.
type comparison struct {
	settings
	db               *database
	specimens        []specimen
	operations       []operation
	warm, cold, peer map[string]result
	// answers are ours to the first requests of each operation, for checking the peer's against.
	answers map[string][]string
	peakMB  int
}

const checkedAnswers = 20

func (s settings) timeOperations(ctx context.Context) (err error) {
	c := &comparison{settings: s, answers: map[string][]string{}, operations: slices.DeleteFunc(operations(), func(op operation) bool {
		return !s.only.MatchString(op.name)
	})}
	// Holding Neo4j here keeps the same one, warm, for every server in turn.
	if c.db, err = openDatabase(ctx, s.data); err != nil {
		return err
	}
	defer c.db.close()
	if s.wants("warm") {
		if c.warm, c.peakMB, err = c.timeOurs(ctx); err != nil {
			return err
		}
	}
	if s.wants("peer") {
		if c.peer, err = c.timePeer(ctx); err != nil {
			return err
		}
	}
	if s.wants("cold") {
		if c.cold, _, err = c.timeOurs(ctx, "--cache-mb", "0"); err != nil {
			return err
		}
	}
	c.print()
	return nil
}

func (c *comparison) timeOurs(ctx context.Context, flags ...string) (results map[string]result, peakMB int, err error) {
	server, err := c.serve(ctx, flags...)
	if err != nil {
		return nil, 0, err
	}
	defer func() { peakMB = server.stop() }()
	if c.specimens, err = drawSpecimens(ctx, c.db); err != nil {
		return nil, 0, err
	}
	if err := awaitBackground(ctx, c.db); err != nil {
		return nil, 0, err
	}
	results = map[string]result{}
	for _, op := range c.operations {
		fmt.Fprintln(os.Stderr, "winegraph", flags, op.name)
		bodies := c.requests(op, c.specimens, "")
		if results[op.name], err = c.measureBoth(ctx, server, bodies); err != nil {
			return nil, 0, err
		}
		if c.answers[op.name], err = answersTo(server, bodies[:checkedAnswers]); err != nil {
			return nil, 0, err
		}
	}
	return results, 0, nil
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
	fmt.Println("| Operation | Peer /s | Warm /s | Ratio | No cache /s | Ratio | Peer p50, p99 | Warm p50, p99 | No cache p50, p99 |")
	fmt.Println("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |")
	var logRatios, compared float64
	for _, op := range c.operations {
		warm, cold, peer := c.warm[op.name], c.cold[op.name], c.peer[op.name]
		ratio := func(ours result) float64 { return ours.eight.perSecond / peer.eight.perSecond }
		fmt.Printf("| %s | %s | %s | %s | %s | %s | %s | %s | %s |\n", op.name, formatNumber(peer.eight.perSecond),
			formatNumber(warm.eight.perSecond), formatNumber(ratio(warm)), formatNumber(cold.eight.perSecond), formatNumber(ratio(cold)),
			peer.one.latencies(), warm.one.latencies(), cold.one.latencies())
		if formatNumber(ratio(warm)) != "" {
			logRatios, compared = logRatios+math.Log(ratio(warm)), compared+1
		}
	}
	if compared > 0 {
		fmt.Printf("\nGeometric mean of the warm ratios: %s.", formatNumber(math.Exp(logRatios/compared)))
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

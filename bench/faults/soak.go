package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	card = ` fragment Card on Wine { id title vintage points price winery { name } varieties { name } region { name path { name } } }`
	// writeEvery is how many of a client's requests come to one write.
	writeEvery    = 100
	memorySamples = 10
	// Memory is flat if it ends within this of what it was once the caches were warm.
	flatFactor, flatSlackMB = 1.25, 32
	// A shorter soak than this ends before they are.
	shortestJudged = 2 * time.Minute
)

// reading is a query whose variable $x is a wine's ID, a word, or a number of points.
type reading struct{ query, x string }

func readings() []reading {
	return []reading{
		{`query($x: Float) { wines(filter: {points: {gte: $x}}, orderBy: {field: POINTS}, first: 24) { totalCount nodes { ...Card } } }` + card, "points"},
		{`query($x: Float) { wines(filter: {points: {gte: $x}}) { facets { country { name count } descriptor(first: 10) { name count } } } }`, "points"},
		{`query($x: Float) { reviewStats(filter: {points: {gte: $x}}, groupBy: VARIETY) { name count meanPoints } }`, "points"},
		{`query($x: ID!) { node(id: $x) { ... on Wine { ...Card reviews { nodes { text descriptors { name } predictions { value } } } } } }` + card, "wine"},
		{`query($x: ID!) { node(id: $x) { ... on Wine { similar { score wine { ...Card } } } } }` + card, "wine"},
		{`query($x: String!) { search(text: $x) { hits { snippet wine { ...Card } } } }` + card, "word"},
		{`query($x: String!) { suggest(prefix: $x) { label } }`, "word"},
		{`query($x: String!) { ask(question: $x) { understood hits { reason wine { title } } } }`, "word"},
		{`query($x: String!) { analyze(text: $x) { mentions { descriptor { name } } predictions { value } } }`, "word"},
	}
}

// soak fails at the first error, and if memory keeps growing.
func soak(ctx context.Context, l *lab) (string, error) {
	listed, err := l.server.query(ctx, `{ wines(first: 1000) { nodes { id } } }`, nil)
	if err != nil {
		return "", err
	}
	values := map[string][]any{
		"points": {80, 85, 88, 90, 92, 95},
		"word":   {"cherry", "pinot noir", "earthy red under $30", "riesling with lime", "chard", "not oaky, 90+"},
		"wine":   listed.Get("wines.nodes.#.id").Value().([]any),
	}
	var (
		reads            atomic.Int64
		heap, resident   []int
		w, writesBefore  = &writer{lab: l, to: l.server}, l.ledger.writes.Load()
		ends, queries    = time.Now().Add(l.soak), readings()
		clients, working = errgroup.WithContext(ctx)
	)
	for client := range l.clients {
		random := rand.New(rand.NewPCG(l.seed, uint64(client)))
		clients.Go(func() (err error) {
			for err == nil && time.Now().Before(ends) {
				if random.IntN(writeEvery) == 0 {
					// Nine reviews in ten are deleted again, so that the graph's growth is not taken for a leak.
					err = w.write(working, []int{1, 5}[min(random.IntN(10), 1)])
					continue
				}
				read := queries[random.IntN(len(queries))]
				_, err = l.server.query(working, read.query, vars{"x": values[read.x][random.IntN(len(values[read.x]))]})
				reads.Add(1)
			}
			return err
		})
	}
	clients.Go(func() error {
		for range memorySamples {
			if err := sleep(working, l.soak/memorySamples); err != nil {
				return err
			}
			// The collector's goal follows the live heap, and not the garbage of the moment.
			goal, err := l.server.metric(working, "go_memstats_next_gc_bytes")
			if err != nil {
				return err
			}
			inUse, _ := l.server.metric(working, "process_resident_memory_bytes") // Not every system has it.
			heap, resident = append(heap, int(goal)>>20), append(resident, int(inUse)>>20)
		}
		return nil
	})
	if err := clients.Wait(); err != nil {
		return "", err
	}
	measured := fmt.Sprintf("%d clients for %v: %d reads, %d writes, %d errors; MB over time: heap goal %v, resident %v",
		l.clients, l.soak, reads.Load(), l.ledger.writes.Load()-writesBefore, w.failures.Load(), heap, resident)
	warm, late := slices.Max(heap[:memorySamples/2]), slices.Min(heap[memorySamples-3:])
	if w.failures.Load() > 0 || l.soak >= shortestJudged && float64(late) > flatFactor*float64(warm)+flatSlackMB {
		return "", fmt.Errorf("errors, or memory that grows: %s", measured)
	}
	return measured, nil
}

package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// marker begins the text of every review that the suite writes.
const marker = "Ledger "

// ledger is what the server has acknowledged, and so must have exactly once.
type ledger struct {
	serial, writes atomic.Int64

	mu sync.Mutex
	// points are by the text of a review.
	points map[string]int64
	// jobs have yet to be seen to succeed.
	jobs []acceptedJob
}

// acceptedJob brings the given reviews by the time that it has ended.
type acceptedJob struct {
	id     string
	brings map[string]int64
}

func newLedger() *ledger { return &ledger{points: map[string]int64{}} }

// invent makes a review that is like no other.
func (l *ledger) invent() (title, text string, points int64) {
	n := l.serial.Add(1)
	tastes := []string{"black cherry", "vanilla", "lemon", "leather", "plum", "wet slate", "clove"}
	return fmt.Sprintf("Estate %d Lot %d Red %d", n%40, n, 2000+n%20),
		fmt.Sprintf("%s%d: %s and %s, with a firm finish.", marker, n, tastes[n%7], tastes[n/7%7]), 82 + n%7*2
}

func (l *ledger) record(edit func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.writes.Add(1)
	edit()
}

func (l *ledger) expect(reviews map[string]int64) { l.record(func() { maps.Copy(l.points, reviews) }) }

func (l *ledger) await(job acceptedJob) { l.record(func() { l.jobs = append(l.jobs, job) }) }

// settle waits for all jobs, then verifies.
func (l *lab) settle(ctx context.Context) error {
	for _, job := range l.ledger.jobs {
		if _, err := l.server.succeeded(ctx, job.id); err != nil {
			return err
		}
		maps.Copy(l.ledger.points, job.brings)
	}
	l.ledger.jobs = nil
	return l.verify(ctx)
}

// verify holds the graph against the ledger, and the index against the graph. Jobs may be at
// work meanwhile, but no other writer.
func (l *lab) verify(ctx context.Context) error {
	return eventually(ctx, func(ctx context.Context) error {
		if err := l.server.ready(ctx); err != nil {
			return err
		}
		rows, err := l.cypher(ctx, `
			MATCH (h:Winegraph) WITH h, h.version AS before
			CALL () { MATCH (r:Review) RETURN collect([r.id, r.text, r.points, COUNT { (r)-[:REVIEWS]->() }]) AS reviews }
			RETURN before, reviews, COUNT { (:Wine) }`, nil)
		if err != nil {
			return err
		}
		version, reviews, wines := rows[0][0].(int64), rows[0][1].([]any), rows[0][2].(int64)
		if err := l.ledger.check(reviews); err != nil {
			return broken{err}
		}
		return l.checkIndex(ctx, version, reviews, wines)
	})
}

func (l *ledger) check(reviews []any) error {
	seen := map[string]bool{}
	for _, row := range reviews {
		review := row.([]any)
		text, _ := review[1].(string)
		points, expected := l.points[text]
		coming := slices.ContainsFunc(l.jobs, func(job acceptedJob) bool { return job.brings[text] != 0 })
		switch {
		case review[3] != int64(1):
			return fmt.Errorf("%s reviews %d wines", review[0], review[3])
		case !strings.HasPrefix(text, marker):
		case seen[text]:
			return fmt.Errorf("doubled: %q", text)
		case !expected && !coming:
			return fmt.Errorf("deleted or never written, yet there: %q", text)
		case expected && review[2] != points:
			return fmt.Errorf("an edit is lost: %q has %v points, not %d", text, review[2], points)
		}
		seen[text] = true
	}
	for text := range l.points {
		if !seen[text] {
			return fmt.Errorf("lost: %q", text)
		}
	}
	return nil
}

// checkIndex compares only what was read at one version, and is otherwise to be tried again.
func (l *lab) checkIndex(ctx context.Context, version int64, reviews []any, wines int64) error {
	served := map[string]string{}
	var servedWines, servedHigh, high int64
	for after := any(nil); ; {
		page, err := l.server.query(ctx, `query($after: String) { version wines { totalCount } high: reviews(filter: {points: {gte: 90}}) { totalCount }
			reviews(first: 1000, after: $after) { pageInfo { hasNextPage endCursor } nodes { id points } } }`, vars{"after": after})
		if err != nil {
			return err
		}
		if at := page.Get("version").Int(); at != version {
			return fmt.Errorf("the index is at version %d, and the graph was at %d", at, version)
		}
		for _, review := range page.Get("reviews.nodes").Array() {
			served[review.Get("id").Str] = review.Get("points").String()
		}
		servedWines, servedHigh = page.Get("wines.totalCount").Int(), page.Get("high.totalCount").Int()
		if after = page.Get("reviews.pageInfo.endCursor").Str; !page.Get("reviews.pageInfo.hasNextPage").Bool() {
			break
		}
	}
	if head, err := l.cypher(ctx, `MATCH (h:Winegraph) RETURN h.version`, nil); err != nil || head[0][0] != version {
		return errors.Join(err, errors.New("the graph moved on while it was compared"))
	}
	stored := map[string]string{}
	for _, row := range reviews {
		id := row.([]any)[0].(string)
		stored[id] = ""
		if points, scored := row.([]any)[2].(int64); scored {
			if stored[id] = fmt.Sprint(points); points >= 90 {
				high++
			}
		}
	}
	if !maps.Equal(served, stored) || servedWines != wines || servedHigh != high {
		return broken{fmt.Errorf("index and graph differ at version %d: %d and %d reviews, %d and %d of 90 points, %d and %d wines",
			version, len(served), len(stored), servedHigh, high, servedWines, wines)}
	}
	return nil
}

package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// twoImports runs one file twice, and another that shares its wineries, all at once.
func twoImports(ctx context.Context, l *lab) (string, error) {
	first, err := l.newBatch()
	second, secondErr := l.newBatch()
	if err := errors.Join(err, secondErr); err != nil {
		return "", err
	}
	var imports errgroup.Group
	for _, b := range []batch{first, first, second} {
		imports.Go(l.command("import", b.path).Run)
		l.ledger.expect(b.reviews)
	}
	if err := imports.Wait(); err != nil {
		return "", err
	}
	doubled, err := l.cypher(ctx, `MATCH (w:Wine) WHERE w.title STARTS WITH 'Estate' WITH w.title AS title, count(*) AS n WHERE n > 1 RETURN title`, nil)
	if len(doubled) > 0 {
		err = fmt.Errorf("doubled wines: %.200v", doubled)
	}
	return "three imports at once, two of one file", err
}

// replica serves the lab's graph as an outside one, with a data folder of its own and shared blobs.
func (l *lab) replica(ctx context.Context, name, uri string) (*server, error) {
	return l.serve(ctx, "--data", filepath.Join(l.dir, name), "--blobs", filepath.Join(l.data, "blobs"), "--neo4j-uri", uri)
}

func replicas(ctx context.Context, l *lab) (string, error) {
	routed := strings.Replace(l.database.URI, "bolt://", "neo4j://", 1)
	one, err := l.replica(ctx, "one", routed)
	if err != nil {
		return "", err
	}
	defer one.stop()
	other, err := l.replica(ctx, "other", routed)
	if err != nil {
		return "", err
	}
	defer other.stop()

	var measured []string
	for _, check := range []func(ctx context.Context, one, other *server) (string, error){l.shareWrites, l.shareKeys, l.shareWork, l.shareBoltWrites} {
		result, err := check(ctx, one, other)
		if err != nil {
			return "", err
		}
		measured = append(measured, result)
	}
	return strings.Join(measured, "; "), nil
}

// shows succeeds once the server has the review with those points.
func (s *server) shows(id string, points int64) func(context.Context) error {
	return func(ctx context.Context) error {
		data, err := s.query(ctx, `query($id: ID!) { node(id: $id) { ... on Review { points } } }`, vars{"id": id})
		if err == nil && data.Get("node.points").Int() != points {
			err = fmt.Errorf("%s does not show %s with %d points", s.address, id, points)
		}
		return err
	}
}

func (l *lab) shareWrites(ctx context.Context, one, other *server) (string, error) {
	var delays []time.Duration
	for range 11 {
		title, text, points := l.ledger.invent()
		added, err := one.query(ctx, addReview, vars{"title": title, "text": text, "points": points})
		if err != nil {
			return "", err
		}
		l.ledger.expect(map[string]int64{text: points})
		took, err := timed(ctx, other.shows(added.Get("addReview.review.id").Str, points))
		if err != nil {
			return "", err
		}
		delays, one, other = append(delays, took), other, one
	}
	slices.Sort(delays)
	return fmt.Sprintf("a write showed on the other in %v, at worst %v", delays[len(delays)/2], slices.Max(delays)), nil
}

func (l *lab) shareKeys(ctx context.Context, one, other *server) (string, error) {
	made, err := l.command("keys", "create", "replicas").Output()
	if err != nil {
		return "", err
	}
	ask := func(ctx context.Context, s *server) error {
		_, err := s.queryAs(ctx, strings.TrimSpace(string(made)), `{ version }`, nil)
		return err
	}
	if err := errors.Join(ask(ctx, one), ask(ctx, other), l.command("keys", "revoke", "replicas").Run()); err != nil {
		return "", err
	}
	took, err := timed(ctx, func(ctx context.Context) error {
		if codeOf(ask(ctx, one)) != "UNAUTHENTICATED" || codeOf(ask(ctx, other)) != "UNAUTHENTICATED" {
			return errors.New("a revoked key still works")
		}
		return nil
	})
	return fmt.Sprintf("a revocation within %v", took), err
}

// shareWork has each job leave a trace that a second run would double.
func (l *lab) shareWork(ctx context.Context, one, other *server) (string, error) {
	const jobs = 4
	before, err := l.countTrained(ctx)
	var submitted []string
	for i := 0; i < jobs && err == nil; i++ {
		var id string
		id, err = []*server{one, other}[i%2].train(ctx, "linear")
		submitted = append(submitted, id)
	}
	for i := 0; i < jobs && err == nil; i++ {
		_, err = one.succeeded(ctx, submitted[i])
	}
	after, countErr := l.countTrained(ctx)
	if err := errors.Join(err, countErr); err != nil {
		return "", err
	}
	if after-before != jobs {
		return "", fmt.Errorf("%d trainings made %d models", jobs, after-before)
	}
	answers := map[string]bool{}
	for _, s := range []*server{one, other} {
		err = errors.Join(err, eventually(ctx, func(ctx context.Context) error {
			data, err := s.query(ctx, `{ analyze(text: "Ripe plum.") { predictions(model: "linear") { value model { id } } } }`, nil)
			if err == nil {
				answers[data.Get("analyze.predictions.0.value").Raw] = true
			}
			return err
		}))
	}
	if err == nil && len(answers) != 1 {
		err = fmt.Errorf("the replicas predict differently: %v", answers)
	}
	drawn, drawErr := one.query(ctx, `mutation { generateImage(input: {note: "Ripe plum."}, backend: "poster") { image { url } } }`, nil)
	if err := errors.Join(err, drawErr); err != nil {
		return "", err
	}
	return fmt.Sprintf("%d jobs ran once each, with models and images shared", jobs), eventually(ctx, func(ctx context.Context) error {
		_, err := other.get(ctx, drawn.Get("generateImage.image.url").Str)
		return err
	})
}

// quietTime without a write lets a server tell a direct write from its own.
const quietTime = time.Second

func (l *lab) shareBoltWrites(ctx context.Context, one, other *server) (string, error) {
	var version any
	err := eventually(ctx, func(ctx context.Context) error {
		time.Sleep(quietTime)
		now, err := l.cypher(ctx, `MATCH (h:Winegraph) RETURN h.version`, nil)
		if err == nil && now[0][0] != version {
			version, err = now[0][0], errors.New("the graph does not come to rest")
		}
		return err
	})
	if err != nil {
		return "", err
	}
	const points = 99
	edited, err := l.cypher(ctx, `MATCH (r:Review) WHERE r.text STARTS WITH $marker WITH r LIMIT 1 SET r.points = $points RETURN r.id, r.text`,
		vars{"marker": marker, "points": points})
	if err != nil {
		return "", err
	}
	id := edited[0][0].(string)
	l.ledger.expect(map[string]int64{edited[0][1].(string): points})
	took, err := timed(ctx, func(ctx context.Context) error {
		return errors.Join(one.shows(id, points)(ctx), other.shows(id, points)(ctx), l.server.shows(id, points)(ctx))
	})
	return fmt.Sprintf("a write over Bolt within %v", took), err
}

package main

import (
	"context"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"slices"

	"github.com/tidwall/gjson"
)

// The peer gets every index that it can use, and similarity's weights worked out beforehand.
var (
	equipPeer = []string{
		`CREATE INDEX peer_wine_points IF NOT EXISTS FOR (n:Wine) ON (n.points)`,
		`CREATE INDEX peer_wine_price IF NOT EXISTS FOR (n:Wine) ON (n.price)`,
		`CREATE INDEX peer_review_points IF NOT EXISTS FOR (n:Review) ON (n.points)`,
		`CREATE INDEX peer_descriptor_name IF NOT EXISTS FOR (n:Descriptor) ON (n.name)`,
		`CREATE FULLTEXT INDEX peer_text IF NOT EXISTS FOR (n:Review|Wine) ON EACH [n.text, n.title]
			OPTIONS {indexConfig: {` + "`fulltext.analyzer`" + `: 'standard-folding'}}`,
		`MATCH (w:Wine) WITH count(w) AS wines
			MATCH (d:Descriptor)<-[:MENTIONS]-()-[:REVIEWS]->(w) WITH wines, d, count(DISTINCT w) AS having
			SET d.peerWeight = log(1 + toFloat(wines) / having)`,
		`MATCH (w:Wine) CALL (w) {
			MATCH (w)<-[:REVIEWS]-()-[:MENTIONS]->(d) WITH DISTINCT d WITH sum(d.peerWeight) AS weight SET w.peerWeight = weight
		} IN TRANSACTIONS OF 20000 ROWS`,
		`CALL db.awaitIndexes(1800)`,
	}
	unequipPeer = []string{
		`DROP INDEX peer_text`,
		`MATCH (w:Wine) CALL (w) { REMOVE w.peerWeight } IN TRANSACTIONS OF 20000 ROWS`,
	}
)

func (d *database) runAll(ctx context.Context, statements []string) error {
	for _, statement := range statements {
		if _, err := d.rows(ctx, statement, nil); err != nil {
			return err
		}
	}
	return nil
}

func (c *comparison) timePeer(ctx context.Context) (results map[string]result, err error) {
	if c.specimens, err = drawSpecimens(ctx, c.db); err != nil {
		return nil, err
	}
	if err := c.db.runAll(ctx, equipPeer); err != nil {
		return nil, err
	}
	server, err := startProcess(ctx, func(address string) *exec.Cmd {
		cmd := exec.Command("node", c.settings.peer)
		cmd.Env = append(os.Environ(), "NODE_ENV=production", "LISTEN="+address,
			"NEO4J_URI="+c.db.URI, "NEO4J_USER="+c.db.User, "NEO4J_PASSWORD="+c.db.Password)
		return cmd
	})
	if err != nil {
		return nil, err
	}
	defer server.stop()
	results = map[string]result{}
	for _, op := range c.operations {
		if len(op.peerForms) == 0 {
			continue
		}
		bodies, err := c.fastestForm(ctx, server, op)
		if err != nil {
			return nil, err
		}
		if results[op.name], err = c.measureBoth(ctx, server, bodies); err != nil {
			return nil, err
		}
	}
	return results, c.db.runAll(ctx, unequipPeer)
}

// fastestForm also checks that each form gives our answers.
func (c *comparison) fastestForm(ctx context.Context, server *process, op operation) (fastest [][]byte, err error) {
	most := 0.0
	for i, form := range op.peerForms {
		bodies := c.requests(op, c.specimens, form)
		answers, err := answersTo(server, bodies[:len(c.answers[op.name])])
		if err != nil {
			return nil, err
		}
		for n, theirs := range answers {
			for _, paths := range op.same {
				a, b := gjson.Get(c.answers[op.name][n], "data."+paths[0]), gjson.Get(theirs, "data."+paths[1])
				if !a.Exists() || !agree(a.Value(), b.Value()) {
					return nil, fmt.Errorf("%s: the answers differ at %s for %s\nours:   %s\ntheirs: %s", op.name, paths[0], bodies[n], a.Raw, b.Raw)
				}
			}
		}
		trial, err := measure(ctx, server, bodies, 8, c.window)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(os.Stderr, "peer %s, form %d: %.0f a second\n", op.name, i+1, trial.perSecond)
		if trial.perSecond > most {
			fastest, most = bodies, trial.perSecond
		}
	}
	return fastest, nil
}

func agree(a, b any) bool {
	switch a := a.(type) {
	case float64:
		b, isNumber := b.(float64)
		return isNumber && math.Abs(a-b) < 1e-4
	case []any:
		b, isList := b.([]any)
		return isList && slices.EqualFunc(a, b, agree)
	case map[string]any:
		b, isObject := b.(map[string]any)
		return isObject && maps.EqualFunc(a, b, agree)
	default:
		return a == b
	}
}

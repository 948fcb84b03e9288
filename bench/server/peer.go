package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"slices"

	"github.com/tidwall/gjson"
)

// The peer gets every index that it can use, and similarity's vectors worked out beforehand.
var (
	equipPeer = []string{
		`CREATE INDEX peer_wine_points IF NOT EXISTS FOR (n:Wine) ON (n.points)`,
		`CREATE INDEX peer_wine_price IF NOT EXISTS FOR (n:Wine) ON (n.price)`,
		`CREATE INDEX peer_review_points IF NOT EXISTS FOR (n:Review) ON (n.points)`,
		`CREATE INDEX peer_descriptor_name IF NOT EXISTS FOR (n:Descriptor) ON (n.name)`,
		`CREATE FULLTEXT INDEX peer_text IF NOT EXISTS FOR (n:Review|Wine) ON EACH [n.text, n.title]
			OPTIONS {indexConfig: {` + "`fulltext.analyzer`" + `: 'standard-folding'}}`,
		storeVectors("Places", `(w)-[:FROM_REGION]->()-[:WITHIN*0..]->(term:Region)`),
		storeVectors("Grapes", `(w)-[:OF_VARIETY]->()-[:CLONE_OF|BLEND_OF*0..1]->(term:Variety)`),
		storeVectors("Flavours", `(w)<-[:REVIEWS]-()-[:MENTIONS]->()-[:KIND_OF*0..]->(term:Descriptor)
			WHERE term.sense IN ['smell', 'taste'] AND NOT EXISTS { (term)-[:IN_SUBCATEGORY]->()-[:IN_CATEGORY]->({key: 'overall'}) }`),
		`CALL db.awaitIndexes(1800)`,
	}
	unequipPeer = []string{
		`DROP INDEX peer_text`,
		`MATCH (w:Wine) WHERE w.id STARTS WITH 'peer_' CALL (w) {
			MATCH (w)<-[:REVIEWS]-(r)<-[:ABOUT]-(p) DETACH DELETE p, r, w
		} IN TRANSACTIONS OF 2000 ROWS`,
		`MATCH (n:Winery) WHERE n.id STARTS WITH 'peer_' DETACH DELETE n`,
		`MATCH (n:Cuvee) WHERE n.id STARTS WITH 'peer_' DETACH DELETE n`,
		`MATCH (w:Wine) CALL (w) {
			FOREACH (name IN [name IN keys(w) WHERE name STARTS WITH 'peer'] | REMOVE w[name])
		} IN TRANSACTIONS OF 20000 ROWS`,
	}
)

// storeVectors gives each wine the IDs of the terms that a pattern reaches, their rarities, and the length of that vector.
func storeVectors(name, pattern string) string {
	return fmt.Sprintf(`
		MATCH (w:Wine) MATCH %[2]s WITH term, collect(DISTINCT w) AS having
		WITH term.id AS id, having, log(1 + 1.0 * COUNT { (:Wine) } / size(having)) AS rarity
		UNWIND having AS w WITH w, collect(id) AS ids, collect(rarity) AS rarities, sum(rarity) AS total
		CALL (w, ids, rarities, total) {
			SET w.peer%[1]s = ids, w.peer%[1]sRarities = rarities, w.peer%[1]sLength = sqrt(total)
		} IN TRANSACTIONS OF 20000 ROWS`, name, pattern)
}

func (d *database) runAll(ctx context.Context, statements []string) error {
	for _, statement := range statements {
		if _, err := d.rows(ctx, statement, nil); err != nil {
			return err
		}
	}
	return nil
}

func (c *comparison) timePeer(ctx context.Context) (err error) {
	if c.specimens, err = drawSpecimens(ctx, c.db); err != nil {
		return err
	}
	if err := c.db.runAll(ctx, equipPeer); err != nil {
		return err
	}
	server, err := startProcess(ctx, "/readyz", func(address string) *exec.Cmd {
		cmd := exec.Command("node", c.settings.peer)
		cmd.Env = append(os.Environ(), "NODE_ENV=production", "LISTEN="+address,
			"NEO4J_URI="+c.db.URI, "NEO4J_USER="+c.db.User, "NEO4J_PASSWORD="+c.db.Password)
		return cmd
	})
	if err != nil {
		return err
	}
	defer server.stop()
	c.peer = map[string]result{}
	for _, op := range c.operations {
		if len(op.peerForms) == 0 {
			continue
		}
		bodies, err := c.fastestForm(ctx, server, op)
		if err != nil {
			return err
		}
		if c.peer[op.name], err = c.measureBoth(ctx, server, bodies); err != nil {
			return err
		}
	}
	if c.wants("writes") {
		c.peerWrites, err = c.measureWrites(ctx, server, c.newReviews().theirs)
	}
	return errors.Join(err, c.db.runAll(ctx, unequipPeer))
}

// fastestForm also checks that each form gives our answers.
func (c *comparison) fastestForm(ctx context.Context, server *process, op operation) (fastest [][]byte, err error) {
	most := 0.0
	for i, form := range op.peerForms {
		bodies := c.requests(op, c.specimens, func(_, theirs vars) vars { return vars{"query": form, "variables": theirs} })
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

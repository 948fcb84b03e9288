package local

import (
	"context"
	"errors"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

const healthInterval = 2 * time.Second

// awaitTrouble returns when the context ends, or Neo4j has died or given up. After a failed write
// to its log, as on a full disk, it runs on but refuses all work until it is restarted.
func (j *jvm) awaitTrouble(ctx context.Context) {
	for refusals := 0; refusals < 2; {
		select {
		case <-j.exited:
			return
		case <-ctx.Done():
			return
		case <-time.After(healthInterval):
		}
		if refusals++; !j.hasGivenUp(ctx) {
			refusals = 0
		}
	}
}

// hasGivenUp is false for a Neo4j that is only slow, or whose password was changed.
func (j *jvm) hasGivenUp(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, healthInterval)
	defer cancel()
	refusal, refused := errors.AsType[*neo4j.Neo4jError](j.endpoint.ping(ctx))
	return refused && (refusal.Classification() == "DatabaseError" || refusal.Title() == "DatabaseUnavailable")
}

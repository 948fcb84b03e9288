package local

import (
	"context"
	"errors"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

const (
	healthInterval = time.Second
	healthTimeout  = 5 * time.Second
)

// watch returns when the context ends or Neo4j does. After a failed write to its transaction log,
// as on a full disk, Neo4j runs on but refuses all work. Watch then kills it: a clean shutdown
// would append the failed write's buffer to the log, and leave one that cannot be recovered.
func (j *jvm) watch(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-j.exited:
			return
		case <-ctx.Done():
		case <-time.After(healthInterval):
		}
		if j.hasGivenUp() {
			_ = j.process.Kill() // It fails only if the process has just ended.
			return
		}
	}
}

// hasGivenUp is false for a Neo4j that is only slow, or whose password was changed.
func (j *jvm) hasGivenUp() bool {
	ctx, cancel := context.WithTimeout(context.Background(), healthTimeout)
	defer cancel()
	refusal, refused := errors.AsType[*neo4j.Neo4jError](j.endpoint.ping(ctx))
	return refused && refusal.Code == "Neo.DatabaseError.Transaction.TransactionStartFailed"
}

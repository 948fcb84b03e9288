package local

import (
	"context"
	"time"
)

const (
	healthInterval = time.Second
	healthTimeout  = 5 * time.Second
)

// watch returns when the context ends or Neo4j does. After a failed write to its transaction log,
// as on a full disk, Neo4j runs on but refuses all work. Watch then kills it: a clean shutdown
// would append the failed write's buffer to the log, and leave one that cannot be recovered.
func (j *jvm) watch(ctx context.Context, h home) (gaveUp bool) {
	for ctx.Err() == nil {
		select {
		case <-j.exited:
			return false
		case <-ctx.Done():
		case <-time.After(healthInterval):
		}
		if hasGivenUp(h) {
			_ = j.process.Kill() // It fails only if the process has just ended.
			return true
		}
	}
	return false
}

// hasGivenUp is false for a Neo4j that is only slow. It reads the password afresh, since trying an
// old one every second would have Neo4j lock the account.
func hasGivenUp(h home) bool {
	ctx, cancel := context.WithTimeout(context.Background(), healthTimeout)
	defer cancel()
	running, err := h.readEndpoint()
	return err == nil && refusedWith(running.ping(ctx), "Neo.DatabaseError.Transaction.TransactionStartFailed")
}

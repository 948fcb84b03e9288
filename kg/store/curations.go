package store

import (
	"context"
	"strconv"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// LogCurations gives curations their IDs, numbers and time, and writes them.
func (tx *Tx) LogCurations(ctx context.Context, curations ...*kg.Curation) error {
	count, err := tx.Count(ctx, kg.KindCuration)
	if err != nil {
		return err
	}
	for i, c := range curations {
		c.Number, c.CreatedAt = count+i+1, time.Now().UTC()
		c.ID = kg.MintID(kg.KindCuration, strconv.Itoa(c.Number), c.CreatedAt.Format(time.RFC3339Nano))
	}
	tx.Added(kg.IDsOf(curations)...)
	return putAll(ctx, tx, curations, `CREATE (n:Curation) SET n = values`)
}

// CurationsOf reads the curations that changed any of some nodes, newest first.
func (r Reader) CurationsOf(ctx context.Context, ids []kg.ID) ([]*kg.Curation, error) {
	return documents[kg.Curation](ctx, r,
		`MATCH (n:Curation) WHERE any(id IN n.nodeIds WHERE id IN $ids) WITH n ORDER BY n.number DESC`, Params{"ids": plain(ids)})
}

// MergedBy lists the nodes that somebody's merges took into others.
func (r Reader) MergedBy(ctx context.Context, by string) ([]kg.ID, error) {
	return collect(ctx, r, `MATCH (n:Curation {by: $by, action: $merge}) UNWIND tail(n.nodeIds) AS id RETURN id`,
		Params{"by": by, "merge": string(kg.ActionMerge)}, firstID)
}

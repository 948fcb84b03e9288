package store

import (
	"context"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// ChangesKept is how many entries the change log holds.
const ChangesKept = 100_000

// Head is the state of the graph as a whole.
type Head struct {
	// Graph tells this graph from one that took its place.
	Graph string
	// Version is that of the last change.
	Version int64
	// Epoch moves when the wheel or a promoted model changes, and with it what a new review must get.
	Epoch int64
	// SchemaCommits counts our commits that have no entry in the change log.
	SchemaCommits int64
	// Format is that of the graph, or the one that it is being migrated to.
	Format int64
	// Migration is the checkpoint of that migration, or empty if none is under way.
	Migration string
}

const returnHead = ` RETURN h.graph, h.version, h.epoch, h.schemaCommits, h.format, h.migration`

var errNoHead = kg.Errorf(kg.Unavailable, "the graph has lost its Winegraph node; restore a backup, or empty the database and restart")

func headOf(row []any) Head {
	return Head{
		Graph: as[string](row[0]), Version: as[int64](row[1]), Epoch: as[int64](row[2]),
		SchemaCommits: as[int64](row[3]), Format: as[int64](row[4]), Migration: as[string](row[5]),
	}
}

// ReadHead reads the head.
func (r Reader) ReadHead(ctx context.Context) (Head, error) {
	heads, err := collect(ctx, r, `MATCH (h:Winegraph)`+returnHead, nil, headOf)
	if err != nil {
		return Head{}, err
	}
	if len(heads) == 0 {
		return Head{}, errNoHead
	}
	return heads[0], nil
}

// NextEpoch makes writers prepare their reviews again with the current wheel and models.
func (tx *Tx) NextEpoch(ctx context.Context) error {
	tx.Head.Epoch++
	return tx.exec(ctx, `MATCH (h:Winegraph) SET h.epoch = $epoch`, Params{"epoch": tx.Head.Epoch})
}

// Changes lists up to limit entries after a version, oldest first. If the first is not the
// very next version, the ones between were pruned.
func (r Reader) Changes(ctx context.Context, after int64, limit int) ([]kg.Change, error) {
	return collect(ctx, r, `
		MATCH (c:Change) WHERE c.version > $after
		WITH c ORDER BY c.version LIMIT $limit
		RETURN c.version, c.at, c.added, c.updated, c.removed, c.everything`,
		Params{"after": after, "limit": limit},
		func(row []any) kg.Change {
			return kg.Change{
				Version: as[int64](row[0]), At: as[time.Time](row[1]).UTC(), Everything: as[bool](row[5]),
				Added: texts[kg.ID](row[2]), Updated: texts[kg.ID](row[3]), Removed: texts[kg.ID](row[4]),
			}
		})
}

// CountChanges counts the entries after a version, and the IDs in them.
func (r Reader) CountChanges(ctx context.Context, after int64) (entries, ids int64, err error) {
	err = r.run(ctx, `MATCH (c:Change) WHERE c.version > $after RETURN count(c), sum(size(c.added) + size(c.updated) + size(c.removed))`,
		Params{"after": after}, func(row []any) error {
			entries, ids = as[int64](row[0]), as[int64](row[1])
			return nil
		})
	return entries, ids, err
}

package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// ImportedReviews lists the reviews that an import brought.
func (r Reader) ImportedReviews(ctx context.Context, importID kg.ID) ([]kg.ID, error) {
	return collect(ctx, r, `MATCH (n:Review) WHERE $import IN n.imports RETURN n.id`, Params{"import": string(importID)}, firstID)
}

// AddedReviews lists the reviews that no import brought.
func (r Reader) AddedReviews(ctx context.Context) ([]kg.ID, error) {
	return collect(ctx, r, matchAll(kg.KindReview)+` AND coalesce(n.imports, []) = [] RETURN n.id`, nil, firstID)
}

// MarkHandwritten notes reviews that were in the graph before any import brought them.
func (tx *Tx) MarkHandwritten(ctx context.Context, ids []kg.ID) error {
	if len(ids) == 0 {
		return nil
	}
	tx.Updated(ids...)
	return tx.exec(ctx, matchIDs(kg.KindReview)+` SET n.handwritten = true`, Params{"ids": plain(ids)})
}

// Handwritten lists those of the reviews that somebody added or edited, apart from any import.
func (r Reader) Handwritten(ctx context.Context, ids []kg.ID) ([]kg.ID, error) {
	return collect(ctx, r, matchIDs(kg.KindReview)+` WHERE n.handwritten RETURN id
		UNION MATCH (old:Retired) WHERE old.review IN $ids RETURN old.review AS id`, Params{"ids": plain(ids)}, firstID)
}

// Imports reads the account of every import, newest first.
func (r Reader) Imports(ctx context.Context) ([]*kg.Import, error) {
	return documents[kg.Import](ctx, r, `MATCH (n:Import) WITH n ORDER BY n.createdAt DESC`, nil)
}

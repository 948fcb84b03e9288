package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// Imported lists the reviews and listings that an import brought, and the offers that it was the last to change.
func (r Reader) Imported(ctx context.Context, importID kg.ID) ([]kg.ID, error) {
	return collect(ctx, r, `MATCH (n:Review|Listing) WHERE $import IN n.imports RETURN n.id
		UNION ALL MATCH (n:Offer {importId: $import}) RETURN n.id`, Params{"import": string(importID)}, firstID)
}

// AddedReviews lists the reviews that no import brought.
func (r Reader) AddedReviews(ctx context.Context) ([]kg.ID, error) {
	return collect(ctx, r, matchAll(kg.KindReview)+` AND coalesce(n.imports, []) = [] RETURN n.id`, nil, firstID)
}

// MarkHandwritten marks the reviews that no import brought, and those that were edited.
func (tx *Tx) MarkHandwritten(ctx context.Context, ids []kg.ID) error {
	tx.Updated(ids...)
	return tx.exec(ctx, `WITH COLLECT { MATCH (old:Retired) RETURN old.review } AS edited `+matchIDs(kg.KindReview)+`
		WHERE coalesce(n.imports, []) = [] OR id IN edited SET n.handwritten = true`, Params{"ids": plain(ids)})
}

// InteractionImports reads the account of every file of interactions, newest first.
func (r Reader) InteractionImports(ctx context.Context) ([]*kg.Import, error) {
	return documents[kg.Import](ctx, r, `MATCH (n:InteractionImport) WITH n ORDER BY n.createdAt DESC`, nil)
}

// Imports reads the account of every import, newest first.
func (r Reader) Imports(ctx context.Context) ([]*kg.Import, error) {
	return documents[kg.Import](ctx, r, `MATCH (n:Import) WITH n ORDER BY n.createdAt DESC`, nil)
}

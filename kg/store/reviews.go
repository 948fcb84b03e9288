package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// Reviews reads those of the reviews that exist, in any order.
func (r Reader) Reviews(ctx context.Context, ids []kg.ID) ([]*kg.Review, error) {
	return byID[*kg.Review](ctx, r, kg.KindReview, ids)
}

// ReviewsByFingerprint reads the reviews of each wine that have one of its listed fingerprints.
func (r Reader) ReviewsByFingerprint(ctx context.Context, byWine map[kg.ID][]string) ([]*kg.Review, error) {
	if len(byWine) == 0 {
		return nil, nil
	}
	rows := make([]any, 0, len(byWine))
	for wine, fingerprints := range byWine {
		rows = append(rows, []any{string(wine), fingerprints})
	}
	return read[*kg.Review](ctx, r, shapes[kg.KindReview],
		matchRows(kg.KindWine)+` UNWIND [(n)<-[:REVIEWS]-(r) WHERE r.fingerprint IN row[1] | r] AS r WITH r AS n`, Params{"rows": rows})
}

// CorrectableReviews reads the reviews of some wines, and those with one of the URLs or source IDs, but
// not those that are just as one import brought them.
func (r Reader) CorrectableReviews(ctx context.Context, importID kg.ID, wines []kg.ID, sourceKeys []string) ([]*kg.Review, error) {
	if len(wines)+len(sourceKeys) == 0 {
		return nil, nil
	}
	return read[*kg.Review](ctx, r, shapes[kg.KindReview], `
		CALL () {
			`+matchIDs(kg.KindWine)+` MATCH (n)<-[:REVIEWS]-(review) RETURN review
			UNION UNWIND $keys AS key `+seek(kg.KindReview, "url", "key")+` RETURN n AS review
			UNION UNWIND $keys AS key `+seek(kg.KindReview, "sourceId", "key")+` RETURN n AS review
		}
		WITH review AS n WHERE n.stated IS NOT NULL AND (n.rows IS NOT NULL OR NOT $import IN coalesce(n.imports, []))`,
		Params{"ids": plain(wines), "keys": plain(sourceKeys), "import": string(importID)})
}

// markSourceMentions sets fromSource on those of each review's mentions that its source stated.
func (tx *Tx) markSourceMentions(ctx context.Context, stated map[kg.ID][]kg.ID) error {
	if len(stated) == 0 {
		return nil
	}
	rows := make([]any, 0, len(stated))
	for review, descriptors := range stated {
		rows = append(rows, []any{string(review), plain(descriptors)})
	}
	return tx.exec(ctx,
		matchRows(kg.KindReview)+` FOREACH (m IN [(n)-[m:MENTIONS]->(d) WHERE d.id IN row[1] | m] | SET m.fromSource = true)`,
		Params{"rows": rows})
}

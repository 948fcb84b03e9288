package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

const kindRetired kg.Kind = "Retired"

var retiredShape = newShape(kg.RetiredSchema, kg.RetiredSchema.Fields)

// Retire remembers reviews as they were before a deletion or an edit, so that importing
// their file again does not bring them back.
func (tx *Tx) Retire(ctx context.Context, reviews []*kg.Review) error {
	rows := make([]Params, len(reviews))
	for i, review := range reviews {
		rows[i] = Params{}
		for _, f := range kg.RetiredSchema.Fields {
			rows[i][f.Name] = toNeo4j(f.Value(review))
		}
	}
	return tx.exec(ctx, `UNWIND $rows AS row CREATE (n:Retired) SET n = row`, Params{"rows": rows})
}

// Retired reads what Retire kept of the reviews with these fingerprints.
func (r Reader) Retired(ctx context.Context, fingerprints []string) ([]*kg.Review, error) {
	// Most graphs have none, and the count is free where thousands of seeks are not.
	if count, err := r.Count(ctx, kindRetired); err != nil || count == 0 {
		return nil, err
	}
	return read[*kg.Review](ctx, r, retiredShape,
		`UNWIND $fingerprints AS fingerprint `+seek(kindRetired, "fingerprint", "fingerprint"), Params{"fingerprints": fingerprints})
}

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
	var rows []Params
	for _, review := range reviews {
		for _, version := range versionsOf(review) {
			row := Params{}
			for _, f := range kg.RetiredSchema.Fields {
				row[f.Name] = toNeo4j(f.Value(version))
			}
			rows = append(rows, row)
		}
	}
	return tx.exec(ctx, `UNWIND $rows AS row CREATE (n:Retired) SET n = row`, Params{"rows": rows})
}

// versionsOf lists a review as it is, and as each of its rows had it.
func versionsOf(review *kg.Review) []*kg.Review {
	versions := []*kg.Review{review}
	for _, row := range kg.DecodeRows(review.Rows) {
		version := *review
		version.Fingerprint, version.ReviewFacts = row.Fingerprint, row.ReviewFacts
		versions = append(versions, &version)
	}
	return versions
}

func (tx *Tx) forgetRetired(ctx context.Context, reviews []kg.ID) error {
	if len(reviews) == 0 {
		return nil
	}
	return tx.exec(ctx, `MATCH (n:Retired) WHERE n.review IN $ids DETACH DELETE n`, Params{"ids": plain(reviews)})
}

// Retired reads what Retire kept of the reviews with these fingerprints.
func (r Reader) Retired(ctx context.Context, fingerprints []string) ([]*kg.Review, error) {
	if none, err := r.isUnused(ctx, kindRetired); err != nil || none {
		return nil, err
	}
	return read[*kg.Review](ctx, r, retiredShape,
		`UNWIND $fingerprints AS fingerprint `+seek(kindRetired, "fingerprint", "fingerprint"), Params{"fingerprints": fingerprints})
}

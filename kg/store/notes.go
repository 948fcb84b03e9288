package store

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/taste"
)

// criticOf is kg.Review.Critic, for the review r.
const criticOf = `coalesce(head([(r)<-[:WROTE]-(t) | t.id]), head([(r)-[:PUBLISHED_IN]->(p) | p.id]), "")`

// noteEvidence gives, for the wine n, the list that notesIn reads.
const noteEvidence = `[(n)<-[:REVIEWS|OFFERS]-(r) WHERE r.impression IS NOT NULL AND NOT coalesce(r.flawed, false) |
	[r.impression, ` + criticOf + `, r:Offer]]`

// notesIn counts a shop's description once, though each of a wine's sizes repeats it.
func notesIn(evidence any) (notes []taste.Note) {
	var described []string
	for _, item := range as[[]any](evidence) {
		row := as[[]any](item)
		note := taste.Note{Impression: as[string](row[0]), Critic: kg.ID(as[string](row[1]))}
		if isOffer := as[bool](row[2]); isOffer {
			described = append(described, note.Impression)
		} else {
			notes = append(notes, note)
		}
	}
	for _, impression := range kg.Distinct(described) {
		notes = append(notes, taste.Note{Impression: impression})
	}
	return notes
}

// NotesOfCritics samples the reviews that have a note: so many of each of the critics who wrote the most.
func (r Reader) NotesOfCritics(ctx context.Context, critics, each int) ([]kg.ID, error) {
	samples, err := collect(ctx, r, `MATCH (r:Review) WHERE r.text IS NOT NULL AND NOT coalesce(r.flawed, false)
		WITH r.id AS id, `+criticOf+` AS critic ORDER BY id
		WITH critic, collect(id) AS ids ORDER BY size(ids) DESC, critic LIMIT $critics RETURN ids[..$each]`,
		Params{"critics": critics, "each": each}, func(row []any) []kg.ID { return texts[kg.ID](row[0]) })
	return slices.Concat(samples...), err
}

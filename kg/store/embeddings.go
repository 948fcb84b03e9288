package store

import (
	"context"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// A review's embedding lies on an edge to its encoder. So it goes when the review does, and stays
// out of every read of the review's own properties. It is current while the fingerprints agree.
const (
	currentEmbedding = `(n)-[e:EMBEDDED_BY WHERE e.fingerprint = coalesce(n.fingerprint, '')]->(:Encoder)`
	lacksEmbedding   = ` n.text <> '' AND NOT EXISTS { ` + currentEmbedding + ` }`
	// embeddingPrefix and a review's ID stand in the change log for its embedding.
	embeddingPrefix = "embedding_"
)

// Note is a review's text, to be embedded.
type Note struct {
	Review            kg.ID
	Text, Fingerprint string
	// Vector is nil for a text with no word.
	Vector []float32
}

const returnNote = ` RETURN n.id, n.text, coalesce(n.fingerprint, '')`

func decodeNote(row []any) Note {
	return Note{Review: firstID(row), Text: as[string](row[1]), Fingerprint: as[string](row[2])}
}

// NotesToEmbed pages, in the order of their IDs, through the reviews that lack a current embedding.
func (r Reader) NotesToEmbed(ctx context.Context, after kg.ID, limit int) ([]Note, error) {
	return collect(ctx, r, `MATCH (n:Review) WHERE n.id > $after AND`+lacksEmbedding+returnNote+` ORDER BY n.id LIMIT $limit`,
		Params{"after": string(after), "limit": limit}, decodeNote)
}

// NotesToEmbedAmong reads those of the reviews that lack a current embedding.
func (r Reader) NotesToEmbedAmong(ctx context.Context, reviews []kg.ID) ([]Note, error) {
	return collect(ctx, r, matchIDs(kg.KindReview)+` WHERE`+lacksEmbedding+returnNote, Params{"ids": plain(distinct(reviews))}, decodeNote)
}

// CountNotesToEmbed counts the reviews that lack a current embedding.
func (r Reader) CountNotesToEmbed(ctx context.Context) (count int, err error) {
	err = r.run(ctx, matchAll(kg.KindReview)+` AND`+lacksEmbedding+` RETURN count(n)`, nil, func(row []any) error {
		count = int(as[int64](row[0]))
		return nil
	})
	return count, err
}

// WithoutEmbedding lists those of the reviews that have no current embedding, or are gone.
func (r Reader) WithoutEmbedding(ctx context.Context, reviews []kg.ID) ([]kg.ID, error) {
	if len(reviews) == 0 {
		return nil, nil
	}
	return collect(ctx, r, `UNWIND $ids AS id WITH id WHERE NOT EXISTS { MATCH (n:Review {id: id}) MATCH `+currentEmbedding+` } RETURN id`,
		Params{"ids": plain(reviews)}, firstID)
}

// SetEmbeddings stores the notes' vectors, but not for a review that has been edited since it was read.
func (tx *Tx) SetEmbeddings(ctx context.Context, encoder string, notes []Note) error {
	rows := make([]any, len(notes))
	for i, note := range notes {
		tx.Updated(embeddingPrefix + note.Review)
		vector := make([]float64, len(note.Vector))
		for n, value := range note.Vector {
			vector[n] = float64(value)
		}
		rows[i] = []any{string(note.Review), note.Fingerprint, vector}
	}
	// The procedure stores 32-bit floats, where SET would take twice the space.
	return tx.exec(ctx, `
		MERGE (encoder:Encoder {name: $encoder})
		WITH encoder UNWIND $rows AS row
		MATCH (n:Review {id: row[0]}) WHERE coalesce(n.fingerprint, '') = row[1]
		FOREACH (old IN [(n)-[old:EMBEDDED_BY]->() | old] | DELETE old)
		CREATE (n)-[e:EMBEDDED_BY {fingerprint: row[1]}]->(encoder)
		WITH e, row WHERE row[2] <> []
		CALL db.create.setRelationshipVectorProperty(e, 'vector', row[2])`,
		Params{"encoder": encoder, "rows": rows})
}

// EmbeddedReviews picks from the IDs of a change the reviews whose embeddings it set.
func EmbeddedReviews(changed []kg.ID) (reviews []kg.ID) {
	for _, id := range changed {
		if review, ok := strings.CutPrefix(string(id), embeddingPrefix); ok {
			reviews = append(reviews, kg.ID(review))
		}
	}
	return reviews
}

// EachEmbedding visits the current embeddings of the reviews. The vector is valid during the visit.
func (r Reader) EachEmbedding(ctx context.Context, reviews []kg.ID, visit func(review kg.ID, vector []float32)) error {
	if len(reviews) == 0 {
		return nil
	}
	var vector []float32
	return r.run(ctx, matchIDs(kg.KindReview)+` MATCH `+currentEmbedding+` WHERE e.vector IS NOT NULL RETURN id, e.vector`,
		Params{"ids": plain(reviews)},
		func(row []any) error {
			vector = vector[:0]
			for _, value := range as[[]any](row[1]) {
				vector = append(vector, float32(as[float64](value)))
			}
			visit(firstID(row), vector)
			return nil
		})
}

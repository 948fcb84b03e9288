package store

import (
	"context"
	"slices"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

// AllReviewIDs lists the reviews in the order in which Neo4j stores them, which is the quickest to
// read them in.
func (r Reader) AllReviewIDs(ctx context.Context) ([]kg.ID, error) {
	return collect(ctx, r, matchAll(kg.KindReview)+" RETURN n.id", nil, firstID)
}

// Exported is a review beside the record that imports as it.
type Exported struct {
	// Review has no predictions, and mentions only on request.
	Review *kg.Review
	Record kg.Record
	// IsNamesake is set if another wine or review had taken the ID that this one's content gives.
	// It gets its own ID again only if it is imported after that one.
	IsNamesake bool
}

// Exporter is Records for many pages: it leaves out the edges that a record does not need, and
// reads each term once. It is safe for concurrent use.
type Exporter struct {
	reader Reader
	shape  *shape[kg.Review]

	mu    sync.Mutex
	terms map[kg.ID]*kg.Term
}

// NewExporter reads what reviews mention only if asked to.
func (r Reader) NewExporter(withMentions bool) *Exporter {
	links := slices.DeleteFunc(slices.Clone(reviewShape.links), func(l link[kg.Review]) bool {
		isNeeded := l.target == kg.KindTaster || l.target == kg.KindPublication
		return !isNeeded && (!withMentions || l.edge != outgoing("MENTIONS"))
	})
	return &Exporter{reader: r, shape: newShape(kg.KindReview, reviewShape.properties, links...), terms: map[kg.ID]*kg.Term{}}
}

// Read returns those of the reviews that exist. They come as one record, since the driver spends
// two timers and two goroutines on each.
func (e *Exporter) Read(ctx context.Context, ids []kg.ID) ([]Exported, error) {
	var (
		reviews []*kg.Review
		wines   []*kg.Wine
	)
	err := e.reader.run(ctx, matchIDs(kg.KindReview)+`
		WITH n AS review, [`+e.shape.projection+`] AS row
		MATCH (review)-[:REVIEWS]->(n) WITH [row, `+wineShape.projection+`] AS row RETURN collect(row)`, Params{"ids": plain(ids)},
		func(page []any) error {
			for _, item := range as[[]any](page[0]) {
				row := as[[]any](item)
				reviews, wines = append(reviews, e.shape.decode(as[[]any](row[0]))), append(wines, wineShape.decode(row[1:]))
			}
			return nil
		})
	if err != nil {
		return nil, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if err := e.learnTerms(ctx, reviews, wines); err != nil {
		return nil, err
	}
	page := make([]Exported, 0, len(reviews))
	for i, review := range reviews {
		wine := wines[i]
		review.WineID = wine.ID
		page = append(page, Exported{
			Review: review, Record: kg.RecordOf(review, wine, func(id kg.ID) *kg.Term { return e.terms[id] }),
			IsNamesake: wine.ID != kg.MintID(kg.KindWine, wine.Key) || review.ID != kg.MintID(kg.KindReview, review.Fingerprint),
		})
	}
	return page, nil
}

func (e *Exporter) learnTerms(ctx context.Context, reviews []*kg.Review, wines []*kg.Wine) error {
	var ids []kg.ID
	for _, review := range reviews {
		ids = append(ids, review.TasterID, review.PublicationID)
	}
	for _, wine := range wines {
		ids = append(append(ids, wine.WineryID, wine.RegionID), wine.VarietyIDs...)
	}
	ids = slices.DeleteFunc(distinct(ids), func(id kg.ID) bool { return id == "" || e.terms[id] != nil })
	find, err := e.reader.termsWithAncestors(ctx, ids)
	if err != nil {
		return err
	}
	for _, id := range ids {
		for _, term := range find.Path(id) {
			e.terms[term.ID] = term
		}
	}
	return nil
}

package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

var reviewShape = newShape(kg.KindReview,
	slices.Concat(
		[]property[kg.Review]{
			textProperty("id", func(r *kg.Review) *kg.ID { return &r.ID }),
			textProperty("fingerprint", func(r *kg.Review) *string { return &r.Fingerprint }),
			textProperty("text", func(r *kg.Review) *string { return &r.Text }),
			intProperty("points", func(r *kg.Review) **int { return &r.Points }),
			intProperty("pointsLow", func(r *kg.Review) **int { return &r.PointsLow }),
			intProperty("pointsHigh", func(r *kg.Review) **int { return &r.PointsHigh }),
			floatProperty("score", func(r *kg.Review) **float64 { return &r.Score }),
			floatProperty("scale", func(r *kg.Review) **float64 { return &r.Scale }),
			floatProperty("price", func(r *kg.Review) **float64 { return &r.Price }),
			floatProperty("listPrice", func(r *kg.Review) **float64 { return &r.ListPrice }),
			textProperty("currency", func(r *kg.Review) *string { return &r.Currency }),
			intProperty("bottleMl", func(r *kg.Review) **int { return &r.BottleML }),
			dateProperty("date", func(r *kg.Review) **kg.Date { return &r.Date }),
			textProperty("url", func(r *kg.Review) *string { return &r.URL }),
			textsProperty("sourceDescriptors", func(r *kg.Review) *[]string { return &r.SourceDescriptors }),
			textsProperty("imports", func(r *kg.Review) *[]kg.ID { return &r.ImportIDs }),
		},
		within(func(r *kg.Review) **kg.DrinkingWindow { return &r.DrinkingWindow },
			intProperty("drinkFrom", func(w *kg.DrinkingWindow) **int { return &w.From }),
			intProperty("drinkUntil", func(w *kg.DrinkingWindow) **int { return &w.Until }),
			flagProperty("drinkFromNow", func(w *kg.DrinkingWindow) *bool { return &w.FromNow })),
		within(func(r *kg.Review) **kg.Senses { return &r.Senses },
			figureProperty("vision", func(s *kg.Senses) *float64 { return &s.Vision }),
			figureProperty("smell", func(s *kg.Senses) *float64 { return &s.Smell }),
			figureProperty("taste", func(s *kg.Senses) *float64 { return &s.Taste }),
			figureProperty("touch", func(s *kg.Senses) *float64 { return &s.Touch })),
		within(func(r *kg.Review) **kg.Sentiment { return &r.Sentiment },
			figureProperty("sentiment", func(s *kg.Sentiment) *float64 { return &s.Score }),
			textProperty("polarity", func(s *kg.Sentiment) *kg.Polarity { return &s.Polarity })),
	),
	toOne("REVIEWS", kg.KindWine, func(r *kg.Review) *kg.ID { return &r.WineID }),
	toOne("WROTE", kg.KindTaster, func(r *kg.Review) *kg.ID { return &r.TasterID }).incoming(),
	toOne("PUBLISHED_IN", kg.KindPublication, func(r *kg.Review) *kg.ID { return &r.PublicationID }),
	toMany("MENTIONS", kg.KindDescriptor, func(r *kg.Review) *[]kg.ID { return &r.MentionIDs }),
	toMany("LACKS", kg.KindDescriptor, func(r *kg.Review) *[]kg.ID { return &r.LackIDs }),
	toMany("PAIRS_WITH", kg.KindFood, func(r *kg.Review) *[]kg.ID { return &r.FoodIDs }),
)

// A review is read and created together with its predictions.
var (
	returnReview = " RETURN " + reviewShape.projection + ", " + projectPredictions
	createReview = "WITH " + lookupList(kg.KindModel) + "\nWITH Model," + reviewShape.create[len("WITH"):] +
		createPredictions(fmt.Sprintf("row[%d]", len(reviewShape.properties)+len(reviewShape.links)))
)

func decodeReview(row []any) *kg.Review {
	review := reviewShape.decode(row)
	review.StoredPredictions = decodePredictions(review.ID, row[len(row)-1])
	return review
}

// Reviews reads those of the reviews that exist, in any order.
func (r Reader) Reviews(ctx context.Context, ids []kg.ID) ([]*kg.Review, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return collect(ctx, r, matchIDs(kg.KindReview)+returnReview, Params{"ids": plain(ids)}, decodeReview)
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
	return collect(ctx, r,
		matchRows(kg.KindWine)+` UNWIND [(n)<-[:REVIEWS]-(r) WHERE r.fingerprint IN row[1] | r] AS r WITH r AS n`+returnReview,
		Params{"rows": rows}, decodeReview)
}

func firstID(row []any) kg.ID { return kg.ID(as[string](row[0])) }

// Count is the number of nodes of a kind.
func (r Reader) Count(ctx context.Context, kind kg.Kind) (count int, err error) {
	err = r.run(ctx, fmt.Sprintf(`MATCH (n:%s) RETURN count(n)`, kind), nil, func(row []any) error {
		count = int(as[int64](row[0]))
		return nil
	})
	return count, err
}

// createReviews writes reviews that are known to be new, with their predictions.
func (tx *Tx) createReviews(ctx context.Context, reviews []*kg.Review) error {
	if len(reviews) == 0 {
		return nil
	}
	tx.Added(kg.IDsOf(reviews)...)
	tx.created.Reviews = append(tx.created.Reviews, reviews...)
	t, rows := reviewShape.newTargets(kg.KindModel), make([]any, len(reviews))
	for i, review := range reviews {
		rows[i] = append(reviewShape.row(review, t), predictionRows(review.StoredPredictions, t))
	}
	return tx.exec(ctx, createReview, t.params(rows))
}

// updateReviews rewrites our properties and edges of reviews, and leaves their predictions.
func (tx *Tx) updateReviews(ctx context.Context, reviews []*kg.Review) error {
	tx.Updated(kg.IDsOf(reviews)...)
	return reviewShape.write(ctx, tx, reviewShape.update, reviews)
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

// SetImports rewrites only the list of imports that brought each review.
func (tx *Tx) SetImports(ctx context.Context, reviews []*kg.Review) error {
	if len(reviews) == 0 {
		return nil
	}
	tx.Updated(kg.IDsOf(reviews)...)
	rows := make([]any, len(reviews))
	for i, review := range reviews {
		rows[i] = []any{string(review.ID), plain(review.ImportIDs)}
	}
	return tx.exec(ctx, matchRows(kg.KindReview)+` SET n.imports = row[1]`, Params{"rows": rows})
}

package index

import (
	"cmp"
	"slices"
	"time"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// Edit builds the next snapshot. Nodes may come in any order, and more than once.
type Edit struct {
	*Snapshot
	// staleWines and staleReviews have keys that derive from other nodes, to be worked out again.
	staleWines, staleReviews bitset.BitSet
	// ancestries spares working out the same for each row.
	ancestries map[uint32][]uint32
	splitter   splitter
	gathered   keySet
}

// Edit starts the successor of a snapshot. A snapshot has only one: each Edit is published before
// the next begins, from its result.
func (s *Snapshot) Edit() *Edit {
	next := *s
	next.edition++
	next.wines.live, next.reviews.live, next.terms.live = s.wines.live.Clone(), s.reviews.live.Clone(), s.terms.live.Clone()
	next.models, next.reviews.predictions = slices.Clone(s.models), slices.Clone(s.reviews.predictions)
	return &Edit{Snapshot: &next, ancestries: map[uint32][]uint32{}}
}

// Apply takes in the nodes' current state.
func (e *Edit) Apply(batch kg.Batch) {
	for _, term := range batch.Terms {
		e.putTerm(e.admit(&e.terms.table, term.ID), term)
	}
	for _, model := range batch.Models {
		e.models = append(e.withoutModel(model.ID), model)
	}
	for _, wine := range batch.Wines {
		e.putWine(e.admit(&e.wines.table, wine.ID), wine)
	}
	for _, review := range batch.Reviews {
		e.putReview(e.admit(&e.reviews.table, review.ID), review)
	}
	for _, id := range batch.Removed {
		e.remove(id)
	}
}

func (e *Edit) admit(t *table, id kg.ID) uint32 {
	row := t.ids.intern(e.edition, id)
	t.live.Set(uint(row))
	return row
}

func (e *Edit) vacate(t *table, row uint32) {
	t.live.Clear(uint(row))
	e.deletions++
}

func (e *Edit) remove(id kg.ID) {
	e.models = e.withoutModel(id)
	e.reviews.predictions = slices.DeleteFunc(e.reviews.predictions, func(c predictionColumns) bool { return c.model == id })
	if row := e.reviews.row(id); row != 0 {
		e.vacate(&e.reviews.table, row)
		e.putReview(row, &kg.Review{})
	}
	if row := e.wines.row(id); row != 0 {
		e.vacate(&e.wines.table, row)
		e.putWine(row, &kg.Wine{})
	}
	if row := e.terms.row(id); row != 0 {
		e.vacate(&e.terms.table, row)
		e.putTerm(row, nil)
	}
}

func (e *Edit) withoutModel(id kg.ID) []*kg.Model {
	return slices.DeleteFunc(e.models, func(m *kg.Model) bool { return m.ID == id })
}

func (e *Edit) putTerm(row uint32, term *kg.Term) {
	t, ed := &e.terms, e.edition
	*t.nodes.writable(ed, row) = term
	var parents, kind, spellings, words []uint32
	if term != nil {
		setIfChanged(&t.names, ed, row, kg.Fold(term.Name))
		parents, kind = e.termRows(term.ParentIDs...), labelsOf(e, term.Kind)
		spellings, words = labelsOf(e, spellingsOf(term)...), e.wordsOf(namesOf(term)...)
	}
	t.parents.set(ed, row, parents)
	t.kind.set(ed, row, kind)
	t.spellings.set(ed, row, spellings)
	t.text.set(ed, row, words)
	for _, x := range []*inverted{&e.wines.regions, &e.wines.winery, &e.wines.varieties} {
		markAll(&e.staleWines, x.rows.at(row))
	}
	markAll(&e.staleReviews, e.reviews.descriptors.rows.at(row))
	markAll(&e.staleReviews, e.reviews.groups.rows.at(row))
}

func markAll(set *bitset.BitSet, rows []uint32) {
	for _, row := range rows {
		set.Set(uint(row))
	}
}

func (e *Edit) putWine(row uint32, wine *kg.Wine) {
	t, ed := &e.wines, e.edition
	setIfChanged(&t.titles, ed, row, kg.Fold(wine.Title))
	setIfChanged(&t.region, ed, row, e.terms.ids.intern(ed, wine.RegionID))
	t.winery.set(ed, row, e.termRows(wine.WineryID))
	t.varieties.set(ed, row, e.termRows(wine.VarietyIDs...))
	t.skus.set(ed, row, labelsOf(e, wine.SKUs...))
	t.vintage.set(ed, row, orNull(wine.Vintage))
	t.nonVintage.set(ed, row, flag(wine.NonVintage))
	t.style.set(ed, row, e.label(string(wine.Style)))
	t.alcohol.set(ed, row, orNull(wine.Alcohol))
	t.points.set(ed, row, orNull(wine.Points))
	t.price.set(ed, row, orNull(wine.Price))
	e.staleWines.Set(uint(row))
}

func (e *Edit) putReview(row uint32, review *kg.Review) {
	t, ed := &e.reviews, e.edition
	wine := e.wines.ids.intern(ed, review.WineID)
	e.staleWines.Set(uint(t.wineOf.at(row))).Set(uint(wine))
	setIfChanged(&t.wineOf, ed, row, wine)
	t.wine.set(ed, row, []uint32{wine})
	t.text.set(ed, row, e.wordsOf(review.Text))
	t.taster.set(ed, row, e.termRows(review.TasterID))
	t.publication.set(ed, row, e.termRows(review.PublicationID))
	t.foods.set(ed, row, e.termRows(review.FoodIDs...))
	t.mentions.set(ed, row, e.termRows(review.MentionIDs...))
	t.lacks.set(ed, row, e.termRows(review.LackIDs...))
	t.imports.set(ed, row, labelsOf(e, review.ImportIDs...))
	t.points.set(ed, row, orNull(review.Points))
	t.price.set(ed, row, orNull(review.Price))
	t.date.set(ed, row, orNull(dayNumber(review.Date)))
	e.putReading(row, review.Reading)
	e.putPredictions(row, review.StoredPredictions)
	e.staleReviews.Set(uint(row))
}

func dayNumber(date *kg.Date) *float64 {
	if date == nil {
		return nil
	}
	return new(float64(time.Time(*date).Unix() / (24 * 60 * 60)))
}

func (e *Edit) putReading(row uint32, reading kg.Reading) {
	t, ed := &e.reviews, e.edition
	window := cmp.Or(reading.DrinkingWindow, &kg.DrinkingWindow{})
	t.drinkFrom.set(ed, row, orNull(window.From))
	t.drinkUntil.set(ed, row, orNull(window.Until))
	t.drinkFromNow.set(ed, row, flag(window.FromNow))
	sentiment := cmp.Or(reading.Sentiment, &kg.Sentiment{Score: null})
	t.sentiment.set(ed, row, sentiment.Score)
	t.polarity.set(ed, row, e.label(string(sentiment.Polarity)))
	senses := cmp.Or(reading.Senses, &kg.Senses{Vision: null, Smell: null, Taste: null, Touch: null})
	t.vision.set(ed, row, senses.Vision)
	t.smell.set(ed, row, senses.Smell)
	t.taste.set(ed, row, senses.Taste)
	t.touch.set(ed, row, senses.Touch)
}

func (e *Edit) putPredictions(row uint32, predictions []kg.Prediction) {
	all := &e.reviews.predictions
	for _, p := range predictions {
		if !slices.ContainsFunc(*all, func(c predictionColumns) bool { return c.model == p.ModelID && c.task == p.Task }) {
			*all = append(*all, predictionColumns{model: p.ModelID, task: p.Task})
		}
	}
	for i := range *all {
		columns := &(*all)[i]
		estimate, heldOut := kg.Estimate{}, null
		for _, p := range predictions {
			if columns.model == p.ModelID && columns.task == p.Task {
				estimate, heldOut = p.Estimate, flag(p.HeldOut)
			}
		}
		columns.heldOut.set(e.edition, row, heldOut)
		columns.value.set(e.edition, row, orNull(estimate.Value))
		columns.probability.set(e.edition, row, orNull(estimate.Probability))
		columns.label.set(e.edition, row, e.label(estimate.Label))
	}
}

func (e *Edit) termRows(ids ...kg.ID) []uint32 { return internAll(&e.terms.ids, e.edition, ids) }

func labelsOf[S ~string](e *Edit, labels ...S) []uint32 {
	return internAll(&e.labels, e.edition, labels)
}

func internAll[D, S ~string](d *dictionary[D], e edition, words []S) []uint32 {
	keys := make([]uint32, 0, len(words))
	for _, word := range words {
		if key := d.intern(e, D(word)); key != 0 && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// label is a string's number, as a column holds it.
func (e *Edit) label(text string) float64 {
	if text == "" {
		return null
	}
	return float64(e.labels.intern(e.edition, text))
}

package index

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// Edit builds the next snapshot. Nodes may come in any order, and more than once.
type Edit struct {
	*Snapshot
	// The stale rows have keys that derive from other nodes, to be worked out again.
	staleWines, staleReviews, staleOffers bitset.BitSet
	// ancestries and areFlavours spare working out the same for each row.
	areFlavours map[uint32]bool
	ancestries  map[uint32][]uint32
	splitter    splitter
	gathered    keySet
}

// Edit starts the successor of a snapshot. A snapshot has only one: each Edit is published before
// the next begins, from its result.
func (s *Snapshot) Edit() *Edit {
	next := *s
	next.edition++
	next.columns, next.lists = slices.Clone(s.columns), slices.Clone(s.lists)
	next.tables = mapped(s.tables, func(t *table) *table {
		own := *t
		own.live = t.live.Clone()
		return &own
	})
	next.wines.table, next.reviews.table, next.terms.table = next.tableOf(kg.KindWine), next.tableOf(kg.KindReview), next.tableOf(kg.KindRegion)
	next.offers.table = next.tableOf(kg.KindOffer)
	next.models, next.reviews.predictions = slices.Clone(s.models), slices.Clone(s.reviews.predictions)
	return &Edit{Snapshot: &next, ancestries: map[uint32][]uint32{}, areFlavours: map[uint32]bool{}}
}

// Apply takes in the nodes' current state.
func (e *Edit) Apply(batch kg.Batch) {
	for _, node := range batch.Nodes {
		if model, isModel := node.(*kg.Model); isModel {
			e.models = append(e.withoutModel(model.ID), model)
			continue
		}
		t := e.tableOf(kg.SchemaOf(node).Kind)
		row := t.ids.intern(e.edition, node.NodeID())
		t.live.Set(uint(row))
		e.put(row, node)
	}
	for _, id := range batch.Removed {
		e.remove(id)
	}
}

func (e *Edit) remove(id kg.ID) {
	e.models = e.withoutModel(id)
	e.reviews.predictions = slices.DeleteFunc(e.reviews.predictions, func(c predictionColumns) bool { return c.model == id })
	if n, found := e.locate(id); found && n.id() == id {
		n.table.live.Clear(uint(n.row))
		e.deletions++
		e.put(n.row, e.schemaOf(n).New())
	}
}

// put fills a row from a node. An empty node clears it.
func (e *Edit) put(row uint32, node kg.Node) {
	e.tableOf(kg.SchemaOf(node).Kind).changed.mark(e.edition, row)
	for _, f := range kg.SchemaOf(node).Fields {
		switch {
		case !f.Indexed:
		case f.Type == kg.TypeEdge:
			e.list(f).set(e.edition, row, internAll(&e.tableOf(f.Target).ids, e.edition, f.Targets(node)))
		case isListed(f):
			texts, _ := f.Value(node).([]string)
			if text, isOne := f.Value(node).(string); isOne {
				texts = []string{text}
			}
			e.list(f).set(e.edition, row, labelsOf(e, comparableTexts(f, texts)...))
		case f.Type == kg.TypeText:
			text, _ := f.Value(node).(string)
			e.column(f).set(e.edition, row, e.label(asChoice(f, text)))
		default:
			e.column(f).set(e.edition, row, f.Number(node))
		}
	}
	switch n := node.(type) {
	case *kg.Term:
		e.putTerm(row, n)
	case *kg.Wine:
		setIfChanged(&e.wines.titles, e.edition, row, kg.Fold(n.Title))
		e.wines.former.set(e.edition, row, internAll(&e.wines.ids, e.edition, n.FormerIDs))
		e.staleWines.Set(uint(row))
	case *kg.Review:
		e.putReview(row, n)
	case *kg.Offer:
		e.putOffer(row, n)
	}
}

func (e *Edit) withoutModel(id kg.ID) []*kg.Model {
	return slices.DeleteFunc(e.models, func(m *kg.Model) bool { return m.ID == id })
}

func (e *Edit) putTerm(row uint32, term *kg.Term) {
	t, ed := &e.terms, e.edition
	*t.nodes.writable(ed, row) = nil
	var parents, kind, spellings, words []uint32
	if t.live.Test(uint(row)) {
		*t.nodes.writable(ed, row) = term
		setIfChanged(&t.names, ed, row, kg.Fold(term.Name))
		parents, kind = internAll(&t.ids, ed, term.ParentIDs), labelsOf(e, term.Kind)
		spellings, words = labelsOf(e, spellingsOf(term)...), e.wordsOf(namesOf(term)...)
	}
	t.former.set(ed, row, internAll(&t.ids, ed, term.FormerIDs))
	t.parents.set(ed, row, parents)
	t.kinds.set(ed, row, kind)
	t.spellings.set(ed, row, spellings)
	t.text.set(ed, row, words)
	for _, x := range []*inverted{&e.wines.regions, e.list(wineWinery), &e.wines.varieties} {
		markAll(&e.staleWines, x.rows.at(row))
	}
	// A grape's colour decides for which of its regions' wines it is implied.
	for _, region := range e.list(regionKnownFor).rows.at(row) {
		markAll(&e.staleWines, e.wines.regions.rows.at(region))
	}
	markAll(&e.staleReviews, e.reviews.descriptors.rows.at(row))
	markAll(&e.staleReviews, e.reviews.groups.rows.at(row))
	markAll(&e.staleOffers, e.offers.descriptors.rows.at(row))
	markAll(&e.staleOffers, e.offers.groups.rows.at(row))
}

func markAll(set *bitset.BitSet, rows []uint32) {
	for _, row := range rows {
		set.Set(uint(row))
	}
}

func (e *Edit) putReview(row uint32, review *kg.Review) {
	t, ed := &e.reviews, e.edition
	wine := e.wines.ids.intern(ed, review.WineID)
	e.staleWines.Set(uint(t.wineOf.at(row))).Set(uint(wine))
	moved := t.wineOf.at(row) != wine
	if moved && t.wineOf.at(row) != 0 {
		t.moves++
	}
	setIfChanged(&t.wineOf, ed, row, wine)
	e.setText(t.table, row, e.wordsOf(review.Text), moved)
	e.column(reviewPrice).set(ed, row, orNull(review.Or(review.Price)))
	if review.PriceSuspect {
		e.column(reviewPrice).set(ed, row, null)
	}
	if review.Flawed {
		e.column(reviewPoints).set(ed, row, null)
	}
	e.putPredictions(row, review.StoredPredictions)
	e.staleReviews.Set(uint(row))
}

func (e *Edit) setText(t *table, row uint32, words []uint32, moved bool) {
	if old := t.text.keys.at(row); moved || !slices.Equal(old, words) {
		e.changedWords.mark(e.edition, old...)
		e.changedWords.mark(e.edition, words...)
		t.text.set(e.edition, row, words)
	}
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

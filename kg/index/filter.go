package index

import (
	"math"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// sieve evaluates one filter. Each method narrows a set of rows in place: lists come first,
// so that figures are compared only for the rows that are left.
type sieve struct {
	*Snapshot
	sets
	depth, clauses, values int
	err                    error
}

// enter counts a clause against the limits, and reports whether to go on.
func (v *sieve) enter() bool {
	v.depth, v.clauses = v.depth+1, v.clauses+1
	if v.depth > kg.MaxFilterDepth {
		v.err = kg.Errorf(kg.LimitExceeded, "the filter is nested more than %d deep", kg.MaxFilterDepth)
	} else if v.clauses > kg.MaxFilterClauses {
		v.err = kg.Errorf(kg.LimitExceeded, "the filter has more than %d clauses", kg.MaxFilterClauses)
	}
	return v.err == nil
}

// leave takes back the sets that the clause borrowed.
func (v *sieve) leave(lentBefore int) {
	v.depth--
	v.release(lentBefore)
}

// takes counts a list against the limits, and reports whether it sets a condition.
func (v *sieve) takes(values int) bool {
	if v.values += values; v.values > kg.MaxFilterValues {
		v.err = kg.Errorf(kg.LimitExceeded, "the filter lists more than %d values", kg.MaxFilterValues)
	}
	return values > 0 && v.err == nil
}

func (v *sieve) wine(set *bitset.BitSet, f *kg.WineFilter) {
	if !v.enter() {
		return
	}
	defer v.leave(len(v.lent))
	w := &v.wines
	v.byID(set, &w.table, f.ID)
	if v.takes(len(f.SKU)) {
		set.InPlaceIntersection(v.addKeys(v.none(&w.table), &w.skus, findAll(&v.labels, f.SKU)...))
	}
	if v.takes(len(f.Country)) {
		set.InPlaceIntersection(v.addKeys(v.none(&w.table), &w.regions, filtered(v.resolveAll(kg.KindRegion, f.Country), v.isCountry)...))
	}
	v.byName(set, &w.table, &w.regions, kg.KindRegion, f.Region)
	v.byName(set, &w.table, &w.winery, kg.KindWinery, f.Winery)
	v.byName(set, &w.table, &w.varieties, kg.KindVariety, f.Variety)
	v.byWheel(set, &w.table, &w.wheelLinks, f.Descriptors)
	byLabel(v, set, &w.style, f.Style)
	v.byFlag(set, &w.nonVintage, f.NonVintage)
	v.byColumn(set, &w.points, f.Points)
	v.byColumn(set, &w.price, f.Price)
	v.byColumn(set, &w.vintage, f.Vintage)
	v.byColumn(set, &w.alcohol, f.Alcohol)
	if f.ReviewCount != nil {
		byRange(set, v.wineMeasure(kg.ByReviewCount), f.ReviewCount)
	}
	if len(f.Taster) > 0 {
		v.bySomeReview(set, &kg.ReviewFilter{Taster: f.Taster})
	}
	if len(f.Food) > 0 {
		v.bySomeReview(set, &kg.ReviewFilter{Food: f.Food})
	}
	if f.Review != nil {
		v.bySomeReview(set, f.Review)
	}
	combine(v, set, v.wine, f.And, f.Or, f.Not)
}

func (s *Snapshot) isCountry(row uint32) bool {
	term := s.terms.nodes.at(row)
	return term != nil && term.Level == kg.Country
}

func (v *sieve) bySomeReview(wines *bitset.BitSet, f *kg.ReviewFilter) {
	reviews := v.reviewsOfWines(v.none(&v.reviews.table), wines)
	v.review(reviews, f)
	wines.InPlaceIntersection(v.winesOfReviews(v.none(&v.wines.table), rowsOf(reviews)))
}

func (v *sieve) review(set *bitset.BitSet, f *kg.ReviewFilter) {
	if !v.enter() {
		return
	}
	defer v.leave(len(v.lent))
	r := &v.reviews
	v.byID(set, &r.table, f.ID)
	if v.takes(len(f.Import)) {
		set.InPlaceIntersection(v.addKeys(v.none(&r.table), &r.imports, findAll(&v.labels, f.Import)...))
	}
	v.byName(set, &r.table, &r.taster, kg.KindTaster, f.Taster)
	v.byName(set, &r.table, &r.publication, kg.KindPublication, f.Publication)
	v.byName(set, &r.table, &r.foods, kg.KindFood, f.Food)
	v.byWheel(set, &r.table, &r.wheelLinks, f.Descriptors)
	if v.takes(len(f.Lacks)) {
		set.InPlaceIntersection(v.addKeys(v.none(&r.table), &r.lacks, v.descendants(v.resolveAll(kg.KindDescriptor, f.Lacks))...))
	}
	if f.Wine != nil {
		wines := v.copyOf(&v.wines.table, v.wines.live)
		v.wine(wines, f.Wine)
		set.InPlaceIntersection(v.reviewsOfWines(v.none(&v.reviews.table), wines))
	}
	if f.HasTaster != nil {
		retain(set, func(row uint32) bool { return len(r.taster.keys.at(row)) > 0 == *f.HasTaster })
	}
	v.byColumn(set, &r.points, f.Points)
	v.byColumn(set, &r.price, f.Price)
	if f.Date != nil {
		v.byColumn(set, &r.date, &kg.Range{Gte: dayNumber(f.Date.Gte), Lte: dayNumber(f.Date.Lte), IsNull: f.Date.IsNull})
	}
	v.byReading(set, f)
	v.byPrediction(set, f.Prediction)
	combine(v, set, v.review, f.And, f.Or, f.Not)
}

func (v *sieve) byReading(set *bitset.BitSet, f *kg.ReviewFilter) {
	r := &v.reviews
	if f.ReadyIn != nil {
		retain(set, func(row uint32) bool { return v.isReady(row, float64(*f.ReadyIn)) })
	}
	v.byColumn(set, &r.drinkFrom, f.DrinkFrom)
	v.byColumn(set, &r.drinkUntil, f.DrinkUntil)
	byRange(set, yearsBetween(v.vintageOfReview, r.drinkFrom.get), f.HoldingYears)
	byRange(set, yearsBetween(v.vintageOfReview, r.drinkUntil.get), f.ShelfLife)
	byRange(set, yearsBetween(r.drinkFrom.get, r.drinkUntil.get), f.AgingCapacity)
	v.byColumn(set, &r.sentiment, f.Sentiment)
	byLabel(v, set, &r.polarity, f.Polarity)
	if f.Senses != nil {
		v.byColumn(set, &r.vision, f.Senses.Vision)
		v.byColumn(set, &r.smell, f.Senses.Smell)
		v.byColumn(set, &r.taste, f.Senses.Taste)
		v.byColumn(set, &r.touch, f.Senses.Touch)
	}
}

// isReady needs one known end. A window with no start begins at the vintage. One with no end
// stays open, but a bare "drink now" speaks only of its own year.
func (s *Snapshot) isReady(row uint32, year float64) bool {
	r := &s.reviews
	from, until := r.drinkFrom.get(row), r.drinkUntil.get(row)
	switch {
	case math.IsNaN(until) && r.drinkFromNow.get(row) == 1:
		return year == from
	case math.IsNaN(until):
		return year >= from
	case math.IsNaN(from):
		from = s.vintageOfReview(row)
	}
	return year <= until && (year >= from || math.IsNaN(from))
}

func (v *sieve) byPrediction(set *bitset.BitSet, f *kg.PredictionFilter) {
	if f == nil {
		return
	}
	model, err := v.ModelFor(f.Task, f.Model)
	if err != nil {
		v.err = err
		return
	}
	columns := v.predictionsBy(model, f.Task)
	v.byColumn(set, &columns.heldOut, &kg.Range{IsNull: new(false)})
	v.byFlag(set, &columns.heldOut, f.HeldOut)
	v.byColumn(set, &columns.value, f.Value)
	v.byColumn(set, &columns.probability, f.Probability)
	byLabel(v, set, &columns.label, f.Label)
}

func combine[F any](v *sieve, set *bitset.BitSet, narrow func(*bitset.BitSet, *F), and, or []F, not *F) {
	for i := 0; i < len(and) && v.err == nil; i++ {
		narrow(set, &and[i])
	}
	if len(or) > 0 {
		unmatched := set.Clone()
		for i := 0; i < len(or) && v.err == nil; i++ {
			matched := unmatched.Clone()
			narrow(matched, &or[i])
			unmatched.InPlaceDifference(matched)
		}
		set.InPlaceDifference(unmatched)
	}
	if not != nil {
		matched := set.Clone()
		narrow(matched, not)
		set.InPlaceDifference(matched)
	}
}

func (v *sieve) byID(set *bitset.BitSet, t *table, ids []kg.ID) {
	if v.takes(len(ids)) {
		set.InPlaceIntersection(addRows(v.none(t), findAll(&t.ids, ids)))
	}
}

func (v *sieve) byName(set *bitset.BitSet, t *table, x *inverted, kind kg.Kind, names []string) {
	if v.takes(len(names)) {
		set.InPlaceIntersection(v.addKeys(v.none(t), x, kg.Distinct(v.resolveAll(kind, names))...))
	}
}

func (v *sieve) byWheel(set *bitset.BitSet, t *table, links *wheelLinks, f *kg.DescriptorFilter) {
	if f == nil {
		return
	}
	under := func(names ...string) *bitset.BitSet {
		rows := v.none(t)
		for _, term := range kg.Distinct(v.resolveAll(kg.KindDescriptor, names)) {
			v.addKeys(v.addKeys(rows, &links.descriptors, term), &links.groups, term)
		}
		return rows
	}
	if v.takes(len(f.All)) {
		for i := 0; i < len(f.All) && set.Any(); i++ {
			set.InPlaceIntersection(under(f.All[i]))
			v.release(len(v.lent) - 1)
		}
	}
	if v.takes(len(f.Any)) {
		set.InPlaceIntersection(under(f.Any...))
	}
	if v.takes(len(f.None)) {
		set.InPlaceDifference(under(f.None...))
	}
}

// descendants is the terms and all that lies under them.
func (s *Snapshot) descendants(terms []uint32) []uint32 {
	var all keySet
	all.reset()
	all.add(terms)
	for next := 0; next != len(all.keys); next++ {
		all.add(s.terms.parents.rows.at(all.keys[next]))
	}
	return all.keys
}

package index

import (
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// filter evaluates one filter. Each method narrows a set of rows in place: lists come first,
// so that numbers are compared only for the rows that are left.
type filter struct {
	*Snapshot
	sets
	// shelf has the prices that wines are compared by. If it is nil, they have their own.
	shelf                  *shelf
	depth, clauses, values int
	err                    error
}

// enter counts a clause against the limits, and reports whether to go on.
func (v *filter) enter() bool {
	v.depth, v.clauses = v.depth+1, v.clauses+1
	if v.depth > kg.MaxFilterDepth {
		v.err = kg.Errorf(kg.LimitExceeded, "the filter is nested more than %d deep", kg.MaxFilterDepth)
	} else if v.clauses > kg.MaxFilterClauses {
		v.err = kg.Errorf(kg.LimitExceeded, "the filter has more than %d clauses", kg.MaxFilterClauses)
	}
	return v.err == nil
}

// leave takes back the sets that the clause borrowed.
func (v *filter) leave(lentBefore int) {
	v.depth--
	v.release(lentBefore)
}

// takes counts a list against the limits, and reports whether it sets a condition.
func (v *filter) takes(values int) bool {
	if v.values += values; v.values > kg.MaxFilterValues {
		v.err = kg.Errorf(kg.LimitExceeded, "the filter lists more than %d values", kg.MaxFilterValues)
	}
	return values > 0 && v.err == nil
}

// wine applies all but the conditions on offers, which offered has seen to.
func (v *filter) wine(set *bitset.BitSet, f *kg.WineFilter) {
	if !v.enter() {
		return
	}
	defer v.leave(len(v.lent))
	w := &v.wines
	v.byID(set, w.table, f.ID)
	if v.takes(len(f.Country)) {
		set.InPlaceIntersection(v.addKeys(v.none(w.table), &w.regions, filtered(v.resolveAll(kg.KindRegion, f.Country), v.isCountry)...))
	}
	v.byWheel(set, w.table, &w.wheelLinks, f.Descriptors)
	if v.takes(len(f.Mentions)) {
		set.InPlaceIntersection(v.addKeys(v.none(w.table), &w.mentions, v.resolveAll(kg.KindDescriptor, f.Mentions)...))
	}
	v.byFields(set, kg.WineSchema, v.withBlends(f))
	v.byNames(set, f.Named)
	v.byOrigins(set, f.Stated)
	if len(f.Variety) > 0 && f.VarietyMatch != nil && *f.VarietyMatch == kg.Alone {
		retain(set, func(row uint32) bool { return len(v.list(wineVarieties).keys.at(row)) == 1 })
	}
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
	either := f.Or
	if slices.ContainsFunc(either, asksForOffers) {
		either = nil
	}
	combine(v, set, v.wine, v.offered, f.And, either, f.Not)
}

// withBlends adds to a filter's grapes the named blends that they go into, if it asks for that.
func (s *Snapshot) withBlends(f *kg.WineFilter) *kg.WineFilter {
	if f.VarietyMatch == nil || *f.VarietyMatch != kg.InBlends {
		return f
	}
	widened := *f
	for _, grape := range s.descendants(s.resolveAll(kg.KindVariety, f.Variety)) {
		for _, blend := range s.list(varietyBlendOf).rows.at(grape) {
			widened.Variety = append(slices.Clip(widened.Variety), string(s.terms.id(blend)))
		}
	}
	return &widened
}

func (v *filter) byOrigins(set *bitset.BitSet, stated []kg.WineField) {
	if !v.takes(len(stated)) {
		return
	}
	var inferred []string
	for _, field := range stated {
		for _, origin := range kg.InferredOrigins() {
			inferred = append(inferred, kg.FieldOrigin{Field: field, Origin: origin}.String())
		}
	}
	set.InPlaceDifference(v.addKeys(v.none(v.wines.table), v.list(wineOrigins), findAll(&v.labels, inferred)...))
}

func (s *Snapshot) isCountry(row uint32) bool {
	term := s.terms.nodes.at(row)
	return term != nil && term.Level == kg.Country
}

func (v *filter) bySomeReview(wines *bitset.BitSet, f *kg.ReviewFilter) {
	reviews := v.reviewsOfWines(v.none(v.reviews.table), wines)
	v.reviewsOffered(reviews, f, nil)
	wines.InPlaceIntersection(v.winesOfReviews(v.none(v.wines.table), rowsOf(reviews)))
}

// review applies all but the conditions on wines, which reviewsOffered has seen to.
func (v *filter) review(set *bitset.BitSet, f *kg.ReviewFilter) {
	if !v.enter() {
		return
	}
	defer v.leave(len(v.lent))
	r := &v.reviews
	v.byID(set, r.table, f.ID)
	v.byWheel(set, r.table, &r.wheelLinks, f.Descriptors)
	if v.takes(len(f.Lacks)) {
		set.InPlaceIntersection(v.addKeys(v.none(r.table), v.list(reviewLacks), v.descendants(v.resolveAll(kg.KindDescriptor, f.Lacks))...))
	}
	v.byFields(set, kg.ReviewSchema, f)
	if f.HasTaster != nil {
		retain(set, func(row uint32) bool { return len(v.list(reviewTaster).keys.at(row)) > 0 == *f.HasTaster })
	}
	v.byWindow(set, f)
	v.byPrediction(set, f.Prediction)
	combine(v, set, v.review, v.reviewsOffered, f.And, f.Or, f.Not)
}

// byFields applies a filter's conditions on the fields that its kind declares.
func (v *filter) byFields(set *bitset.BitSet, schema *kg.Schema, conditions any) {
	for _, isList := range []bool{true, false} {
		for _, f := range schema.Fields {
			if f.Filter != "" && isList == isListed(f) {
				v.byField(set, f, f.Condition(conditions))
			}
		}
	}
}

func (v *filter) byField(set *bitset.BitSet, f *kg.Field, condition any) {
	switch c := condition.(type) {
	case *kg.Range:
		if f == winePrice && v.shelf != nil {
			byRange(set, v.shelf.price, c)
		} else {
			v.byColumn(set, v.column(f), c)
		}
	case *kg.DateRange:
		v.byColumn(set, v.column(f), &kg.Range{Gte: days(c.Gte), Lte: days(c.Lte), IsNull: c.IsNull})
	case *bool:
		v.byFlag(set, v.column(f), *c)
	case []string:
		switch {
		case f.Choices != nil:
			v.byChoice(set, f, c)
		case !isListed(f):
			byLabel(v, set, v.column(f), c)
		case v.takes(len(c)):
			set.InPlaceIntersection(v.addKeys(v.none(v.tableOf(f.Owner)), v.reach(f), v.keysOf(f, c)...))
		}
	}
}

// keysOf finds the keys of a list that some names, IDs or texts stand for.
func (s *Snapshot) keysOf(f *kg.Field, texts []string) []uint32 {
	if f.Type != kg.TypeEdge {
		return findAll(&s.labels, comparableTexts(f, texts))
	}
	if target := s.tableOf(f.Target); target != s.terms.table {
		return findAll(&target.ids, texts)
	}
	return kg.Distinct(s.resolveAll(f.Target, texts))
}

func days(date *kg.Date) *float64 {
	if date == nil {
		return nil
	}
	return new(date.Days())
}

func (v *filter) byWindow(set *bitset.BitSet, f *kg.ReviewFilter) {
	if f.ReadyIn != nil {
		retain(set, func(row uint32) bool { return v.isReady(row, float64(*f.ReadyIn)) })
	}
	from, until := v.column(reviewDrinkFrom).get, v.column(reviewDrinkUntil).get
	byRange(set, yearsBetween(v.vintageOfReview, from), f.HoldingYears)
	byRange(set, yearsBetween(v.vintageOfReview, until), f.ShelfLife)
	byRange(set, yearsBetween(from, until), f.AgingCapacity)
}

// isReady needs one known end. A window with no start begins at the vintage. One with no end
// stays open, but a bare "drink now" speaks only of its own year.
func (s *Snapshot) isReady(row uint32, year float64) bool {
	from, until := s.column(reviewDrinkFrom).get(row), s.column(reviewDrinkUntil).get(row)
	switch {
	case math.IsNaN(until) && s.column(reviewDrinkFromNow).get(row) == 1:
		return year == from
	case math.IsNaN(until):
		return year >= from
	case math.IsNaN(from):
		from = s.vintageOfReview(row)
	}
	return year <= until && (year >= from || math.IsNaN(from))
}

func (v *filter) byPrediction(set *bitset.BitSet, f *kg.PredictionFilter) {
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
	if f.HeldOut != nil {
		v.byFlag(set, &columns.heldOut, *f.HeldOut)
	}
	v.byColumn(set, &columns.value, f.Value)
	v.byColumn(set, &columns.probability, f.Probability)
	byLabel(v, set, &columns.label, f.Label)
}

// combine applies each of and as a part of the filter at hand, and each of the others as a whole one.
func combine[F any](
	v *filter, set *bitset.BitSet, part func(*bitset.BitSet, *F), whole func(*bitset.BitSet, *F, *shelf) *shelf, and, or []F, not *F,
) {
	for i := 0; i < len(and) && v.err == nil; i++ {
		part(set, &and[i])
	}
	if len(or) > 0 {
		unmatched := set.Clone()
		for i := 0; i < len(or) && v.err == nil; i++ {
			matched := unmatched.Clone()
			whole(matched, &or[i], nil)
			unmatched.InPlaceDifference(matched)
		}
		set.InPlaceDifference(unmatched)
	}
	if not != nil {
		matched := set.Clone()
		whole(matched, not, nil)
		set.InPlaceDifference(matched)
	}
}

func (v *filter) byID(set *bitset.BitSet, t *table, ids []kg.ID) {
	if v.takes(len(ids)) {
		set.InPlaceIntersection(addRows(v.none(t), mapped(ids, t.row)))
	}
}

func (v *filter) byWheel(set *bitset.BitSet, t *table, links *wheelLinks, f *kg.DescriptorFilter) {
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

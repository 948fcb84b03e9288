package index

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Publish works out what derives from the applied nodes, and ends the edit.
func (e *Edit) Publish(version int64) *Snapshot {
	e.settle(&e.terms.parents, &e.terms.spellings, e.list(reviewWine), e.list(offerWine))
	for row := range e.staleReviews.EachSet() {
		e.deriveWheel(&e.reviews.wheelLinks, uint32(row), e.list(reviewMentions))
		e.staleWines.Set(uint(e.reviews.wineOf.at(uint32(row))))
	}
	for row := range e.staleOffers.EachSet() {
		e.deriveWheel(&e.offers.wheelLinks, uint32(row), &e.offers.mentions)
		e.staleWines.Set(uint(e.offers.wineOf.at(uint32(row))))
	}
	for row := range e.staleWines.Clear(0).EachSet() {
		e.deriveWine(uint32(row))
	}
	e.settle(e.invertedLists()...)
	slices.SortFunc(e.models, func(a, b *kg.Model) int { return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID)) })
	e.numberParts()
	e.version, e.lazy = version, e.newLazy()
	return e.Snapshot
}

func (e *Edit) settle(all ...*inverted) {
	for _, x := range all {
		x.settle(e.edition)
	}
}

func (e *Edit) deriveWheel(t *wheelLinks, row uint32, mentions *inverted) {
	e.gathered.reset()
	for _, mention := range mentions.keys.at(row) {
		e.gathered.add(e.cachedAncestry(mention))
	}
	keys := e.gathered.keys
	descriptors := 0
	for i, key := range keys {
		if term := e.terms.nodes.at(key); term == nil || term.Kind == kg.KindDescriptor {
			keys[descriptors], keys[i] = key, keys[descriptors]
			descriptors++
		}
	}
	t.descriptors.set(e.edition, row, keys[:descriptors])
	t.groups.set(e.edition, row, keys[descriptors:])
}

func (e *Edit) deriveWine(row uint32) {
	w, r, o := &e.wines, &e.reviews, &e.offers
	var reviews, offers []uint32
	if w.live.Test(uint(row)) {
		reviews, offers = e.list(reviewWine).rows.at(row), e.list(offerWine).rows.at(row)
	}
	w.changed.mark(e.edition, row)
	r.changed.mark(e.edition, e.list(reviewWine).rows.at(row)...)
	o.changed.mark(e.edition, e.list(offerWine).rows.at(row)...)
	if slices.ContainsFunc(reviews, e.isFlawed) {
		reviews = slices.DeleteFunc(slices.Clone(reviews), e.isFlawed)
	}
	w.mentions.set(e.edition, row, e.union(e.list(reviewMentions), reviews, &o.mentions, offers))
	w.descriptors.set(e.edition, row, e.union(&r.descriptors, reviews, &o.descriptors, offers))
	w.flavours.set(e.edition, row, e.flavoursAmong(w.descriptors.keys.at(row)))
	w.groups.set(e.edition, row, e.union(&r.groups, reviews, &o.groups, offers))
	var regions []uint32
	if own := e.list(wineRegion).keys.at(row); len(own) > 0 {
		regions = e.cachedAncestry(own[0])
	}
	w.regions.set(e.edition, row, regions)
	var varieties []uint32
	for _, own := range e.list(wineVarieties).keys.at(row) {
		varieties = appendNew(varieties, e.cachedAncestry(own))
	}
	w.varieties.set(e.edition, row, varieties)
	e.deriveCohort(row)

	words := e.splitter.appendWords(e, e.splitter.words[:0], w.titles.at(row))
	for _, terms := range [][]uint32{e.list(wineWinery).keys.at(row), varieties, regions} {
		for i, term := range terms {
			// The words of a heading such as Sicily & Sardinia are not true of each of its members.
			if node := e.terms.nodes.at(term); i == 0 || node == nil || !node.IsGrouping {
				words = appendNewPhrases(words, e.terms.text.keys.at(term))
			}
		}
	}
	e.setText(w.table, row, words, false)
	e.splitter.words = words
}

func (s *Snapshot) isFlawed(review uint32) bool { return s.column(reviewFlawed).get(review) == 1 }

// union is valid until the next call.
func (e *Edit) union(ofReviews *inverted, reviews []uint32, ofOffers *inverted, offers []uint32) []uint32 {
	if len(reviews) == 1 && len(offers) == 0 {
		return ofReviews.keys.at(reviews[0])
	}
	e.gathered.reset()
	for _, row := range reviews {
		e.gathered.add(ofReviews.keys.at(row))
	}
	for _, row := range offers {
		e.gathered.add(ofOffers.keys.at(row))
	}
	return e.gathered.keys
}

// flavoursAmong is valid until the next union.
func (e *Edit) flavoursAmong(descriptors []uint32) []uint32 {
	e.gathered.reset()
	for i, descriptor := range descriptors {
		is, known := e.areFlavours[descriptor]
		if !known {
			is = e.isFlavour(descriptor)
			e.areFlavours[descriptor] = is
		}
		if is {
			e.gathered.add(descriptors[i : i+1])
		}
	}
	return e.gathered.keys
}

func (e *Edit) cachedAncestry(term uint32) []uint32 {
	ancestry, known := e.ancestries[term]
	if !known {
		ancestry = e.withNamesakes(e.ancestry(term))
		e.ancestries[term] = ancestry
	}
	return ancestry
}

// ancestry is the term and all that it lies under, nearest first.
func (s *Snapshot) ancestry(term uint32) []uint32 {
	if term == 0 {
		return nil
	}
	all := []uint32{term}
	for i := 0; i < len(all); i++ {
		all = appendNew(all, s.terms.parents.keys.at(all[i]))
	}
	return all
}

// withNamesakes makes one thing of a descriptor and a category of the same name, so that a
// facet's count is what a filter by that name returns.
func (s *Snapshot) withNamesakes(terms []uint32) []uint32 {
	for _, row := range terms {
		if term := s.terms.nodes.at(row); term != nil && onWheel(term.Kind) {
			terms = appendNew(terms, s.spelled(exactSpelling(term.Kind, term.Name)))
		}
	}
	return terms
}

func appendNew(keys, more []uint32) []uint32 {
	for _, key := range more {
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// keySet gathers distinct keys, and is emptied at no cost.
type keySet struct {
	keys   []uint32
	seenIn []uint32
	round  uint32
}

func (k *keySet) reset() { k.keys, k.round = k.keys[:0], k.round+1 }

func (k *keySet) add(keys []uint32) {
	for _, key := range keys {
		if int(key) >= len(k.seenIn) {
			k.seenIn = append(k.seenIn, make([]uint32, int(key)+1)...)
		}
		if k.seenIn[key] != k.round {
			k.seenIn[key], k.keys = k.round, append(k.keys, key)
		}
	}
}

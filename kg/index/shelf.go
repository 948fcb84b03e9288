package index

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// shelf is the offers that a filter of wines has matched. A wine's price is then the lowest among
// its offers there. It never changes.
type shelf struct {
	*Snapshot
	offers *bitset.BitSet
}

func (h *shelf) price(wine uint32) float64 {
	lowest, prices := null, h.column(offerPrice)
	for _, offer := range h.list(offerWine).rows.at(wine) {
		if price := prices.get(offer); h.offers.Test(uint(offer)) && (price < lowest || math.IsNaN(lowest)) {
			lowest = price
		}
	}
	return lowest
}

// wines fills an empty set.
func (h *shelf) wines(set *bitset.BitSet) *bitset.BitSet {
	words, wineOf := set.Words(), h.lazy.wineOfOffer()
	for i, word := range h.offers.Words() {
		for ; word != 0; word &= word - 1 {
			wine := wineOf[i*64+bits.TrailingZeros64(word)]
			words[wine/64] |= 1 << (wine % 64)
		}
	}
	return set
}

// HasShelfPrices reports whether a filter asked for offers, so that theirs are the selection's prices.
func (sel *Selection) HasShelfPrices() bool { return sel.shelf != nil }

// OfferOf is the cheapest of a wine's offers that the selection's filter matched, which gives the wine
// its price. It is empty if the filter asked for no offer.
func (sel *Selection) OfferOf(wine kg.ID) kg.ID {
	if sel.shelf == nil {
		return ""
	}
	s := sel.snapshot
	matched := filtered(s.list(offerWine).rows.at(s.wines.row(wine)), func(offer uint32) bool { return sel.shelf.offers.Test(uint(offer)) })
	if len(matched) == 0 {
		return ""
	}
	// Null is the least, so the prices are negated to put it last.
	saving := func(offer uint32) float64 { return -s.column(offerPrice).get(offer) }
	return s.offers.id(slices.MinFunc(matched, func(a, b uint32) int {
		return cmp.Or(cmp.Compare(saving(b), saving(a)), cmp.Compare(s.offers.id(a), s.offers.id(b)))
	}))
}

// shelfMeasure gives wines, or reviews by their wines, a number that depends on the shelf price.
// It is nil for any other number, and without a shelf.
func (sel *Selection) shelfMeasure(field kg.OrderField) measure {
	if sel.shelf == nil || field != kg.ByPrice && field != kg.ByValue {
		return nil
	}
	s := sel.snapshot
	price, points := measure(sel.shelf.price), s.column(winePoints)
	if sel.kind == kg.KindReview {
		price, points = func(row uint32) float64 { return sel.shelf.price(s.reviews.wineOf.at(row)) }, s.column(reviewPoints)
	}
	if field == kg.ByValue {
		return valueForMoney(points.get, price)
	}
	return price
}

// asksForOffers does not look under Not, which matches no offer.
func asksForOffers(f kg.WineFilter) bool {
	return f.Offer != nil || slices.ContainsFunc(f.And, asksForOffers) || slices.ContainsFunc(f.Or, asksForOffers)
}

// eachConjunct visits a filter and all those that are ANDed with it.
func eachConjunct(f *kg.WineFilter, visit func(*kg.WineFilter)) {
	visit(f)
	for i := range f.And {
		eachConjunct(&f.And[i], visit)
	}
}

// offered narrows wines by a whole filter, whose conditions on offers must hold for one and the same
// of those on a shelf, or of all if that is nil. It returns the offers that are left.
func (v *filter) offered(set *bitset.BitSet, f *kg.WineFilter, on *shelf) *shelf {
	if asksForOffers(*f) {
		eachConjunct(f, func(part *kg.WineFilter) {
			if part.Offer != nil && v.err == nil {
				offers := v.offers.none()
				copy(offers.Words(), cmp.Or(on, &shelf{offers: v.offers.live}).offers.Words())
				v.offer(offers, part.Offer)
				on = &shelf{v.Snapshot, offers}
			}
		})
		eachConjunct(f, func(part *kg.WineFilter) {
			if slices.ContainsFunc(part.Or, asksForOffers) {
				on = v.eitherOffered(set, part.Or, on)
			}
		})
		if on != nil {
			set.InPlaceIntersection(on.wines(v.none(v.wines.table)))
		}
	}
	outer := v.shelf
	v.shelf = cmp.Or(on, outer)
	v.wine(set, f)
	v.shelf = outer
	return on
}

// eitherOffered returns the offers by which the wines match any of the filters, or nil if one of
// them needs no offer.
func (v *filter) eitherOffered(set *bitset.BitSet, either []kg.WineFilter, on *shelf) *shelf {
	if !v.enter() {
		return on
	}
	defer v.leave(len(v.lent))
	wines, left, wineOf := v.none(v.wines.table), &shelf{v.Snapshot, v.offers.none()}, v.lazy.wineOfOffer()
	for i := 0; i < len(either) && v.err == nil; i++ {
		matched := set.Clone()
		own := v.offered(matched, &either[i], on)
		wines.InPlaceUnion(matched)
		if own == nil || left == nil {
			left = nil
			continue
		}
		offers := own.offers.Clone()
		retain(offers, func(offer uint32) bool { return matched.Test(uint(wineOf[offer])) })
		left.offers.InPlaceUnion(offers)
	}
	set.InPlaceIntersection(wines)
	return left
}

// reviewsOffered narrows reviews by a whole filter, whose ANDed conditions on wines count as one.
func (v *filter) reviewsOffered(set *bitset.BitSet, f *kg.ReviewFilter, on *shelf) *shelf {
	ofWines := kg.WineFilter{And: appendWineFilters(nil, f)}
	if len(ofWines.And) == 1 {
		ofWines = ofWines.And[0]
	} else if len(ofWines.And) == 0 {
		v.review(set, f)
		return on
	}
	lentBefore := len(v.lent)
	v.depth++
	wines := v.copyOf(v.wines.table, v.wines.live)
	on = v.offered(wines, &ofWines, on)
	set.InPlaceIntersection(v.reviewsOfWines(v.none(v.reviews.table), wines))
	v.leave(lentBefore)
	v.review(set, f)
	return on
}

func appendWineFilters(all []kg.WineFilter, f *kg.ReviewFilter) []kg.WineFilter {
	if f.Wine != nil {
		all = append(all, *f.Wine)
	}
	for i := range f.And {
		all = appendWineFilters(all, &f.And[i])
	}
	return all
}

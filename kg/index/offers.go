package index

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// offerTable has the words and the wheel names of the descriptions. Those of a withdrawn offer are left out.
type offerTable struct {
	*table
	wheelLinks
	mentions inverted
	// wineOf is quicker to read than the list of the same edge.
	wineOf paged[uint32]
}

func (e *Edit) putOffer(row uint32, offer *kg.Offer) {
	t, ed := &e.offers, e.edition
	wine := e.wines.ids.intern(ed, offer.WineID)
	e.column(offerPrice).set(ed, row, orNull(cmp.Or(offer.ConvertedPrice, offer.Price)))
	description, mentions := offer.Description, e.list(offerMentions).keys.at(row)
	if offer.Withdrawn {
		description, mentions = "", nil
	}
	e.setText(t.table, row, e.wordsOf(description), t.wineOf.at(row) != wine)
	// A new price or stock, which most changes are, leaves the wine as it is.
	if t.wineOf.at(row) != wine || !slices.Equal(t.mentions.keys.at(row), mentions) {
		e.staleWines.Set(uint(t.wineOf.at(row)))
		e.staleOffers.Set(uint(row))
		setIfChanged(&t.wineOf, ed, row, wine)
		t.mentions.set(ed, row, mentions)
	}
}

// isListed reports whether a field is held as a list of keys. An offer's texts are, so that one of
// many SKUs is found without a scan.
func isListed(f *kg.Field) bool {
	return f.Type == kg.TypeEdge || f.Type == kg.TypeTexts || f.Type == kg.TypeText && f.Owner == kg.KindOffer
}

// comparableTexts puts a field's texts in the form in which they are listed.
func comparableTexts(f *kg.Field, texts []string) []string {
	if f == offerTags || f == offerCurrency {
		return mapped(texts, strings.ToLower)
	}
	return texts
}

// FilterOffers narrows a selection of offers. With no filter it leaves out those that were withdrawn.
func (sel *Selection) FilterOffers(f *kg.OfferFilter) (*Selection, error) {
	return narrow(sel, cmp.Or(f, &kg.OfferFilter{}), (*filter).offer)
}

func (v *filter) offer(set *bitset.BitSet, f *kg.OfferFilter) {
	if !v.enter() {
		return
	}
	defer v.leave(len(v.lent))
	v.byID(set, v.offers.table, f.ID)
	v.byFields(set, kg.OfferSchema, f)
	if f.Withdrawn == nil {
		v.byFlag(set, v.column(offerWithdrawn), false)
	}
}

func (s *Snapshot) isWithdrawn(offer uint32) bool { return s.column(offerWithdrawn).get(offer) == 1 }

// winesOfSeller has the seller's prices.
func (s *Snapshot) winesOfSeller(seller kg.ID) *Selection {
	wines, _ := s.Wines(&kg.WineFilter{Offer: &kg.OfferFilter{Seller: []string{string(seller)}}}) // It is within the limits.
	return wines
}

// Described lists those of a wine's offers that have a description, by ID. If the selection's filter
// asked for offers, they are only those that it matched.
func (sel *Selection) Described(wine kg.ID) []kg.ID {
	s := sel.snapshot
	rows := filtered(s.list(offerWine).rows.at(s.wines.row(wine)), func(row uint32) bool {
		return len(s.offers.text.keys.at(row)) > 0 && (sel.shelf == nil || sel.shelf.offers.Test(uint(row)))
	})
	return slices.Sorted(slices.Values(mapped(rows, s.offers.id)))
}

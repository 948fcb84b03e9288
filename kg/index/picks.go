package index

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

var (
	wineSKUs    = kg.WineSchema.Field("skus")
	offerSKU    = kg.OfferSchema.Field("sku")
	offerSeller = kg.OfferSchema.Field("seller")
)

// WinesOfSKU lists the wines that have a SKU, or an offer with it, withdrawn or not. With a seller,
// only that seller's offers count.
func (s *Snapshot) WinesOfSKU(sku string, seller kg.ID) []kg.ID {
	var rows []uint32
	label := s.labels.find(sku)
	if label == 0 {
		return nil
	}
	for _, offer := range s.list(offerSKU).rows.at(label) {
		if seller == "" || slices.Contains(s.list(offerSeller).keys.at(offer), s.terms.row(seller)) {
			rows = append(rows, s.offers.wineOf.at(offer))
		}
	}
	if seller == "" {
		rows = append(rows, s.list(wineSKUs).rows.at(label)...)
	}
	return mapped(kg.Distinct(rows), s.wines.id)
}

// Has reports whether the node with that ID, and no former one, is selected.
func (sel *Selection) Has(id kg.ID) bool {
	row := sel.table().ids.find(id)
	if sel.bits != nil {
		return sel.bits.Test(uint(row))
	}
	_, found := slices.BinarySearch(sel.listed, row)
	return found
}

// None selects nothing of the same kind.
func (sel *Selection) None() *Selection { return sel.derive(sel.kind, nil, "none") }

// Intersection keeps the nodes that another selection has too.
func (sel *Selection) Intersection(other *Selection) *Selection {
	both := sel.derive(sel.kind, nil, other.query)
	both.bits = sel.set()
	both.bits.InPlaceIntersection(other.set())
	return both
}

// Except leaves some nodes out, however many they are.
func (sel *Selection) Except(ids []kg.ID) *Selection {
	rest := sel.derive(sel.kind, nil, ids)
	rest.bits = sel.set()
	for _, id := range ids {
		rest.bits.Clear(uint(sel.table().row(id)))
	}
	return rest
}

package identity

import (
	"cmp"
	"strconv"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/taste"
)

// OfferID goes by the seller and the SKU or, with no SKU, by the title and the size.
func OfferID(seller kg.ID, offer *kg.OfferFacts, wine *kg.Record) kg.ID {
	if offer.SKU != "" {
		return kg.MintID(kg.KindOffer, string(seller), offer.SKU)
	}
	size, pack := *cmp.Or(offer.BottleML, new(kg.StandardML)), *cmp.Or(offer.Pack, new(1))
	return kg.MintID(kg.KindOffer, string(seller), TitleKey(wine), strconv.Itoa(size), strconv.Itoa(pack))
}

// Offer plans an offer to be of the entry's wine, and to have its descriptors. The entry's Former is set unless the offer is new.
func (p *Planner) Offer(offer *kg.Offer, entry *Entry) {
	offer.Key, offer.MentionIDs, offer.SellerID = entry.wineKey, entry.MentionIDs, p.named(kg.KindSeller, entry.Seller)
	if entry.Former == nil {
		p.Offers.add(offer)
	} else {
		p.Offers.update(offer)
		p.withdraw(entry)
		p.Derive = append(p.Derive, entry.Former.WineID)
	}
	offer.Impression = entry.Impression
	offer.WineID = p.pricedWine(entry, nil, kg.LowestInStock(offer), taste.Note{Impression: offer.Impression})
}

package identity

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/prices"
)

// PricePeers lists the cuvées, wineries and wines whose prices the plan may have changed, among other IDs.
func (p *Plan) PricePeers() []kg.ID {
	ids := slices.Concat(p.repriced, p.Released)
	for _, m := range p.Merges {
		ids = append(ids, m.From, m.Into)
	}
	// Most wines are the first of their cuvée, and at a price that needs no peers. Any that gets a second review is derived.
	winesOfNew := map[kg.ID]int{}
	for _, cuvee := range p.Cuvees.Added {
		winesOfNew[cuvee.ID] = 0
	}
	for _, wine := range p.Wines.Added {
		if _, isNew := winesOfNew[wine.CuveeID]; isNew {
			winesOfNew[wine.CuveeID]++
		}
	}
	for _, wine := range p.Wines.Added {
		if wine.Price == nil {
			continue
		}
		quote := prices.Quote{Price: *wine.Price, Vintage: wine.Vintage}
		if wine.Points != nil {
			quote.Points = new(int(*wine.Points))
		}
		if isAlone := wine.CuveeID == "" || winesOfNew[wine.CuveeID] == 1; isAlone && quote.IsOrdinary() {
			ids = append(ids, wine.WineryID)
		} else {
			ids = append(ids, pricePeersOf(wine)...)
		}
	}
	return ids
}

func pricePeersOf(wine *kg.Wine) []kg.ID {
	return []kg.ID{cmp.Or(wine.CuveeID, wine.ID), wine.WineryID}
}

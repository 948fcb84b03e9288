package index_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

func named(kind kg.Kind, name string) kg.Identity {
	return kg.Identity{ID: kg.MintID(kind, name)}
}

func termNamed(kind kg.Kind, name string) *kg.Term {
	return &kg.Term{Identity: named(kind, name), Kind: kind, Name: name}
}

// shops have a red that A has sold out and B has in stock, a white that A has in two sizes, a rosé
// that A has withdrawn, and a port that nobody sells.
func shops() *index.Snapshot {
	nodes := []kg.Node{termNamed(kg.KindSeller, "A"), termNamed(kg.KindSeller, "B"), termNamed(kg.KindDescriptor, "quince")}
	for _, title := range []string{"red", "white", "rose", "port"} {
		nodes = append(nodes, &kg.Wine{Identity: named(kg.KindWine, title), WineFacts: kg.WineFacts{Title: title}, Price: new(5.0)})
	}
	offer := func(seller, wine string, facts kg.OfferFacts) *kg.Offer {
		o := &kg.Offer{Identity: named(kg.KindOffer, facts.SKU), OfferFacts: facts, SellerID: named(kg.KindSeller, seller).ID, WineID: named(kg.KindWine, wine).ID}
		if facts.Description != "" {
			o.MentionIDs = []kg.ID{named(kg.KindDescriptor, "quince").ID}
		}
		nodes = append(nodes, o)
		return o
	}
	offer("A", "red", kg.OfferFacts{SKU: "a-red", Price: new(25.0), Tags: []string{"Sale"}})
	offer("B", "red", kg.OfferFacts{SKU: "b-red", Price: new(6000.0), Currency: "JPY", InStock: true}).ConvertedPrice = new(40.0)
	offer("A", "white", kg.OfferFacts{SKU: "a-half", Price: new(12.0)})
	offer("A", "white", kg.OfferFacts{SKU: "a-white", Price: new(60.0), InStock: true, Description: "Ripe quince."})
	offer("A", "rose", kg.OfferFacts{SKU: "a-rose", Price: new(9.0), InStock: true, Withdrawn: true, Description: "Tart quince."})
	nodes = append(nodes, &kg.Listing{Identity: named(kg.KindListing, "port"), WineID: named(kg.KindWine, "port").ID})
	return apply(index.New(), kg.Batch{Nodes: nodes})
}

func idsNamed(kind kg.Kind, names ...string) []kg.ID {
	ids := []kg.ID{}
	for _, name := range names {
		ids = append(ids, named(kind, name).ID)
	}
	return ids
}

func TestConditionsThatAreANDedHoldForOneOffer(t *testing.T) {
	type all = []kg.WineFilter
	var (
		atA     = kg.WineFilter{Offer: &kg.OfferFilter{Seller: []string{"a"}}}
		atB     = kg.WineFilter{Offer: &kg.OfferFilter{Seller: []string{"B"}}}
		inStock = kg.WineFilter{Offer: &kg.OfferFilter{InStock: new(true)}}
		onSale  = kg.WineFilter{Offer: &kg.OfferFilter{Tags: []string{"SALE"}}}
		cheap   = kg.WineFilter{Price: &kg.Range{Lte: new(30.0)}}
	)
	for name, c := range map[string]struct {
		filters all
		// want is in the order of the prices.
		want []string
	}{
		"a seller":                {all{atA}, []string{"white", "red"}},
		"in stock anywhere":       {all{inStock}, []string{"red", "white"}},
		"in stock at a seller":    {all{atA, inStock}, []string{"white"}},
		"two sellers":             {all{atA, atB}, nil},
		"tags":                    {all{onSale}, []string{"red"}},
		"a converted price":       {all{{Offer: &kg.OfferFilter{Price: &kg.Range{Eq: new(40.0)}, Currency: []string{"jpy"}}}}, []string{"red"}},
		"the price of what stays": {all{atA, cheap, inStock}, nil},
		"a price that is negated": {all{inStock, {Not: &cheap}}, []string{"red", "white"}},
		"not at another seller":   {all{atA, {Not: &atB}}, []string{"white"}},
		"either seller":           {all{{Or: all{atA, atB}}, cheap}, []string{"white", "red"}},
		"either, of one offer":    {all{{Or: all{atB, inStock}}, {Or: all{onSale, atA}}}, []string{"white"}},
		"withdrawn":               {all{{Offer: &kg.OfferFilter{Withdrawn: new(true)}}}, []string{"rose"}},
		"exact SKUs":              {all{{Offer: &kg.OfferFilter{SKU: []string{"a-half", "A RED", "a-rose"}}}}, []string{"white"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := shops()
			together, err := s.Wines(&kg.WineFilter{And: c.filters})
			require.NoError(t, err)
			chained := s.AllWines()
			for i := range c.filters {
				chained, err = chained.FilterWines(&c.filters[i])
				require.NoError(t, err)
			}
			for _, sel := range []*index.Selection{together, chained} {
				page, err := sel.Page(&kg.Order{Field: kg.ByPrice, Direction: kg.Ascending}, kg.Window{})
				require.NoError(t, err)
				assert.Equal(t, idsNamed(kg.KindWine, c.want...), append([]kg.ID{}, page.IDs...))
			}
		})
	}
}

func TestOffersListAndDescribeTheirWines(t *testing.T) {
	s, white := shops(), named(kg.KindWine, "white").ID
	offers, err := s.All(kg.KindOffer).FilterOffers(nil)
	require.NoError(t, err)
	page, err := offers.Page(nil, kg.Window{})
	require.NoError(t, err)
	assert.Equal(t, idsNamed(kg.KindOffer, "a-half", "a-red", "b-red", "a-white"), page.IDs)

	ofA := s.Linked(named(kg.KindSeller, "A").ID, kg.KindWine)
	assert.Equal(t, new(18.5), ofA.Mean(kg.ByPrice))
	assert.Equal(t, named(kg.KindOffer, "a-half").ID, ofA.OfferOf(white))

	found, err := s.AllWines().Search("quince", 5)
	require.NoError(t, err)
	described := s.Linked(named(kg.KindDescriptor, "quince").ID, kg.KindWine)
	for _, sel := range []*index.Selection{found.Wines, s.AllWines().Saying("quince"), described} {
		assert.Equal(t, []kg.ID{white}, sel.IDs())
		assert.Zero(t, sel.Reviews().Count())
	}

	for _, alone := range idsNamed(kg.KindWine, "rose", "port") {
		around, err := s.Neighbourhood(alone, 2, 10, nil)
		require.NoError(t, err)
		assert.Equal(t, []kg.ID{alone}, around.Nodes, "walks leave out withdrawn offers and listings")
	}
	assert.Empty(t, s.KindOf(named(kg.KindListing, "port").ID))
}

// largeShops adds 50,000 offers of five sellers to largeBatch.
func largeShops() kg.Batch {
	batch, w := largeBatch(), &world{Rand: rand.New(rand.NewPCG(11, 12))}
	for n := range 5 {
		batch.Nodes = append(batch.Nodes, termNamed(kg.KindSeller, fmt.Sprint(n)))
	}
	for n := range 50_000 {
		batch.Nodes = append(batch.Nodes, &kg.Offer{
			Identity: named(kg.KindOffer, fmt.Sprint(n)), SellerID: w.id(kg.KindSeller, 5), WineID: w.id(kg.KindWine, 10_000),
			OfferFacts: kg.OfferFacts{SKU: fmt.Sprint(n), Price: new(float64(5 + w.IntN(250))), InStock: n%3 > 0},
		})
	}
	return batch
}

func TestEachSellerHasItsOwnOrderAndBands(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		batch := largeShops()
		s, byPrice := apply(index.New(), batch), &kg.Order{Field: kg.ByPrice, Direction: kg.Descending}
		// Enough rounds for the snapshot to keep the order of the wines' own prices.
		for round := range 40 {
			_, err := s.AllWines().Page(byPrice, kg.Window{})
			require.NoError(t, err)
			synctest.Wait()
			seller, lowest := named(kg.KindSeller, fmt.Sprint(round%5)).ID, map[kg.ID]float64{}
			for _, offer := range nodesOf[*kg.Offer](batch) {
				if price, seen := lowest[offer.WineID]; offer.SellerID == seller && offer.InStock && (!seen || *offer.Price < price) {
					lowest[offer.WineID] = *offer.Price
				}
			}
			sel, err := s.Wines(&kg.WineFilter{Offer: &kg.OfferFilter{Seller: []string{string(seller)}, InStock: new(true)}})
			require.NoError(t, err)
			require.Equal(t, len(lowest), sel.Count())
			page, err := sel.Page(byPrice, kg.Window{First: new(200)})
			require.NoError(t, err)
			require.True(t, slices.IsSortedFunc(page.IDs, func(a, b kg.ID) int { return int(lowest[b] - lowest[a]) }))
			bands, err := sel.Facets(kg.Grouping{By: kg.PerPriceBand}, 10)
			require.NoError(t, err)
			require.Len(t, bands, 8)
			band := bands[round%8]
			within, err := sel.FilterWines(new(band.Filter()))
			require.NoError(t, err)
			require.Equal(t, band.Count, within.Count(), band.Name)
		}
	})
}

func BenchmarkAPageOfWines(b *testing.B) {
	s, cheap := apply(index.New(), largeShops()), &kg.Range{Lte: new(30.0)}
	for name, filter := range map[string]*kg.WineFilter{
		"by points":       {Points: &kg.Range{Gte: new(90.0)}},
		"by review":       {Review: &kg.ReviewFilter{Descriptors: &kg.DescriptorFilter{All: []string{"n001"}}}},
		"by any offer":    {Offer: &kg.OfferFilter{}},
		"by seller":       {Offer: &kg.OfferFilter{Seller: []string{"1"}, InStock: new(true), Price: cheap}},
		"by shelf price":  {Offer: &kg.OfferFilter{Seller: []string{"1"}, InStock: new(true)}, Price: cheap},
		"by an offer SKU": {Offer: &kg.OfferFilter{SKU: []string{"77"}}},
	} {
		for _, field := range []kg.OrderField{kg.ByPoints, kg.ByPrice} {
			b.Run(fmt.Sprint(name, " sorted by ", field), func(b *testing.B) {
				for b.Loop() {
					sel, err := s.Wines(filter)
					require.NoError(b, err)
					_, err = sel.Page(&kg.Order{Field: field, Direction: kg.Ascending}, kg.Window{})
					require.NoError(b, err)
				}
			})
		}
	}
}

package identity

import (
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/money"
)

// listingID goes by the title and the SKU or, with no SKU, by what tells namesakes apart.
func listingID(entry *Entry) kg.ID {
	s := &entry.evidence.Statements[0]
	if len(s.SKUs) > 0 {
		return kg.MintID(kg.KindListing, entry.wineKey, s.SKUs[0])
	}
	return kg.MintID(kg.KindListing, entry.wineKey, kg.Fold(s.Winery), string(s.Style), kg.Fold(strings.Join(s.Varieties, " ")), numberText(entry.Record.BottleML))
}

func (p *Planner) readListings(ctx context.Context, graph Graph, entries []Entry) error {
	var ids []kg.ID
	for i := range entries {
		if p.importID != "" && !entries[i].Record.IsReview() {
			ids = append(ids, listingID(&entries[i]))
		}
	}
	nodes, err := graph.Nodes(ctx, kg.KindListing, kg.Distinct(ids))
	p.listings = kg.ByNodeID(kg.NodesAs[*kg.Listing](nodes))
	return err
}

// list plans an entry that only names a wine. A later import's row takes the place of an earlier one's.
func (p *Planner) list(entry *Entry) Outcome {
	record := entry.Record
	row := kg.Row{ImportIDs: p.importIDs()}
	row.SetStatement(entry.evidence.Statements[0])
	row.Price, row.ListPrice, row.Currency, row.BottleML = record.Price, record.ListPrice, record.Currency, record.BottleML
	listing := p.listings[listingID(entry)]
	if listing == nil {
		listing = &kg.Listing{Identity: kg.Identity{ID: listingID(entry)}, Key: entry.wineKey, ImportIDs: p.importIDs()}
		p.listings[listing.ID] = listing
		p.Listings.add(listing)
		p.setRows(listing, []kg.Row{row})
		listing.WineID = p.pricedWine(entry, nil, listing.Or(listing.Price))
		return Outcome{Status: Added, ReviewID: listing.ID}
	}
	if slices.Contains(listing.ImportIDs, p.importID) {
		return Outcome{Status: Repeat, ReviewID: listing.ID}
	}
	rows := rowsOfListing(listing)
	last := &rows[len(rows)-1]
	outcome := Outcome{Status: Present, ReviewID: listing.ID, Changes: kg.Differences(&last.Record, &row.Record)}
	if len(outcome.Changes) == 0 {
		last.ImportIDs = append(last.ImportIDs, p.importID)
	} else {
		rows, p.Derive = append(rows, row), append(p.Derive, listing.WineID)
	}
	listing.ImportIDs = append(listing.ImportIDs, p.importID)
	p.setRows(listing, rows)
	p.Listings.update(listing)
	return outcome
}

func rowsOfListing(listing *kg.Listing) []kg.Row {
	if rows := kg.DecodeRows(listing.Rows); len(rows) > 0 {
		return rows
	}
	row := kg.Row{ImportIDs: slices.Clone(listing.ImportIDs)}
	stated, _ := kg.DecodeStatement(listing.Stated)
	row.SetStatement(stated)
	row.ReviewFacts = listing.ReviewFacts
	return []kg.Row{row}
}

func (p *Planner) setRows(listing *kg.Listing, rows []kg.Row) {
	last := &rows[len(rows)-1]
	listing.Rows, listing.Stated, listing.ReviewFacts = kg.EncodeRows(rows), new(last.Statement()).Encode(), last.ReviewFacts
	listing.Conversion = p.Rates.Conversion(&last.ReviewFacts)
}

// Unlist plans listings to be as if an import had never brought them.
func Unlist(listings []*kg.Listing, importID kg.ID, rates money.Rates) *Plan {
	p := newPlanner(nil, importID)
	p.Rates = rates
	for _, listing := range listings {
		if left := rowsWithout(rowsOfListing(listing), importID); len(left) == 0 {
			p.Deleted = append(p.Deleted, listing.ID)
		} else {
			listing.ImportIDs = kg.Without(listing.ImportIDs, importID)
			p.setRows(listing, left)
			p.Listings.update(listing)
		}
		p.Derive = append(p.Derive, listing.WineID)
	}
	return &p.Plan
}

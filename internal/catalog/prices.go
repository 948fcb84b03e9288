package catalog

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/prices"
	"github.com/winegraph/winegraph/kg/store"
)

// comparePrices brings up to date the verdicts that a written plan may have changed, and the means
// of the wines whose verdicts it did change.
func (f *Facts) comparePrices(ctx context.Context, tx *store.Tx, plan *identity.Plan) error {
	quoted, peerPrices, err := readAndCompare(ctx, tx.Reader, plan.PricePeers())
	if err != nil {
		return fmt.Errorf("compare prices: %w", err)
	}
	var (
		changed []*kg.Review
		wines   []kg.ID
	)
	for i, q := range quoted {
		var verdict kg.PriceVerdict
		if peerPrices[i] != 0 {
			verdict.PriceSuspect, verdict.PeerPrice = true, &peerPrices[i]
		}
		if q.NeedsWinery() {
			verdict.PriceWinery = string(q.Winery)
		}
		if !reflect.DeepEqual(verdict, q.PriceVerdict) {
			changed = append(changed, &kg.Review{Identity: kg.Identity{ID: q.ReviewID}, PriceVerdict: verdict})
		}
		if verdict.PriceSuspect != q.PriceSuspect {
			wines = append(wines, q.Wine)
		}
	}
	if err := store.SetFields(ctx, tx, changed, "priceSuspect", "peerPrice", "priceWinery"); err != nil {
		return err
	}
	return f.derive(ctx, tx, wines)
}

// readAndCompare reads a winery's prices only where a verdict needs them, which is rare.
func readAndCompare(ctx context.Context, graph store.Reader, ids []kg.ID) (quoted []store.Quoted, peerPrices []float64, err error) {
	dependent, err := graph.PricedAgainst(ctx, kg.OfKind(ids, kg.KindWinery))
	if err != nil {
		return nil, nil, err
	}
	if quoted, err = graph.Quotes(ctx, slices.Concat(dependent, kg.OfKind(ids, kg.KindCuvee), kg.OfKind(ids, kg.KindWine))); err != nil {
		return nil, nil, err
	}
	// Those with no price go last, where they get no peer price.
	slices.SortFunc(quoted, func(a, b store.Quoted) int { return cmp.Compare(b.Price, a.Price) })
	var wineries []kg.ID
	for _, q := range quoted {
		if q.NeedsWinery() {
			wineries = append(wineries, q.Winery)
		}
	}
	ofWineries, err := graph.Quotes(ctx, wineries)
	peerPrices = make([]float64, len(quoted))
	copy(peerPrices, prices.Suspects(quotesOf(quoted), quotesOf(ofWineries)))
	return quoted, peerPrices, err
}

func quotesOf(quoted []store.Quoted) (quotes []prices.Quote) {
	for _, q := range quoted {
		if q.Price > 0 {
			quotes = append(quotes, q.Quote)
		}
	}
	return quotes
}

// pricedRow is where a file gave a review's price. An import keeps one for each row, since a later
// row can put an earlier one in doubt; a hash of the review's ID keeps that small.
type pricedRow struct {
	review uint64
	source string
	line   int
}

var reviewSeed = maphash.MakeSeed()

func (r *importRun) keepPricedRows(c chunk, outcomes []identity.Outcome) {
	for i, at := range c.positions {
		if c.records[i].Price != nil && c.records[i].IsReview() {
			r.pricedRows = append(r.pricedRows, pricedRow{maphash.Comparable(reviewSeed, outcomes[i].ReviewID), at.Source, at.Line})
		}
	}
}

// warnOfSuspectPrices adds to the account, once all the rows are in the graph.
func (r *importRun) warnOfSuspectPrices(ctx context.Context, graph store.Reader) error {
	ids, err := graph.SuspectReviews(ctx, r.account.ID)
	if err != nil {
		return err
	}
	reviews, records, err := graph.Records(ctx, ids)
	if err != nil {
		return err
	}
	causes := map[uint64]string{}
	for i, review := range reviews {
		if review.Price != nil && review.PeerPrice != nil {
			causes[maphash.Comparable(reviewSeed, review.ID)] = suspectCause(&records[i], *review.PeerPrice)
		}
	}
	for _, row := range r.pricedRows {
		if cause, suspect := causes[row.review]; suspect {
			// A review is warned of once, though its row was repeated or its batch written again.
			delete(causes, row.review)
			if !slices.ContainsFunc(r.account.Warnings, func(n kg.RowNote) bool { return n.Line == row.line && n.Source == row.source }) {
				r.account.Warned++
			}
			r.account.Warnings = appendNotes(r.account.Warnings, []kg.RowNote{{Source: row.source, Line: row.line, Cause: cause}})
		}
	}
	return nil
}

func suspectCause(record *kg.Record, peerPrice float64) string {
	wine := record.Title
	if record.Vintage != nil && !strings.Contains(wine, strconv.Itoa(*record.Vintage)) {
		wine += " " + strconv.Itoa(*record.Vintage)
	}
	return fmt.Sprintf("%s is priced at $%s where its peers cost about $%.0f; the price is kept, but left out of means and rankings",
		wine, strconv.FormatFloat(*record.Price, 'f', -1, 64), peerPrice)
}

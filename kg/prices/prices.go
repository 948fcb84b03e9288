// Package prices finds the prices that lie far outside what their peers cost, such as "$1,500" cut
// at its comma, a vintage in the price column, or a lost decimal point. docs/prices.md has the rules.
package prices

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/winegraph/winegraph/kg"
)

// Version is raised with any change to a verdict.
const Version = "1"

// Quote is the price that one review gives, in US dollars. Cuvee and Winery may be empty.
type Quote struct {
	Wine, Cuvee, Winery kg.ID
	Price               float64
	Points, Vintage     *int
}

// Each is a ratio of two prices. A lost decimal point makes one of 10 or 100, and a cut at the comma about 1,000.
const (
	// belowUsual and aboveUsual are how far a price may lie from the usual one for its points.
	belowUsual, aboveUsual = 16, 30
	// fromPeers is how far it may lie from the middle of its wine's or its cuvée's prices.
	fromPeers = 8
	// collectedFromPeers takes its place for a collector's wine, which a merchant may sell at 40 times its release price.
	collectedFromPeers = 50
	// aboveWinery is how much more a winery's best wine may cost than its next, and a classic one more still.
	aboveWinery, classicAboveWinery = 20, 50
	// vintageAboveWinery takes its place for a price that is the wine's vintage.
	vintageAboveWinery = 4
	// aboveUsualAlone is how far above the usual price a modest wine may be, if its winery tells nothing.
	aboveUsualAlone = 60
	// cutAtComma is how much more a peer costs than a price under fewDollars that has lost its thousands.
	cutAtComma = 125
)

const (
	fewDollars = 5
	// nearYears bounds the vintages that are peers. Age and decades of rising prices part the others.
	nearYears = 10
	// From finePoints and finePrice a wine may be a collector's, and from classicPoints it is a classic.
	finePrice                 = 40
	finePoints, classicPoints = 90, 95
)

// usualPrices are about the medians of Wine Enthusiast's and Wine Spectator's, from 85 points up.
var usualPrices = []float64{15, 17, 20, 24, 27, 30, 35, 42, 50, 62, 75, 100, 130, 175, 250, 250}

func (q Quote) usual() float64 {
	const lowest, withoutPoints = 85, 25
	if q.Points == nil {
		return withoutPoints
	}
	return usualPrices[min(max(*q.Points-lowest, 0), len(usualPrices)-1)]
}

func (q Quote) isTooLow() bool  { return q.Price*belowUsual < q.usual() }
func (q Quote) isVintage() bool { return q.Vintage != nil && q.Price == float64(*q.Vintage) }

// NeedsWinery reports whether the price is so high that only its winery's others can bear it out.
func (q Quote) NeedsWinery() bool { return q.Price >= aboveUsual*q.usual() || q.isVintage() }

// IsOrdinary reports whether the price is in no doubt unless its wine or cuvée has others.
func (q Quote) IsOrdinary() bool { return !q.isTooLow() && !q.NeedsWinery() }

// Suspects gives, for each quote that is suspect, what its peers cost, and 0 for the others. The
// quotes are whole cuvées, or whole wines that have none. OfWineries has all the quotes of the
// wineries that they need. The order of neither matters.
func Suspects(quotes, ofWineries []Quote) []float64 {
	wineries := map[kg.ID][]Quote{}
	for _, q := range quotes {
		if q.Winery != "" && q.NeedsWinery() {
			wineries[q.Winery] = nil
		}
	}
	for _, q := range ofWineries {
		if others, needed := wineries[q.Winery]; needed && !q.isTooLow() {
			wineries[q.Winery] = append(others, q)
		}
	}
	peerPrices, cuvees := make([]float64, len(quotes)), map[kg.ID][]int{}
	for i, q := range quotes {
		cuvee := cmp.Or(q.Cuvee, q.Wine)
		peerPrices[i], cuvees[cuvee] = q.refutedBy(wineries[q.Winery]), append(cuvees[cuvee], i)
	}
	for _, members := range cuvees {
		if len(members) > 1 {
			compareInCuvee(quotes, members, peerPrices)
		}
	}
	return peerPrices
}

// refutedBy is the price that the quote's points or its winery speak for, if they rule out its own, or else 0.
func (q Quote) refutedBy(winery []Quote) float64 {
	if q.isTooLow() {
		return q.usual()
	}
	if !q.NeedsWinery() {
		return 0
	}
	limit := float64(aboveWinery)
	if q.isVintage() {
		limit = vintageAboveWinery
	} else if q.Points != nil && *q.Points >= classicPoints {
		limit = classicAboveWinery
	}
	var others []float64
	for _, other := range winery {
		switch {
		case other.Wine == q.Wine && other.Price == q.Price, other.isVintage():
		case other.Price*limit > q.Price:
			return 0
		default:
			others = append(others, other.Price)
		}
	}
	switch isModest := q.Points != nil && *q.Points < finePoints; {
	case len(others) > 1:
		return slices.Max(others)
	case q.isVintage(), isModest && q.Price >= aboveUsualAlone*q.usual():
		return q.usual()
	}
	return 0
}

// compareInCuvee sets the peer prices of one cuvée's quotes. Those that are refuted already are
// nobody's peers, since they may be the majority: most vintages of Le Pin cost over $1,000.
func compareInCuvee(quotes []Quote, members []int, peerPrices []float64) {
	dearest := 0.0
	for _, i := range members {
		if peerPrices[i] == 0 {
			dearest = max(dearest, quotes[i].Price)
		}
	}
	p := peers{ofWine: map[kg.ID][]float64{}, vintages: map[kg.ID]*int{}, near: map[int][]float64{}}
	for _, i := range members {
		switch q := quotes[i]; {
		case peerPrices[i] != 0:
		case q.Price < fewDollars && q.Price*cutAtComma <= dearest:
			peerPrices[i] = dearest
		default:
			p.ofWine[q.Wine], p.vintages[q.Wine] = append(p.ofWine[q.Wine], q.Price), q.Vintage
		}
	}
	// Several critics' notes often share one shop's price, which counts once.
	for wine, prices := range p.ofWine {
		p.ofWine[wine] = kg.Distinct(prices)
	}
	for _, i := range members {
		q := quotes[i]
		expected := middle(p.nearVintage(q.Vintage), cmp.Or(peerPrices[i], q.usual()))
		if own := p.ofWine[q.Wine]; len(own) > 1 || peerPrices[i] != 0 {
			expected = middle(own, expected)
		}
		switch {
		case q.isFarFrom(expected):
			peerPrices[i] = expected
		case q.isTooLow():
			// Peers that are only a little dearer bear it out.
			peerPrices[i] = 0
		}
	}
}

func (q Quote) isFarFrom(expected float64) bool {
	low, high := min(q.Price, expected), max(q.Price, expected)
	if q.Points != nil && *q.Points >= finePoints && low >= finePrice {
		return high >= collectedFromPeers*low
	}
	return high >= fromPeers*low
}

// peers holds a cuvée's prices, sorted.
type peers struct {
	ofWine   map[kg.ID][]float64
	vintages map[kg.ID]*int
	near     map[int][]float64
}

func (p peers) nearVintage(vintage *int) []float64 {
	year := *cmp.Or(vintage, new(0))
	prices, known := p.near[year]
	if !known {
		for wine, other := range p.vintages {
			if vintage == nil || other == nil || max(year-*other, *other-year) <= nearYears {
				prices = append(prices, p.ofWine[wine]...)
			}
		}
		slices.Sort(prices)
		p.near[year] = prices
	}
	return prices
}

// middle is the median of sorted prices. What weaker evidence expects decides between two, and
// stands if there are none.
func middle(prices []float64, expected float64) float64 {
	if len(prices) == 0 {
		return expected
	}
	low, high := prices[(len(prices)-1)/2], prices[len(prices)/2]
	if expected < math.Sqrt(low*high) {
		return low
	}
	return high
}

// DropSuspect makes the suspect prices of records unknown. With no graph it knows wines and
// wineries only by their names, and no cuvées.
func DropSuspect(records []kg.Record) {
	var (
		quotes []Quote
		priced []*kg.Record
	)
	for i := range records {
		if r := &records[i]; r.Price != nil && *r.Price > 0 {
			quote := Quote{Wine: kg.ID(r.Title), Winery: kg.ID(r.Winery), Price: *r.Price, Points: r.Points, Vintage: r.Vintage}
			if r.Vintage != nil {
				quote.Wine += kg.ID(strconv.Itoa(*r.Vintage))
			}
			quotes, priced = append(quotes, quote), append(priced, r)
		}
	}
	for i, peerPrice := range Suspects(quotes, quotes) {
		if peerPrice != 0 {
			priced[i].Price = nil
		}
	}
}

// Package search finds wines by words, by questions and by likeness, for GraphQL, MCP and the commands.
package search

import (
	"cmp"
	"context"
	"sync"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/search/meaning"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/money"
	"github.com/winegraph/winegraph/ml/nlp/ask"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Service is safe for concurrent use.
type Service struct {
	Meaning *meaning.Service
	facts   Facts
	rates   Rates
	parser  func() *ask.Parser
}

// Facts has the graph's gazetteer.
type Facts interface {
	At(ctx context.Context, epoch int64) (*facts.Deriver, error)
}

// Rates has the graph's exchange rates.
type Rates interface {
	At(ctx context.Context, epoch int64) (money.Rates, error)
}

// New makes the service. Its parser of questions is built on first use.
func New(embeddings *meaning.Service, facts Facts, rates Rates) *Service {
	return &Service{Meaning: embeddings, facts: facts, rates: rates, parser: sync.OnceValue(func() *ask.Parser { return ask.NewParser(wheel.Default()) })}
}

// Request says which wines to look among, how to rank them, and which page is wanted.
type Request struct {
	// Within limits the wines as Filter does, but no question changes it.
	Within      *kg.WineFilter
	Filter      *kg.WineFilter
	First, Skip int
	// Meaning is the share of the score, from 0 to 1, that comes from likeness in meaning.
	Meaning float64
}

func (r Request) check() error {
	return cmp.Or(kg.CheckPageSize("first", r.First), kg.CheckPageSize("skip", r.Skip), kg.CheckPageSize("skip + first", r.Skip+r.First))
}

// selectBy selects the wines that are Within and match a filter.
func (r Request) selectBy(view *mirror.View, filter *kg.WineFilter) (*index.Selection, error) {
	return view.Wines(kg.Both(r.Within, filter))
}

// Result is the wines that a search found. Its Hits are the page that was asked for.
type Result struct {
	index.Found
	// Refilter gives the wines that the same search finds under another filter.
	Refilter func(*kg.WineFilter) (*index.Selection, error)
}

// Search finds wines by what the text says that they are, and by its words in their names, notes and shops' descriptions.
func (s *Service) Search(ctx context.Context, view *mirror.View, text string, r Request) (*Result, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	sought, err := s.Meaning.OfText(ctx, view, text, r.Meaning)
	if err != nil {
		return nil, err
	}
	q, err := s.question(ctx, view, r)
	if err != nil {
		return nil, err
	}
	q.Text = text
	facts, descriptors := s.parser().Facts(q)
	find := func(filter *kg.WineFilter, size int) (index.Found, error) {
		among, err := r.selectBy(view, filter)
		if err != nil {
			return index.Found{}, err
		}
		return among.SearchWith(sought, text, size, facts...)
	}
	found, err := find(r.Filter, r.Skip+r.First)
	if err != nil {
		return nil, err
	}
	found.Hits, found.Phrases = found.Hits[min(r.Skip, len(found.Hits)):], append(found.Phrases, stemsOf(descriptors)...)
	return &Result{Found: found, Refilter: func(filter *kg.WineFilter) (*index.Selection, error) {
		found, err := find(filter, 0)
		return found.Wines, err
	}}, nil
}

// Hit is a wine that a search or a question found.
type Hit struct {
	Score float64
	Wine  *kg.Wine
	// Offer gives the wine its price, if the filter asked for offers.
	Offer *kg.Offer
	// Review is the one that the snippet quotes, if it quotes one.
	Review *kg.Review
	// QuotesSeller is set if the snippet is from a shop's description.
	QuotesSeller bool
	// Reason is for a question. It gives the wine's points and price, what it has of what was asked, and the quotation.
	// If the question was for the like of a wine, it begins with their Resemblance.
	Reason, Resemblance string
	Excerpt
}

// Quote loads the wines of the page, and quotes each where the words are. It leaves out wines that have vanished.
func (r *Result) Quote(ctx context.Context, view *mirror.View) ([]*Hit, error) {
	found := r.Hits
	wineIDs, reviewIDs := make([]kg.ID, len(found)), make([]kg.ID, len(found))
	for i, hit := range found {
		wineIDs[i], reviewIDs[i] = hit.ID, hit.Review
	}
	wines, err := view.Loaders.Wines.LoadAll(ctx, wineIDs)
	if err != nil {
		return nil, err
	}
	reviews, err := view.Loaders.Reviews.LoadAll(ctx, reviewIDs)
	if err != nil {
		return nil, err
	}
	offers, err := OffersOf(ctx, view, r.Wines, wines)
	if err != nil {
		return nil, err
	}
	described, err := descriptionsOf(ctx, view, r.Wines, wines)
	if err != nil {
		return nil, err
	}
	quotes := newQuoter(r.Phrases)
	byID := kg.ByNodeID(reviews)
	return withWines(found, wines, func(hit index.Hit) kg.ID { return hit.ID }, func(hit index.Hit, wine *kg.Wine) *Hit {
		quoted := wine.Title
		review := byID[hit.Review]
		if review != nil && review.Text != "" {
			quoted = review.Text
		}
		best := &Hit{Score: hit.Score, Wine: wine, Offer: offers[wine.ID], Review: review, Excerpt: quotes.Quote(quoted)}
		// A shop's words are quoted where they match better than a critic's, or there are no others.
		for ; len(described) > 0 && described[0].WineID == wine.ID; described = described[1:] {
			if excerpt := quotes.Quote(described[0].Description); quoted == wine.Title || len(excerpt.Highlights) > len(best.Highlights) {
				best.Review, best.QuotesSeller, best.Excerpt, quoted = nil, true, excerpt, described[0].Description
			}
		}
		return best
	}), nil
}

// withWines pairs items with the wines that were loaded for them in the same order, and drops
// an item whose wine has vanished.
func withWines[Item, Paired any](items []Item, wines []*kg.Wine, id func(Item) kg.ID, pair func(Item, *kg.Wine) Paired) []Paired {
	paired := make([]Paired, 0, len(wines))
	for _, item := range items {
		if n := len(paired); n < len(wines) && wines[n].ID == id(item) {
			paired = append(paired, pair(item, wines[n]))
		}
	}
	return paired
}

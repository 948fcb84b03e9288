package store

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/winegraph/winegraph/kg"
)

// AllReviewIDs lists the reviews in the order in which Neo4j stores them, which is the quickest to
// read them in.
func (r Reader) AllReviewIDs(ctx context.Context) ([]kg.ID, error) {
	return collect(ctx, r, matchAll(kg.KindReview)+" RETURN n.id", nil, firstID)
}

// EachPage calls visit with the IDs that a kind has now, a page at a time, in the order in which they are stored.
func (r Reader) EachPage(ctx context.Context, kind kg.Kind, size int, visit func([]kg.ID) error) error {
	ids, err := collect(ctx, r, matchAll(kind)+" RETURN n.id", nil, firstID)
	if err != nil {
		return err
	}
	for page := range slices.Chunk(ids, size) {
		if err := visit(page); err != nil {
			return err
		}
	}
	return nil
}

// EachText visits the text of every review.
func (r Reader) EachText(ctx context.Context, visit func(string)) error {
	return r.run(ctx, matchAll(kg.KindReview)+" RETURN n.text", nil, func(row []any) error {
		visit(as[string](row[0]))
		return nil
	})
}

// Streamed is a review beside the record that imports as it.
type Streamed struct {
	// Review has its descriptors, foods and predictions only on request. Terms then knows their names.
	Review *kg.Review
	Record kg.Record
	Terms  kg.TermLookup
	// IsNamesake is set if its wine's ID, or its own, is not the one that its content gives.
	// It gets its own ID again only if it is imported after that one.
	IsNamesake bool
}

const (
	streamPage = 1000
	// pagesAhead are read from Neo4j while an earlier one is visited.
	pagesAhead = 2
)

// Stream visits those of the reviews that exist. It is Records for a great many: it reads each
// term once, and reads ahead. Unless they are wanted whole, it leaves out the edges that a record does not need.
func (s *Store) Stream(ctx context.Context, ids []kg.ID, whole bool, visit func(Streamed) error) error {
	stream := s.newStream(whole)
	group, ctx := errgroup.WithContext(ctx)
	pages := make(chan chan []Streamed, pagesAhead-1)
	group.Go(func() error {
		defer close(pages)
		for chunk := range slices.Chunk(ids, streamPage) {
			page := make(chan []Streamed, 1)
			select {
			case pages <- page:
			case <-ctx.Done():
				return ctx.Err()
			}
			group.Go(func() error {
				items, err := stream.read(ctx, chunk)
				page <- items
				return err
			})
		}
		return nil
	})
	group.Go(func() error {
		for page := range pages {
			for _, item := range <-page {
				if err := visit(item); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return group.Wait()
}

type stream struct {
	reader Reader
	shape  *shape

	mu    sync.RWMutex
	terms map[kg.ID]*kg.Term
}

func (r Reader) newStream(whole bool) *stream {
	s := &stream{reader: r, shape: shapes[kg.KindReview], terms: map[kg.ID]*kg.Term{}}
	if !whole {
		s.shape = newShape(kg.ReviewSchema, slices.DeleteFunc(slices.Clone(kg.ReviewSchema.Fields), func(f *kg.Field) bool {
			return f.Type == kg.TypeEdge && f.Target != kg.KindTaster && f.Target != kg.KindPublication
		}))
	}
	return s
}

func (s *stream) term(id kg.ID) *kg.Term {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.terms[id]
}

// read has the page come as one record, since the driver spends two timers and two goroutines on each.
func (s *stream) read(ctx context.Context, ids []kg.ID) ([]Streamed, error) {
	var (
		reviews []*kg.Review
		wines   []*kg.Wine
	)
	err := s.reader.run(ctx, matchIDs(kg.KindReview)+`
		WITH n AS review, [`+s.shape.projection+`] AS row
		MATCH (review)-[:REVIEWS]->(n) WITH [row, `+shapes[kg.KindWine].projection+`] AS row RETURN collect(row)`, Params{"ids": plain(ids)},
		func(page []any) error {
			for _, item := range as[[]any](page[0]) {
				row := as[[]any](item)
				reviews = append(reviews, s.shape.decode(as[[]any](row[0])).(*kg.Review))
				wines = append(wines, shapes[kg.KindWine].decode(row[1:]).(*kg.Wine))
			}
			return nil
		})
	if err != nil {
		return nil, err
	}
	if err := s.learnTerms(ctx, reviews, wines); err != nil {
		return nil, err
	}
	page := make([]Streamed, 0, len(reviews))
	for i, review := range reviews {
		wine := wines[i]
		review.WineID = wine.ID
		page = append(page, Streamed{
			Review: review, Record: kg.RecordOf(review, wine, s.term), Terms: s.term,
			IsNamesake: wine.ID != kg.MintID(kg.KindWine, review.Key) || review.ID != kg.MintID(kg.KindReview, review.Fingerprint),
		})
	}
	return page, nil
}

func (s *stream) learnTerms(ctx context.Context, reviews []*kg.Review, wines []*kg.Wine) error {
	var ids []kg.ID
	for _, review := range reviews {
		ids = append(append(append(append(ids, review.TasterID, review.PublicationID), review.MentionIDs...), review.LackIDs...), review.FoodIDs...)
	}
	for _, wine := range wines {
		ids = append(append(ids, wine.WineryID, wine.RegionID), wine.VarietyIDs...)
	}
	ids = slices.DeleteFunc(distinct(ids), func(id kg.ID) bool { return id == "" || s.term(id) != nil })
	find, err := s.reader.lookupOf(ctx, ids)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range ids {
		for _, term := range find.Path(id) {
			s.terms[term.ID] = term
		}
	}
	return nil
}

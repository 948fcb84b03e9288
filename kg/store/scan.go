package store

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/winegraph/winegraph/kg"
)

// Load reads the current state of terms, models, wines and reviews. Those that do not exist
// are listed as removed; IDs of other kinds are passed over.
func (r Reader) Load(ctx context.Context, ids []kg.ID) (batch kg.Batch, err error) {
	ids = distinct(ids)
	if batch.Reviews, err = r.Reviews(ctx, kg.OfKind(ids, kg.KindReview)); err != nil {
		return batch, err
	}
	if batch.Wines, err = r.Wines(ctx, kg.OfKind(ids, kg.KindWine)); err != nil {
		return batch, err
	}
	if batch.Terms, err = r.Terms(ctx, ids); err != nil {
		return batch, err
	}
	if models := kg.OfKind(ids, kg.KindModel); len(models) > 0 {
		if batch.Models, err = GetAll[kg.Model](ctx, r, kg.KindModel, models); err != nil {
			return batch, err
		}
	}
	found := distinct(batch.IDs())
	kinds := append(kg.TermKinds(), kg.KindReview, kg.KindWine, kg.KindModel)
	batch.Removed = slices.DeleteFunc(ids, func(id kg.ID) bool {
		_, exists := slices.BinarySearch(found, id)
		return exists || !slices.Contains(kinds, id.Kind())
	})
	return batch, nil
}

const scanBatch = 4096

// Scan hands over the whole graph in batches: the terms and models first, then wines and
// reviews in any order. It sees some of the writes that commit meanwhile, so the caller
// replays the change log from a head that it read before.
func (s *Store) Scan(ctx context.Context, each func(kg.Batch)) error {
	// Planning a statement takes a cold Neo4j long enough to be worth sparing on a first start.
	kinds, err := s.kindsInUse(ctx)
	if err != nil {
		return err
	}
	if !slices.Contains(kinds, kg.KindWine) && !slices.Contains(kinds, kg.KindReview) {
		batch, err := s.vocabulary(ctx, kinds)
		each(batch)
		return err
	}
	// The buffer lets Neo4j go on while the terms are read and while a batch is taken in.
	batches := make(chan kg.Batch, 8)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return scan(ctx, s.Reader, matchAll(kg.KindReview)+returnReview, decodeReview, batches,
			func(reviews []*kg.Review) kg.Batch { return kg.Batch{Reviews: reviews} })
	})
	first := make(chan kg.Batch, 1)
	group.Go(func() error {
		batch, err := s.vocabulary(ctx, kinds)
		if first <- batch; err != nil {
			return err
		}
		return scan(ctx, s.Reader, matchAll(kg.KindWine)+" RETURN "+wineShape.projection, wineShape.decode, batches,
			func(wines []*kg.Wine) kg.Batch { return kg.Batch{Wines: wines} })
	})
	go func() {
		_ = group.Wait() // reported below
		close(batches)
	}()
	each(<-first)
	for batch := range batches {
		each(batch)
	}
	return group.Wait()
}

func (r Reader) kindsInUse(ctx context.Context) ([]kg.Kind, error) {
	return collect(ctx, r, `CALL db.labels()`, nil, func(row []any) kg.Kind { return kg.Kind(as[string](row[0])) })
}

func (s *Store) vocabulary(ctx context.Context, kinds []kg.Kind) (batch kg.Batch, err error) {
	for _, kind := range kinds {
		if termShapes[kind] == nil {
			continue
		}
		terms, err := s.AllTerms(ctx, kind)
		if err != nil {
			return batch, err
		}
		batch.Terms = append(batch.Terms, terms...)
	}
	batch.Models, err = s.Models(ctx)
	return batch, err
}

func scan[N any](ctx context.Context, r Reader, cypher string, decode func([]any) N, out chan<- kg.Batch, wrap func([]N) kg.Batch) error {
	var nodes []N
	err := r.run(ctx, cypher, nil, func(row []any) error {
		if nodes = append(nodes, decode(row)); len(nodes) == scanBatch {
			out <- wrap(nodes)
			nodes = nil
		}
		return nil
	})
	out <- wrap(nodes)
	return err
}

package store

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/winegraph/winegraph/kg"
)

// Load reads the current state of indexed nodes and models. Those that do not exist are listed as
// removed; IDs of other kinds are passed over.
func (r Reader) Load(ctx context.Context, ids []kg.ID) (batch kg.Batch, err error) {
	wanted := map[kg.Kind][]kg.ID{}
	for _, id := range distinct(ids) {
		if kind := id.Kind(); shapes[kind] != nil || kind == kg.KindModel {
			wanted[kind] = append(wanted[kind], id)
		}
	}
	for _, schema := range kg.Schemas(kg.Indexed, kg.Document) {
		nodes, err := r.Nodes(ctx, schema.Kind, wanted[schema.Kind])
		if err != nil {
			return batch, err
		}
		batch.Nodes = append(batch.Nodes, nodes...)
		batch.Removed = append(batch.Removed, withoutIDs(wanted[schema.Kind], kg.IDsOf(nodes))...)
	}
	return batch, nil
}

const scanBatch = 4096

// Scan hands over the models and all indexed nodes in batches, the terms first. It sees some of the
// writes that commit meanwhile, so the caller replays the change log from a head that it read before.
func (s *Store) Scan(ctx context.Context, each func(kg.Batch)) error {
	// Planning a statement takes a cold Neo4j long enough to be worth sparing on a first start.
	inUse, err := collect(ctx, s.Reader, `CALL db.labels()`, nil, func(row []any) kg.Kind { return kg.Kind(as[string](row[0])) })
	if err != nil {
		return err
	}
	// The buffer lets Neo4j go on while the terms are read and while a batch is taken in.
	batches := make(chan kg.Batch, 8)
	group, groupCtx := errgroup.WithContext(ctx)
	for _, kind := range inUse {
		if shape := shapes[kind]; shape != nil && !shape.IsTerm() {
			group.Go(func() error { return s.scan(groupCtx, shape, batches) })
		}
	}
	go func() {
		_ = group.Wait() // reported below
		close(batches)
	}()
	first, err := s.termsAndModels(ctx, inUse)
	each(first)
	for batch := range batches {
		each(batch)
	}
	return cmp.Or(err, group.Wait())
}

func (s *Store) termsAndModels(ctx context.Context, inUse []kg.Kind) (batch kg.Batch, err error) {
	for _, kind := range kg.TermKinds() {
		if !slices.Contains(inUse, kind) {
			continue
		}
		terms, err := read[kg.Node](ctx, s.Reader, shapes[kind], matchAll(kind), nil)
		if err != nil {
			return batch, err
		}
		batch.Nodes = append(batch.Nodes, terms...)
	}
	models, err := s.Models(ctx)
	batch.Nodes = append(batch.Nodes, kg.NodesAs[kg.Node](models)...)
	return batch, err
}

func (r Reader) scan(ctx context.Context, s *shape, out chan<- kg.Batch) error {
	var batch kg.Batch
	err := r.run(ctx, matchAll(s.Kind)+" RETURN "+s.projection, nil, func(row []any) error {
		if batch.Nodes = append(batch.Nodes, s.decode(row)); len(batch.Nodes) == scanBatch {
			out <- batch
			batch = kg.Batch{}
		}
		return nil
	})
	out <- batch
	return err
}

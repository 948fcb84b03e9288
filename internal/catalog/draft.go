package catalog

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/store"
)

// Resolve is the clean record that a draft stands for, with the facts of the wine that it names.
func (s *Service) Resolve(ctx context.Context, draft Draft) (kg.Record, error) {
	return draft.resolve(ctx, s.Store.Reader)
}

func (d Draft) resolve(ctx context.Context, graph store.Reader) (kg.Record, error) {
	record, err := d.withWine(ctx, graph)
	if err != nil {
		return record, err
	}
	if record, err = ingest.Clean(record); err != nil {
		return record, nestUnderWine(err)
	}
	return record, nil
}

func (d Draft) withWine(ctx context.Context, graph store.Reader) (kg.Record, error) {
	record := d.Record
	if d.WineID == "" || d.Title != "" {
		return record, nil
	}
	wine, err := graph.WineRecord(ctx, d.WineID)
	record.WineFacts, record.Winery, record.Varieties, record.Origin = wine.WineFacts, wine.Winery, wine.Varieties, wine.Origin
	return record, err
}

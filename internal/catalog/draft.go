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
	record := d.Record
	if d.WineID != "" && d.Title == "" {
		wine, err := graph.WineRecord(ctx, d.WineID)
		if err != nil {
			return record, err
		}
		record.WineFacts, record.Winery, record.Varieties, record.Origin = wine.WineFacts, wine.Winery, wine.Varieties, wine.Origin
	}
	record, err := ingest.Clean(record)
	if err != nil {
		return record, nestUnderWine(err)
	}
	return record, nil
}

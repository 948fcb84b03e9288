// Package exports streams reviews and Cypher results to files, for the commands and for HTTP.
package exports

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/export"
	"github.com/winegraph/winegraph/kg/store"
)

// Request says what to export.
type Request struct {
	Format export.Format
	// Features asks for the wheel's feature matrix in place of the reviews.
	Features bool
	Filter   *kg.ReviewFilter
}

// ParseFilter reads a review filter in JSON, spelled as in GraphQL. No text is no filter.
func ParseFilter(text []byte) (*kg.ReviewFilter, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, nil
	}
	var filter *kg.ReviewFilter
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := cmp.Or(json.Unmarshal(text, new(json.RawMessage)), decoder.Decode(&filter)); err != nil {
		return nil, kg.InvalidField("filter",
			`the filter is a ReviewFilter in JSON, such as {"points": {"gte": 90}, "wine": {"region": ["Spain"]}}: %v`, err)
	}
	return filter, nil
}

// Service exports reviews. It reads past the node cache, which an export would only flush.
type Service struct {
	Store *store.Store
	// Mirror is called only for a filter, so that a command need not build the index without one.
	Mirror func(context.Context) (*mirror.Mirror, error)
}

// Export writes the reviews that matched when it began, and returns their number. It writes
// nothing if the request is faulty.
func (s *Service) Export(ctx context.Context, request Request, out io.Writer) (rows int, err error) {
	ids, err := s.selectIDs(ctx, request.Filter)
	if err != nil {
		return 0, err
	}
	layout, err := s.layout(ctx, request)
	if err != nil {
		return 0, err
	}
	writer, err := export.NewWriter(out, request.Format, layout.Columns)
	if err != nil {
		return 0, err
	}
	row := make([]any, len(layout.Columns))
	write := func(item store.Streamed) error {
		rows++
		layout.Fill(row, export.Item{Review: item.Review, Record: &item.Record, Terms: item.Terms})
		return writer.Write(row)
	}
	var namesakes []kg.ID
	err = s.Store.Stream(ctx, ids, true, func(item store.Streamed) error {
		if item.IsNamesake {
			namesakes = append(namesakes, item.Review.ID)
			return nil
		}
		return write(item)
	})
	if err == nil {
		err = s.Store.Stream(ctx, namesakes, true, write)
	}
	if err != nil {
		return rows, err
	}
	return rows, writer.Close()
}

func (s *Service) selectIDs(ctx context.Context, filter *kg.ReviewFilter) (ids []kg.ID, err error) {
	if filter == nil {
		return s.Store.AllReviewIDs(ctx)
	}
	m, err := s.Mirror(ctx)
	if err != nil {
		return nil, err
	}
	view, err := m.Latest(ctx)
	if err != nil {
		return nil, err
	}
	selected, err := view.Reviews(filter)
	if err != nil {
		return nil, err
	}
	return selected.IDs(), nil
}

func (s *Service) layout(ctx context.Context, request Request) (export.Layout, error) {
	if !request.Features {
		models, err := s.Store.Models(ctx)
		promoted := map[kg.Task]kg.ID{}
		for _, model := range models {
			for _, task := range model.PromotedFor {
				promoted[task] = model.ID
			}
		}
		return export.Reviews(promoted), err
	}
	var wheel []*kg.Term
	for _, kind := range []kg.Kind{kg.KindCategory, kg.KindSubcategory, kg.KindDescriptor} {
		terms, err := s.Store.AllTerms(ctx, kind)
		if err != nil {
			return export.Layout{}, fmt.Errorf("read the wheel for the feature matrix: %w", err)
		}
		wheel = append(wheel, terms...)
	}
	return export.Features(wheel), nil
}

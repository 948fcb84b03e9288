// Package catalog writes reviews to the graph, one at a time or a file of them, and reads its documents.
package catalog

import (
	"context"
	"log/slog"
	"slices"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
)

// Parts are what the service works with.
type Parts struct {
	Store    *store.Store
	Blobs    *blob.Store
	Jobs     *jobs.Runner
	Tagging  *tagging.Service
	Registry *registry.Service
	Facts    *Facts
	Log      *slog.Logger
}

// Service is safe for concurrent use, and beside other processes on the same graph.
type Service struct {
	Parts
	Currency *Currency
	// KeepsSample refuses uploads, which must not mix with the sample.
	KeepsSample bool
	// OnClientReviews is called after a client has added a review or an offer, or uploaded a file.
	OnClientReviews func() error

	documents *loaders.Loader[kg.Node]
}

// New makes the service.
func New(parts Parts) *Service {
	s := &Service{Parts: parts, Currency: newCurrency(parts.Store), OnClientReviews: func() error { return nil }}
	s.documents = loaders.Uncached(s.readDocuments)
	return s
}

// prepared are records tagged and scored as of one epoch.
type prepared struct {
	records []kg.Record
	entries []identity.Entry
	epoch   int64
}

func (s *Service) prepare(ctx context.Context, epoch int64, records []kg.Record) (*prepared, error) {
	tagger, err := s.Tagging.At(ctx, epoch)
	if err != nil {
		return nil, err
	}
	reviews := records
	if isListing := func(r kg.Record) bool { return !r.IsReview() }; slices.ContainsFunc(records, isListing) {
		reviews = slices.DeleteFunc(slices.Clone(records), isListing)
	}
	predictions, err := s.Registry.PredictForStoring(ctx, epoch, reviews)
	if err != nil {
		return nil, err
	}
	deriver, err := s.Facts.At(ctx, epoch)
	if err != nil {
		return nil, err
	}
	entries := make([]identity.Entry, len(records))
	for i := range records {
		entries[i] = identity.NewEntry(deriver, &records[i], tagger.Tag(&records[i]))
		if records[i].IsReview() {
			entries[i].Predictions, predictions = predictions[0], predictions[1:]
		}
	}
	return &prepared{records, entries, epoch}, nil
}

func (s *Service) planner(ctx context.Context, graph store.Reader, epoch int64, importID kg.ID, entries []identity.Entry) (*identity.Planner, error) {
	deriver, err := s.Facts.At(ctx, epoch)
	if err != nil {
		return nil, err
	}
	planner, err := identity.NewPlanner(ctx, graph, deriver, importID, entries)
	if err != nil {
		return nil, err
	}
	planner.Rates, err = s.Currency.At(ctx, epoch)
	return planner, err
}

// release tidies up after reviews that were deleted or edited, given as they were before: it derives
// their wines again, and any others, and prunes what nothing refers to any more.
func (s *Service) release(ctx context.Context, tx *store.Tx, before []*kg.Review, otherWines ...kg.ID) error {
	var left []kg.ID
	for _, review := range before {
		left = append(append(left, review.TasterID, review.PublicationID), review.FoodIDs...)
	}
	if err := tx.Prune(ctx, left); err != nil {
		return err
	}
	return s.Facts.derive(ctx, tx, append(kg.WineIDsOf(before), otherWines...))
}

func (s *Service) deleteReviews(ctx context.Context, tx *store.Tx, reviews []*kg.Review) error {
	if err := tx.DeleteRows(ctx, kg.IDsOf(reviews)); err != nil {
		return err
	}
	return s.release(ctx, tx, reviews)
}

package app

import (
	"context"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// copyFrom brings what the user made in the sample into their own graph. Edits of the invented
// reviews, and models trained on them, stay behind. Running it again doubles nothing.
func (a *App) copyFrom(ctx context.Context, sample *App) error {
	if err := a.Tagging.CopyChoices(ctx, sample.Tagging); err != nil {
		return fmt.Errorf("the wheel and the sense model: %w", err)
	}
	if err := a.copyBlobs(ctx, sample); err != nil {
		return fmt.Errorf("images and uploads: %w", err)
	}
	added, err := sample.Store.AddedReviews(ctx)
	if err != nil {
		return err
	}
	_, records, err := sample.Store.Records(ctx, added)
	if err != nil {
		return err
	}
	for _, record := range records {
		_, err := a.Store.Write(ctx, func(tx *store.Tx) error {
			_, err := a.Catalog.AddIn(ctx, tx, catalog.Draft{Record: record})
			return err
		})
		if err != nil {
			return fmt.Errorf("the review of %q: %w", record.Title, err)
		}
	}
	if err := a.Catalog.CopyOffers(ctx, sample.Store.Reader); err != nil {
		return fmt.Errorf("offers: %w", err)
	}
	_, err = a.Store.Write(ctx, func(tx *store.Tx) error { return copyDocuments(ctx, tx, sample.Store.Reader) })
	return err
}

func (a *App) copyBlobs(ctx context.Context, sample *App) error {
	pictures, err := store.All[kg.Image](ctx, sample.Store.Reader, kg.KindImage)
	if err != nil {
		return err
	}
	open, err := sample.Store.OpenJobs(ctx)
	if err != nil {
		return err
	}
	hashes := catalog.UploadedBlobs(open)
	for _, picture := range pictures {
		hashes = append(hashes, picture.Hash)
	}
	for _, hash := range hashes {
		if err := a.Blobs.CopyFrom(ctx, sample.Blobs, hash); err != nil && kg.CodeOf(err) != kg.NotFound {
			return err
		}
	}
	return nil
}

func copyDocuments(ctx context.Context, tx *store.Tx, from store.Reader) error {
	steps := []func() error{
		func() error {
			return copyAll(ctx, tx, from, store.KindKey, func(key *access.Key) error { return tx.Create(ctx, key) })
		},
		func() error {
			return copyAll(ctx, tx, from, kg.KindPrompt, func(prompt *kg.Prompt) error { return tx.CreatePrompts(ctx, []*kg.Prompt{prompt}) })
		},
		func() error {
			return copyAll(ctx, tx, from, kg.KindImage, func(image *kg.Image) error { return tx.CreateImage(ctx, image) })
		},
		func() error {
			return copyAll(ctx, tx, from, kg.KindRendering, func(r *kg.Rendering) error { return tx.Create(ctx, r) })
		},
		func() error {
			return copyAll(ctx, tx, from, kg.KindJob, func(job *kg.Job) error {
				if job.Type != catalog.ImportJob && !images.IsJobType(job.Type) {
					return nil
				}
				return tx.Create(ctx, job)
			})
		},
		func() error { return tx.CopyPaidOrders(ctx, from) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// copyAll creates the documents of a kind that the transaction's graph lacks.
func copyAll[D any, P interface {
	*D
	kg.Node
}](ctx context.Context, tx *store.Tx, from store.Reader, kind kg.Kind, create func(P) error) error {
	all, err := store.All[D](ctx, from, kind)
	if err != nil {
		return err
	}
	present, err := store.All[kg.Identity](ctx, tx.Reader, kind)
	if err != nil {
		return err
	}
	ids := kg.IDsOf(present)
	for _, document := range all {
		if slices.Contains(ids, P(document).NodeID()) {
			continue
		}
		if err := create(document); err != nil {
			return fmt.Errorf("%s: %w", P(document).NodeID(), err)
		}
	}
	return nil
}

package images

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/loaders"
)

// album is the images of one wine or prompt, newest first, under that node's ID.
type album struct {
	kg.Identity
	Images []*kg.Image
}

// OfWine lists a wine's newest images.
func (s *Service) OfWine(ctx context.Context, wine kg.ID, first int) ([]*kg.Image, error) {
	return newest(ctx, s.ofWine, wine, first)
}

// OfPrompt lists a prompt's newest images.
func (s *Service) OfPrompt(ctx context.Context, prompt kg.ID, first int) ([]*kg.Image, error) {
	return newest(ctx, s.ofPrompt, prompt, first)
}

func newest(ctx context.Context, from *loaders.Loader[*album], owner kg.ID, first int) ([]*kg.Image, error) {
	if err := kg.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	found, err := from.Load(ctx, owner)
	if err != nil {
		return nil, err
	}
	return found.Images[:min(first, len(found.Images))], nil
}

// albums lets a list of wines or prompts be answered with a few statements.
func albums(read func(context.Context, []kg.ID) ([]*kg.Image, error), owner func(*kg.Image) kg.ID) *loaders.Loader[*album] {
	return loaders.Uncached(func(ctx context.Context, ids []kg.ID) ([]*album, error) {
		found, err := read(ctx, ids)
		byOwner := map[kg.ID][]*kg.Image{}
		for _, image := range found {
			byOwner[owner(image)] = append(byOwner[owner(image)], image)
		}
		all := make([]*album, len(ids))
		for i, id := range ids {
			all[i] = &album{kg.Identity{ID: id}, byOwner[id]}
		}
		return all, err
	})
}

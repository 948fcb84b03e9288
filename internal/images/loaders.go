package images

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
)

// Album is the images of one wine or prompt, newest first, under that node's ID.
type Album struct {
	kg.Identity
	Images []*kg.Image
}

// Loaders let a list of wines or images be answered with a few statements.
type Loaders struct {
	Prompts          *loaders.Loader[*kg.Prompt]
	OfWine, OfPrompt *loaders.Loader[*Album]
}

// NewLoaders reads from a graph.
func NewLoaders(graph *store.Store) Loaders {
	return Loaders{
		Prompts: loaders.Uncached(func(ctx context.Context, ids []kg.ID) ([]*kg.Prompt, error) {
			return store.GetAll[kg.Prompt](ctx, graph.Reader, kg.KindPrompt, ids)
		}),
		OfWine:   albums(graph.ImagesOfWines, func(image *kg.Image) kg.ID { return image.WineID }),
		OfPrompt: albums(graph.ImagesOfPrompts, func(image *kg.Image) kg.ID { return image.PromptID }),
	}
}

func albums(read func(context.Context, []kg.ID) ([]*kg.Image, error), owner func(*kg.Image) kg.ID) *loaders.Loader[*Album] {
	return loaders.Uncached(func(ctx context.Context, ids []kg.ID) ([]*Album, error) {
		found, err := read(ctx, ids)
		byOwner := map[kg.ID][]*kg.Image{}
		for _, image := range found {
			byOwner[owner(image)] = append(byOwner[owner(image)], image)
		}
		all := make([]*Album, len(ids))
		for i, id := range ids {
			all[i] = &Album{kg.Identity{ID: id}, byOwner[id]}
		}
		return all, err
	})
}

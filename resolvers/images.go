package resolvers

import (
	"cmp"
	"context"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
)

// drawingPatience is how long generateImage waits for a drawn image. Past it, the job carries on alone.
const drawingPatience = 10 * time.Second

type (
	imageResolver     struct{ *Resolver }
	renderingResolver struct{ *Resolver }
)

func (r *Resolver) Image() graph.ImageResolver         { return imageResolver{r} }
func (r *Resolver) Rendering() graph.RenderingResolver { return renderingResolver{r} }

func ofWine(wine *kg.ID) store.Params {
	if wine == nil {
		return store.Params{}
	}
	return store.Params{"wineId": string(*wine)}
}

func (r queryResolver) Images(
	ctx context.Context, wine *kg.ID, backend *string, first *int, after *string, last *int, before *string,
) (*model.ImageConnection, error) {
	where := ofWine(wine)
	if backend != nil {
		where["backend"] = *backend
	}
	return listDocuments[kg.Image](ctx, r.Store, kg.KindImage, where, window(first, after, last, before))
}

func (r queryResolver) ImageBackends(ctx context.Context) ([]*kg.ImageBackend, error) {
	return images.Describe(ctx, r.Studio.Backends), nil
}

func (r queryResolver) ImageAllowance(ctx context.Context) (*kg.ImageAllowance, error) {
	return r.Studio.Allowance(ctx)
}

func (r mutationResolver) GenerateImage(
	ctx context.Context, input *kg.PromptInput, stored *kg.ID, name string, again bool, key *string,
) (*kg.Rendering, error) {
	if err := access.Require(ctx, access.Images); err != nil {
		return nil, err
	}
	prompt, err := r.promptFor(ctx, input, stored)
	if err != nil {
		return nil, err
	}
	backend, err := r.Studio.Backend(ctx, name)
	if err != nil {
		return nil, err
	}
	ordered, err := writeOnce(ctx, r.Resolver, key, func(tx *store.Tx) ([]kg.ID, error) {
		renderings, err := r.Studio.OrderIn(ctx, tx, []*kg.Prompt{prompt}, backend, again)
		return kg.IDsOf(renderings), err
	})
	if err != nil {
		return nil, err
	}
	renderings, err := r.Studio.Renderings(ctx, ordered)
	if len(renderings) > 0 && renderings[0].State == kg.RenderingPending && !backend.Paid && !backend.AIGenerated {
		patience, cancel := context.WithTimeout(ctx, drawingPatience)
		defer cancel()
		// However the job ends, the rendering tells.
		_, _ = r.Runner.Finish(patience, renderings[0].JobID, nil)
		renderings, err = r.Studio.Renderings(ctx, ordered)
	}
	if err != nil || len(renderings) == 0 {
		return nil, cmp.Or(err, kg.Errorf(kg.Conflict, "the image has been deleted already"))
	}
	return renderings[0], r.catchUp(ctx)
}

func (r mutationResolver) UploadImage(ctx context.Context, prompt kg.ID, file graphql.Upload, tool *string) (*kg.Image, error) {
	if err := access.Require(ctx, access.Images); err != nil {
		return nil, err
	}
	image, err := r.Studio.Upload(ctx, prompt, *cmp.Or(tool, new("")), file.File)
	if err != nil {
		return nil, err
	}
	return image, r.catchUp(ctx)
}

func (r mutationResolver) DeleteImage(ctx context.Context, id kg.ID) (kg.ID, error) {
	if err := access.Require(ctx, access.Images); err != nil {
		return "", err
	}
	version, err := r.Studio.Delete(ctx, id)
	if err != nil {
		return "", err
	}
	return id, r.reach(ctx, version)
}

func firstImages(ctx context.Context, albums *loaders.Loader[*images.Album], owner kg.ID, first int) ([]*kg.Image, error) {
	if err := kg.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	album, err := albums.Load(ctx, owner)
	if err != nil {
		return nil, err
	}
	return album.Images[:min(first, len(album.Images))], nil
}

func (r wineResolver) Images(ctx context.Context, wine *kg.Wine, first int) ([]*kg.Image, error) {
	return firstImages(ctx, r.ImageLoaders.OfWine, wine.ID, first)
}

func (r imageResolver) Prompt(ctx context.Context, image *kg.Image) (*kg.Prompt, error) {
	return r.ImageLoaders.Prompts.Load(ctx, image.PromptID)
}

func (imageResolver) Wine(ctx context.Context, image *kg.Image) (*kg.Wine, error) {
	return viewOf(ctx).Loaders.Wines.Load(ctx, image.WineID)
}

func (r renderingResolver) Prompt(ctx context.Context, rendering *kg.Rendering) (*kg.Prompt, error) {
	return r.ImageLoaders.Prompts.Load(ctx, rendering.PromptID)
}

func (r renderingResolver) Image(ctx context.Context, rendering *kg.Rendering) (*kg.Image, error) {
	return optionalDocument[kg.Image](ctx, r.Store, rendering.ImageID)
}

func (r renderingResolver) Job(ctx context.Context, rendering *kg.Rendering) (*kg.Job, error) {
	return optionalDocument[kg.Job](ctx, r.Store, rendering.JobID)
}

package resolvers

import (
	"cmp"
	"context"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/kg"
)

type (
	imageResolver     struct{ *Resolver }
	renderingResolver struct{ *Resolver }
)

func (r *Resolver) Image() graph.ImageResolver         { return imageResolver{r} }
func (r *Resolver) Rendering() graph.RenderingResolver { return renderingResolver{r} }

// namedIn selects the documents whose property has any ID of a node, or all of them if there is no node.
func namedIn(ctx context.Context, property string, node *kg.ID) map[string]any {
	if node == nil {
		return map[string]any{}
	}
	return map[string]any{property: kg.Strings[string](viewOf(ctx).AllIDs(*node))}
}

func (r queryResolver) Images(
	ctx context.Context, wine *kg.ID, backend *string, first *int, after *string, last *int, before *string,
) (*model.ImageConnection, error) {
	where := namedIn(ctx, "wineId", wine)
	if backend != nil {
		where["backend"] = *backend
	}
	return listDocuments[*kg.Image](ctx, r.services.Catalog, kg.KindImage, where, window(first, after, last, before))
}

func (r queryResolver) ImageBackends(ctx context.Context) ([]*kg.ImageBackend, error) {
	return images.Describe(ctx, r.services.Images.Backends), nil
}

func (r queryResolver) ImageAllowance(ctx context.Context) (*kg.ImageAllowance, error) {
	return r.services.Images.Allowance(ctx)
}

func (r mutationResolver) GenerateImage(
	ctx context.Context, input *kg.PromptInput, stored *kg.ID, backend string, again bool, key *string,
) (*kg.Rendering, error) {
	once, err := idempotency(ctx, key)
	if err != nil {
		return nil, err
	}
	rendering, err := r.services.Images.Generate(ctx, viewOf(ctx), once, images.Request{Input: input, Stored: stored, Backend: backend, Again: again})
	return rendering, r.catchUp(ctx, err)
}

func (r mutationResolver) UploadImage(ctx context.Context, prompt kg.ID, file graphql.Upload, tool *string) (*kg.Image, error) {
	image, err := r.services.Images.Upload(ctx, prompt, *cmp.Or(tool, new("")), file.File)
	return image, r.catchUp(ctx, err)
}

func (r mutationResolver) DeleteImage(ctx context.Context, id kg.ID) (kg.ID, error) {
	version, err := r.services.Images.Delete(ctx, id)
	if err != nil {
		return "", err
	}
	return id, r.reach(ctx, version)
}

func (r wineResolver) Images(ctx context.Context, wine *kg.Wine, first int) ([]*kg.Image, error) {
	return r.services.Images.OfWine(ctx, wine.ID, first)
}

func (r imageResolver) Prompt(ctx context.Context, image *kg.Image) (*kg.Prompt, error) {
	return catalog.Document[*kg.Prompt](ctx, r.services.Catalog, image.PromptID)
}

func (imageResolver) Wine(ctx context.Context, image *kg.Image) (*kg.Wine, error) {
	return viewOf(ctx).Loaders.Wines.Load(ctx, viewOf(ctx).Current(image.WineID))
}

func (r renderingResolver) Prompt(ctx context.Context, rendering *kg.Rendering) (*kg.Prompt, error) {
	return catalog.Document[*kg.Prompt](ctx, r.services.Catalog, rendering.PromptID)
}

func (r renderingResolver) Image(ctx context.Context, rendering *kg.Rendering) (*kg.Image, error) {
	return catalog.Document[*kg.Image](ctx, r.services.Catalog, rendering.ImageID)
}

func (r renderingResolver) Job(ctx context.Context, rendering *kg.Rendering) (*kg.Job, error) {
	return catalog.Document[*kg.Job](ctx, r.services.Catalog, rendering.JobID)
}

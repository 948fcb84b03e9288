package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

type promptResolver struct{ *Resolver }

func (r *Resolver) Prompt() graph.PromptResolver { return promptResolver{r} }

func (r queryResolver) ComposePrompts(ctx context.Context, input kg.PromptInput, first int) ([]*kg.Prompt, error) {
	return r.services.Images.Compose(ctx, viewOf(ctx), input, first)
}

func (r queryResolver) Prompts(ctx context.Context, wine *kg.ID, first *int, after *string, last *int, before *string) (*model.PromptConnection, error) {
	return listDocuments[*kg.Prompt](ctx, r.services.Catalog, kg.KindPrompt, namedIn(ctx, "wineId", wine), window(first, after, last, before))
}

func (r mutationResolver) CreatePrompts(ctx context.Context, input kg.PromptInput, first int) ([]*kg.Prompt, error) {
	prompts, err := r.services.Images.Compose(ctx, viewOf(ctx), input, first)
	if err != nil {
		return nil, err
	}
	prompts, err = r.services.Images.SavePrompts(ctx, prompts)
	return prompts, r.catchUp(ctx, err)
}

func (promptResolver) Text(_ context.Context, prompt *kg.Prompt, dialect string) (string, error) {
	recipe, err := images.Recipe(prompt)
	text, _ := recipe.In(imagegen.Dialect(dialect))
	return text, err
}

func (promptResolver) NegativeText(_ context.Context, prompt *kg.Prompt) (*string, error) {
	recipe, err := images.Recipe(prompt)
	if _, negative := recipe.In(imagegen.StableDiffusion); negative != "" {
		return &negative, nil
	}
	return nil, err
}

func (promptResolver) Descriptors(ctx context.Context, prompt *kg.Prompt) ([]*kg.Descriptor, error) {
	return typed[*kg.Descriptor](viewOf(ctx).FindTerms(ctx, prompt.DescriptorIDs)), nil
}

func (promptResolver) Wine(ctx context.Context, prompt *kg.Prompt) (*kg.Wine, error) {
	return viewOf(ctx).Loaders.Wines.Load(ctx, viewOf(ctx).Current(prompt.WineID))
}

func (r promptResolver) Images(ctx context.Context, prompt *kg.Prompt, first int) ([]*kg.Image, error) {
	return r.services.Images.OfPrompt(ctx, prompt.ID, first)
}

func (r promptResolver) Renderings(ctx context.Context, prompt *kg.Prompt) ([]*kg.Rendering, error) {
	return r.services.Images.RenderingsOf(ctx, prompt.ID)
}

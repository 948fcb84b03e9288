package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

type promptResolver struct{ *Resolver }

func (r *Resolver) Prompt() graph.PromptResolver { return promptResolver{r} }

func (r queryResolver) ComposePrompts(ctx context.Context, input kg.PromptInput, first int) ([]*kg.Prompt, error) {
	return r.Studio.Compose(ctx, viewOf(ctx), input, first)
}

func (r queryResolver) Prompts(ctx context.Context, wine *kg.ID, first *int, after *string, last *int, before *string) (*model.PromptConnection, error) {
	return listDocuments[kg.Prompt](ctx, r.Store, kg.KindPrompt, ofWine(wine), window(first, after, last, before))
}

func (r mutationResolver) CreatePrompts(ctx context.Context, input kg.PromptInput, first int) ([]*kg.Prompt, error) {
	if err := access.Require(ctx, access.Images); err != nil {
		return nil, err
	}
	prompts, err := r.Studio.Compose(ctx, viewOf(ctx), input, first)
	if err != nil {
		return nil, err
	}
	if prompts, err = r.Studio.SavePrompts(ctx, prompts); err != nil {
		return nil, err
	}
	return prompts, r.catchUp(ctx)
}

// promptFor composes a prompt, or reads a stored one.
func (r *Resolver) promptFor(ctx context.Context, input *kg.PromptInput, stored *kg.ID) (*kg.Prompt, error) {
	if (input == nil) == (stored == nil) {
		return nil, kg.Errorf(kg.Invalid, "give either input, such as {wine: ID}, or the ID of a stored prompt")
	}
	if stored != nil {
		return store.Get[kg.Prompt](ctx, r.Store.Reader, kg.KindPrompt, *stored)
	}
	prompts, err := r.Studio.Compose(ctx, viewOf(ctx), *input, 1)
	if err != nil {
		return nil, err
	}
	return prompts[0], nil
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
	return viewOf(ctx).Loaders.Wines.Load(ctx, prompt.WineID)
}

func (r promptResolver) Images(ctx context.Context, prompt *kg.Prompt, first int) ([]*kg.Image, error) {
	return firstImages(ctx, r.ImageLoaders.OfPrompt, prompt.ID, first)
}

func (r promptResolver) Renderings(ctx context.Context, prompt *kg.Prompt) ([]*kg.Rendering, error) {
	loaders.NoteWait(ctx)
	stored, err := r.Store.RenderingsOf(ctx, prompt.ID)
	if err != nil {
		return nil, err
	}
	return r.Studio.Renderings(ctx, kg.IDsOf(stored))
}

package images

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/prompt"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

const maxTitleRunes = 200

var highestScoring = kg.Order{Field: kg.ByPoints, Direction: kg.Descending}

// Compose writes up to count distinct prompts, and at least one. It stores nothing.
func (s *Service) Compose(ctx context.Context, view *mirror.View, input kg.PromptInput, count int) ([]*kg.Prompt, error) {
	if err := check(input, count); err != nil {
		return nil, err
	}
	subjects, err := s.subjects(ctx, view, input, count)
	if err != nil {
		return nil, err
	}
	if input.EachWine {
		count = 1
	}
	var prompts []*kg.Prompt
	for _, of := range subjects {
		of.Title = cmp.Or(input.Title, of.Title)
		write := fromDescriptors
		if input.Published != nil {
			write = byPublishedMethod
		}
		written, err := write(ctx, view, of, input, count)
		if err != nil {
			return nil, err
		}
		prompts = append(prompts, written...)
	}
	return prompts, nil
}

func check(input kg.PromptInput, count int) error {
	aboutSet := input.Filter != nil || input.EachWine
	switch method := input.Published; {
	case input.Wine != nil && (aboutSet || input.Note != ""), input.Note != "" && aboutSet:
		return kg.Errorf(kg.Invalid, "give a wine, a note or a filter, not two of them")
	case input.Title != "" && input.EachWine:
		return kg.InvalidField("title", "each wine has a title of its own")
	case count < 1 || count > kg.MaxPageSize:
		return kg.Errorf(kg.LimitExceeded, "ask for 1 to %d prompts, not %d", kg.MaxPageSize, count)
	case len(input.Note) > kg.MaxTextBytes:
		return kg.Errorf(kg.LimitExceeded, "the note has %d bytes, and the limit is %d", len(input.Note), kg.MaxTextBytes)
	case utf8.RuneCountInString(input.Title) > maxTitleRunes:
		return kg.Errorf(kg.LimitExceeded, "the title is longer than %d characters", maxTitleRunes)
	case input.Seed < 0 || input.Seed > math.MaxInt32:
		return kg.InvalidField("seed", "the seed is from 0 to %d", math.MaxInt32)
	case method == nil:
	case min(method.Reviews, method.Terms) < 1 || max(method.Reviews, method.Terms) > kg.MaxPageSize:
		return kg.InvalidField("published", "the published method takes 1 to %d reviews, and as many terms", kg.MaxPageSize)
	case input.Note != "" || input.Direction != "":
		return kg.InvalidField("published", "the published method reads reviews in the graph, and takes no note or direction")
	}
	return nil
}

func (s *Service) subjects(ctx context.Context, view *mirror.View, input kg.PromptInput, count int) ([]subject, error) {
	if input.Wine != nil {
		wine, err := wineSubject(ctx, view, *input.Wine)
		return []subject{wine}, err
	}
	if input.Note != "" {
		tagger, err := s.Tagging.At(ctx, view.Epoch)
		if err != nil {
			return nil, err
		}
		return []subject{noteSubject(tagger.Wheel, input.Note, input.Title)}, nil
	}
	wines, err := view.Wines(input.Filter)
	if err != nil {
		return nil, err
	}
	if wines.Count() == 0 {
		return nil, kg.Errorf(kg.NotFound, "no wine matches, so there is nothing to picture")
	}
	if input.EachWine {
		return bestWines(ctx, view, wines, count)
	}
	set, err := setSubject(view, wines, input.Filter)
	return []subject{set}, err
}

func bestWines(ctx context.Context, view *mirror.View, wines *index.Selection, count int) ([]subject, error) {
	page, err := wines.Page(&highestScoring, kg.Window{First: &count})
	if err != nil {
		return nil, err
	}
	// Two batches fill the cache that each wine then reads from.
	var reviews []kg.ID
	for _, id := range page.IDs {
		reviews = append(reviews, view.Linked(id, kg.KindReview).IDs()...)
	}
	if _, _, err := view.Records(ctx, reviews); err != nil {
		return nil, err
	}
	subjects := make([]subject, len(page.IDs))
	for i, id := range page.IDs {
		if subjects[i], err = wineSubject(ctx, view, id); err != nil {
			return nil, err
		}
	}
	return subjects, nil
}

func optionsOf(input kg.PromptInput) prompt.Options {
	return prompt.Options{
		Audience: prompt.Audience(input.Audience), Purpose: prompt.Purpose(input.Purpose),
		Aspect: imagegen.Aspect(input.Aspect), Direction: input.Direction, Seed: uint32(input.Seed),
	}
}

// fromDescriptors takes one seed after another, until the settings come round again.
func fromDescriptors(_ context.Context, view *mirror.View, of subject, input kg.PromptInput, count int) (prompts []*kg.Prompt, err error) {
	for options := optionsOf(input); len(prompts) < count; options.Seed++ {
		composed, err := prompt.Compose(of.Source, options)
		if err != nil {
			return nil, err
		}
		if len(prompts) > 0 && prompts[0].Text == composed.Text {
			break
		}
		node := nodeOf(view, composed, of.wine, int(options.Seed))
		node.Audience, node.Purpose = input.Audience, input.Purpose
		prompts = append(prompts, node)
	}
	return prompts, nil
}

func byPublishedMethod(ctx context.Context, view *mirror.View, of subject, input kg.PromptInput, count int) (prompts []*kg.Prompt, err error) {
	method, pool := input.Published, of.reviews
	if method.Gate {
		if view.Promoted(kg.TaskAtLeast90) == nil {
			return nil, kg.InvalidField("published", "the gate needs a model for 90 points or more; run `winegraph train`")
		}
		gate := &kg.PredictionFilter{Task: kg.TaskAtLeast90, Probability: &kg.Range{Gte: new(0.5)}}
		if pool, err = pool.FilterReviews(&kg.ReviewFilter{Prediction: gate}); err != nil {
			return nil, err
		}
		if pool.Count() == 0 {
			return nil, kg.Errorf(kg.NotFound, "no review passes the gate")
		}
	}
	page, err := pool.Page(&highestScoring, kg.Window{First: &method.Reviews})
	if err != nil {
		return nil, err
	}
	reviews, err := view.Loaders.Reviews.LoadAll(ctx, page.IDs)
	if err != nil {
		return nil, err
	}
	notes := make([]string, len(reviews))
	for i, review := range reviews {
		notes[i] = review.Text
	}
	sampled, err := prompt.Sample(prompt.Characteristics(notes, method.Terms), count, of.Source, optionsOf(input))
	for _, composed := range sampled {
		node := nodeOf(view, composed, of.wine, input.Seed)
		node.Published = true
		prompts = append(prompts, node)
	}
	return prompts, err
}

func nodeOf(view *mirror.View, composed prompt.Prompt, wine kg.ID, seed int) *kg.Prompt {
	recipe, _ := json.Marshal(composed) // it holds only texts
	node := &kg.Prompt{
		Text: composed.Text, Title: composed.Subject.Title, Terms: append([]string{}, composed.Evokes...), Aspect: string(composed.Aspect),
		Seed: seed, Recipe: string(recipe), WineID: wine, DescriptorIDs: []kg.ID{}, CreatedAt: time.Now().UTC(),
	}
	node.ID = kg.MintID(kg.KindPrompt, string(wine), node.Recipe, strconv.Itoa(seed))
	for _, name := range composed.Evokes {
		for _, term := range view.Resolve(kg.KindDescriptor, name) {
			if term.Kind == kg.KindDescriptor && !slices.Contains(node.DescriptorIDs, term.ID) {
				node.DescriptorIDs = append(node.DescriptorIDs, term.ID)
			}
		}
	}
	return node
}

// SavePrompts stores those of the prompts that are new, and returns all of them as stored.
func (s *Service) SavePrompts(ctx context.Context, prompts []*kg.Prompt) (saved []*kg.Prompt, err error) {
	_, err = s.Store.Write(ctx, func(tx *store.Tx) error {
		saved, err = savePrompts(ctx, tx, prompts)
		return err
	})
	return saved, err
}

func savePrompts(ctx context.Context, tx *store.Tx, prompts []*kg.Prompt) ([]*kg.Prompt, error) {
	known, err := store.GetAll[kg.Prompt](ctx, tx.Reader, kg.KindPrompt, kg.IDsOf(prompts))
	if err != nil {
		return nil, err
	}
	stored, saved := kg.ByNodeID(known), make([]*kg.Prompt, len(prompts))
	var added []*kg.Prompt
	for i, node := range prompts {
		if stored[node.ID] == nil {
			stored[node.ID], added = node, append(added, node)
		}
		saved[i] = stored[node.ID]
	}
	return saved, tx.CreatePrompts(ctx, added)
}

// Recipe reads back what a prompt was composed as, for writing it in a dialect.
func Recipe(node *kg.Prompt) (recipe prompt.Prompt, err error) {
	if json.Unmarshal([]byte(node.Recipe), &recipe) != nil {
		return recipe, kg.Errorf(kg.Invalid, "the prompt %s was changed outside winegraph, and cannot be read", node.ID)
	}
	return recipe, nil
}

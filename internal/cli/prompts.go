package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

// promptChoice is the flags that say which prompts a command is about.
type promptChoice struct {
	input     kg.PromptInput
	names     kg.WineFilter
	filter    string
	published bool
	method    kg.PublishedMethod
	count     int
}

// manyPrompts is the published study's number.
const manyPrompts = 20

func (c *promptChoice) addFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&c.names.Country, "country", nil, "picture the wines of this `country`")
	flags.StringArrayVar(&c.names.Region, "region", nil, "picture the wines of this `region`")
	flags.StringArrayVar(&c.names.Variety, "variety", nil, "picture the wines of this `grape`")
	flags.StringArrayVar(&c.names.Winery, "winery", nil, "picture the wines of this `winery`")
	flags.StringVar(&c.filter, "filter", "", "picture the wines of a WineFilter in `JSON`, such as '{\"points\": {\"gte\": 95}}'")
	flags.StringVar(&c.input.Note, "note", "", "picture a tasting note's `text`")
	flags.BoolVar(&c.input.EachWine, "each", false, "a prompt for each of the highest-scoring wines, not one for them all")
	flags.IntVar(&c.count, "count", 0, "`number` of prompts (default 20 with --each or --published, else 1)")
	flags.StringVar(&c.input.Title, "title", "", "`name` of the note or the set, for a poster")
	flags.StringVar(&c.input.Audience, "audience", "novice", "novice or expert")
	flags.StringVar(&c.input.Purpose, "purpose", "advertisement", "advertisement or label")
	flags.StringVar(&c.input.Aspect, "aspect", "portrait", "portrait, square or landscape")
	flags.StringVar(&c.input.Direction, "direction", "", "a setting in your own `words`, such as \"on a picnic blanket\"")
	flags.IntVar(&c.input.Seed, "seed", 0, "`number` that chooses the setting, or the published method's samples")
	flags.BoolVar(&c.published, "published", false, "use the published method: samples of the commonest words of the best reviews")
	flags.IntVar(&c.method.Reviews, "top-reviews", 100, "the published method's `N`")
	flags.IntVar(&c.method.Terms, "top-terms", 15, "the published method's `K`")
	flags.BoolVar(&c.method.Gate, "gate", false, "let the published method read only reviews that the model takes for 90 points or more")
}

// enumValue spells a flag's value as the schema does.
func enumValue(typed string) string { return strings.ToUpper(strings.ReplaceAll(typed, "-", "_")) }

func (c *promptChoice) resolved() (input kg.PromptInput, count int, err error) {
	input = c.input
	input.Audience, input.Purpose, input.Aspect = enumValue(input.Audience), enumValue(input.Purpose), enumValue(input.Aspect)
	filter := c.names
	if c.filter != "" {
		filter.And = make([]kg.WineFilter, 1)
		decoder := json.NewDecoder(strings.NewReader(c.filter))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&filter.And[0]); err != nil {
			return input, 0, kg.Errorf(kg.Invalid, "--filter: %v", err)
		}
	}
	if !reflect.ValueOf(filter).IsZero() {
		input.Filter = &filter
	}
	if c.published || c.method.Gate {
		input.Published = &c.method
	}
	if input.EachWine || input.Published != nil {
		return input, cmp.Or(c.count, manyPrompts), nil
	}
	return input, cmp.Or(c.count, 1), nil
}

// compose writes the prompts of the named wines, or else those that the flags choose.
func (c *promptChoice) compose(ctx context.Context, a *app.App, wines []string) ([]*kg.Prompt, error) {
	input, count, err := c.resolved()
	if err != nil {
		return nil, err
	}
	graph, err := a.Mirror(ctx)
	if err != nil {
		return nil, err
	}
	view := graph.View()
	if len(wines) == 0 {
		return a.Images.Compose(ctx, view, input, count)
	}
	var prompts []*kg.Prompt
	for _, wine := range wines {
		if input.Wine, err = wineNamed(ctx, view, wine); err != nil {
			return nil, err
		}
		more, err := a.Images.Compose(ctx, view, input, count)
		if err != nil {
			return nil, err
		}
		prompts = append(prompts, more...)
	}
	return prompts, nil
}

// wineNamed takes an ID, a whole title, or words that only one title has. An image can cost
// money, so it does not guess.
func wineNamed(ctx context.Context, view *mirror.View, name string) (*kg.ID, error) {
	if id := kg.ID(name); id.Is(kg.KindWine) {
		return &id, nil
	}
	found, err := view.AllWines().Search(name, kg.MaxPageSize)
	if err != nil {
		return nil, err
	}
	ids := make([]kg.ID, len(found.Hits))
	for i, hit := range found.Hits {
		ids[i] = hit.ID
	}
	wines, err := view.Loaders.Wines.LoadAll(ctx, ids)
	if err != nil {
		return nil, err
	}
	var exact, partial []*kg.Wine
	for _, wine := range wines {
		title := kg.Fold(wine.Title)
		lacks := func(word string) bool { return !strings.Contains(" "+title+" ", " "+word+" ") }
		if title == kg.Fold(name) {
			exact = append(exact, wine)
		} else if !slices.ContainsFunc(strings.Fields(kg.Fold(name)), lacks) {
			partial = append(partial, wine)
		}
	}
	if wines = exact; len(exact) == 0 {
		wines = partial
	}
	switch len(wines) {
	case 0:
		return nil, kg.Errorf(kg.NotFound, "no wine has %.80q in its title", name)
	case 1:
		return &wines[0].ID, nil
	}
	choices := ""
	for _, wine := range wines[:min(10, len(wines))] {
		choices += fmt.Sprintf("\n  %s %q", wine.ID, wine.Title)
	}
	return nil, kg.Errorf(kg.Invalid, "several wines have %.80q in their title; add a word or give an ID, such as:%s", name, choices)
}

// withImages opens the graph and the image service for the length of some work.
func (p *program) withImages(ctx context.Context, work func(*app.App) error) error {
	return p.withApp(ctx, app.Use, func(a *app.App) error {
		if err := a.OpenImages(); err != nil {
			return err
		}
		return work(a)
	})
}

func (p *program) promptsCommand() *cobra.Command {
	var (
		choice  promptChoice
		dialect string
	)
	cmd := &cobra.Command{
		Use:   "prompts [WINE...]",
		Short: "Write image prompts for wines, a region, a grape or a note",
		Long:  "Writes image prompts and stores them in the graph. A WINE is an ID, or words of its title.",
		Example: "  winegraph prompts --region Barolo --audience expert --dialect midjourney\n" +
			"  winegraph prompts --published --gate --count 20",
		RunE: func(cmd *cobra.Command, wines []string) error {
			chosen := imagegen.Dialect(enumValue(dialect))
			if chosen != imagegen.Natural && chosen != imagegen.Midjourney && chosen != imagegen.StableDiffusion {
				return kg.Errorf(kg.Invalid, "--dialect is natural, midjourney or stable-diffusion")
			}
			return p.withImages(cmd.Context(), func(a *app.App) error {
				prompts, err := choice.compose(cmd.Context(), a, wines)
				if err != nil {
					return err
				}
				if prompts, err = a.Images.SavePrompts(cmd.Context(), prompts); err != nil {
					return err
				}
				return p.printPrompts(prompts, chosen)
			})
		},
	}
	choice.addFlags(cmd.Flags())
	cmd.Flags().StringVar(&dialect, "dialect", "natural", "natural, midjourney or stable-diffusion")
	return cmd
}

func (p *program) printPrompts(prompts []*kg.Prompt, dialect imagegen.Dialect) error {
	for _, prompt := range prompts {
		recipe, err := images.Recipe(prompt)
		if err != nil {
			return err
		}
		switch text, negative := recipe.In(dialect); {
		case p.json:
			err = p.printJSON(struct {
				ID           kg.ID    `json:"id"`
				Title        string   `json:"title"`
				Wine         kg.ID    `json:"wine,omitempty"`
				Text         string   `json:"text"`
				NegativeText string   `json:"negativeText,omitempty"`
				Terms        []string `json:"terms"`
			}{prompt.ID, prompt.Title, prompt.WineID, text, negative, prompt.Terms})
		case negative != "":
			_, err = fmt.Fprintf(p.out, "# %s %q\n%s\nNegative prompt: %s\n\n", prompt.ID, prompt.Title, text, negative)
		default:
			_, err = fmt.Fprintf(p.out, "# %s %q\n%s\n\n", prompt.ID, prompt.Title, text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

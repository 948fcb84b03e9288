package search

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// Explain says in a sentence what the match has in common with the wine that it resembles.
func (m *Match) Explain(ctx context.Context, view *mirror.View) (string, error) {
	like, err := view.Loaders.Wines.Load(ctx, m.LikeID)
	if err != nil || like == nil {
		return "It resembles a wine that has since been deleted.", err
	}
	return m.resemblance(like, view.InCommon(like.ID, m.Wine.ID)), nil
}

func (m *Match) resemblance(like *kg.Wine, common index.Common) string {
	what := describeBoth(like, m.Wine, common)
	var flavours []string
	for _, flavour := range m.Shared[:min(len(m.Shared), 3)] {
		flavours = append(flavours, flavour.Name)
	}
	opening, alone := "Also ", "It shares "+listInWords(flavours)+"."
	if m.NamesLike {
		opening, alone = "Like "+like.Title+", ", "It shares "+listInWords(flavours)+" with "+like.Title+"."
	}
	switch {
	case what != "" && flavours != nil:
		return opening + what + "; both have " + listInWords(flavours) + "."
	case what != "":
		return opening + what + "."
	case flavours != nil:
		return alone
	}
	return "It has little in common with " + like.Title + ", but is among the nearest."
}

var styleNouns = map[kg.Style]string{
	kg.Red: "red", kg.White: "white", kg.Rose: "rosé", kg.Sparkling: "sparkling wine", kg.Dessert: "dessert wine", kg.Fortified: "fortified wine",
}

// describeBoth is a phrase that is true of two wines, such as "a dry, light rosé from Provence, made with Grenache", or empty.
func describeBoth(a, b *kg.Wine, common index.Common) string {
	noun := common.Type
	if noun == "" && a.Style == b.Style {
		noun = styleNouns[a.Style]
	}
	if noun == "" {
		noun = "wine"
	}
	var grapes, more []string
	for _, grape := range common.Grapes {
		if !grape.IsBlend {
			grapes = append(grapes, grape.Name)
		}
	}
	if len(grapes) > 0 {
		more = append(more, "made with "+listInWords(grapes[:min(len(grapes), 3)]))
	}
	phrase := strings.TrimSpace(strings.Join(sharedTaste(a, b), ", ") + " " + noun)
	if common.Place != nil {
		phrase += " from " + common.Place.Name
	}
	const nearPrice = 1.25
	if a.Price != nil && b.Price != nil && max(*a.Price, *b.Price) <= nearPrice*min(*a.Price, *b.Price) {
		more = append(more, "at a similar price")
	}
	switch phrase = strings.Join(append([]string{phrase}, more...), ", "); {
	case phrase == "wine":
		return ""
	case slices.Contains([]byte("aeiouAEIOU"), phrase[0]):
		return "an " + phrase
	}
	return "a " + phrase
}

// tasteWords are what a person would say of each band of a scale, the most telling scale first.
var tasteWords = []struct {
	scale kg.Scale
	bands [3]string
}{
	{kg.Sweetness, [3]string{"dry", "off-dry", "sweet"}},
	{kg.Body, [3]string{"light", "medium-bodied", "full-bodied"}},
	{kg.Tannin, [3]string{2: "tannic"}},
	{kg.Acidity, [3]string{2: "crisp"}},
	{kg.Oak, [3]string{2: "oaky"}},
}

// sharedTaste has up to two words that are true of both wines. That a red is dry, or a dessert wine sweet, goes without saying.
func sharedTaste(a, b *kg.Wine) (words []string) {
	for _, t := range tasteWords {
		f := kg.WineSchema.Field(t.scale.Name())
		x, y := f.Number(a), f.Number(b)
		if math.IsNaN(x+y) || f.Bands.Of(x) != f.Bands.Of(y) {
			continue
		}
		word := t.bands[f.Bands.Of(x)]
		if word != "" && !slices.Contains(obvious[a.Style], word) {
			words = append(words, word)
		}
	}
	return words[:min(len(words), 2)]
}

var obvious = map[kg.Style][]string{kg.Red: {"dry", "crisp"}, kg.Dessert: {"sweet"}}

func listInWords(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

package search

import (
	"context"
	"strings"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/search/prose"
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
	opening, alone := "Also ", "It shares "+prose.List(flavours)+"."
	if m.NamesLike {
		opening, alone = "Like "+like.Title+", ", "It shares "+prose.List(flavours)+" with "+like.Title+"."
	}
	switch {
	case what != "" && flavours != nil:
		return opening + what + "; both have " + prose.List(flavours) + "."
	case what != "":
		return opening + what + "."
	case flavours != nil:
		return alone
	}
	return "It has little in common with " + like.Title + ", but is among the nearest."
}

// describeBoth is a phrase that is true of two wines, such as "a dry, light rosé from Provence, made with Grenache", or empty.
func describeBoth(a, b *kg.Wine, common index.Common) string {
	noun := common.Type
	if noun == "" && a.Style == b.Style {
		noun = prose.Style(a.Style)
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
		more = append(more, "made with "+prose.List(grapes[:min(len(grapes), 3)]))
	}
	phrase := strings.TrimSpace(strings.Join(sharedTaste(a, b), ", ") + " " + noun)
	if common.Place != nil {
		phrase += " from " + common.Place.Name
	}
	const nearPrice = 1.25
	if a.Price != nil && b.Price != nil && max(*a.Price, *b.Price) <= nearPrice*min(*a.Price, *b.Price) {
		more = append(more, "at a similar price")
	}
	if phrase = strings.Join(append([]string{phrase}, more...), ", "); phrase == "wine" {
		return ""
	}
	return prose.A(phrase)
}

// sharedTaste has up to two words that are true of both wines.
func sharedTaste(a, b *kg.Wine) (words []string) {
	for _, scale := range kg.Scales {
		f := kg.WineSchema.Field(scale.Name())
		if word := prose.Taste(a.Style, scale, f.Number(a)); word != "" && word == prose.Taste(a.Style, scale, f.Number(b)) {
			words = append(words, word)
		}
	}
	return words[:min(len(words), 2)]
}

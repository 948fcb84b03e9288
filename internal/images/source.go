package images

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
	"github.com/winegraph/winegraph/ml/prompt"
)

// subject is what prompts are written from.
type subject struct {
	prompt.Source
	wine kg.ID
	// reviews is nil for a note.
	reviews *index.Selection
}

// Most descriptors cannot be pictured, so far more are offered than a prompt takes.
const candidates = 200

// descriptorsOf lists the distinctive descriptors or, if the reviews or wines are all that there are, the commonest.
func descriptorsOf(sel *index.Selection, minSupport *int) []index.Distinction {
	found := sel.Typical(minSupport)
	found = found[:min(len(found), candidates)]
	if len(found) == 0 {
		for _, facet := range commonest(sel, kg.PerDescriptor, candidates) {
			found = append(found, index.Distinction{Descriptor: facet.Term, Support: facet.Count})
		}
	}
	return found
}

func commonest(sel *index.Selection, by kg.Dimension, size int) []index.Facet {
	facets, _ := sel.Facets(kg.Grouping{By: by}, size) // only a grouping's options can be at fault
	return facets
}

func wineSubject(ctx context.Context, view *mirror.View, id kg.ID) (subject, error) {
	if id = view.Current(id); view.KindOf(id) != kg.KindWine {
		return subject{}, kg.Errorf(kg.NotFound, "there is no wine with the ID %.80q", id)
	}
	linked := view.Linked(id, kg.KindReview)
	wine, err := view.Loaders.Wines.Load(ctx, id)
	if err != nil || wine == nil {
		return subject{}, cmp.Or(err, kg.Errorf(kg.NotFound, "the wine %s has been deleted", id))
	}
	reviews, err := view.Loaders.Reviews.LoadAll(ctx, linked.IDs())
	if err != nil {
		return subject{}, err
	}
	find := view.Lookup(ctx)
	source := prompt.Source{Title: wine.Title, Style: wine.Style, Place: find.Name(wine.RegionID)}
	for _, variety := range wine.VarietyIDs {
		source.Varieties = append(source.Varieties, find.Name(variety))
	}
	slices.Sort(source.Varieties)
	for _, found := range descriptorsOf(linked, new(1)) {
		source.Descriptors = append(source.Descriptors, found.Descriptor.Name)
	}
	// Shops' descriptions add what no critic has said.
	for _, descriptor := range view.Mentioned(id) {
		if len(source.Descriptors) < candidates && !slices.Contains(source.Descriptors, descriptor.Name) {
			source.Descriptors = append(source.Descriptors, descriptor.Name)
		}
	}
	for _, review := range reviews {
		for _, lacked := range review.LackIDs {
			source.Negated = append(source.Negated, find.Name(lacked))
		}
	}
	return subject{Source: source, wine: id, reviews: linked}, nil
}

// setSubject pictures the wines of the set's commonest style, since one glass cannot hold two.
func setSubject(view *mirror.View, wines *index.Selection, filter *kg.WineFilter) (subject, error) {
	set := subject{reviews: wines.Reviews()}
	if styles := commonest(wines, kg.PerStyle, 1); len(styles) > 0 {
		set.Style = kg.Style(styles[0].Name)
		var err error
		if wines, err = wines.FilterWines(new(styles[0].Filter())); err != nil {
			return subject{}, err
		}
	}
	set.Place = cmp.Or(narrowestOfMost(view, wines, kg.PerRegion), narrowestOfMost(view, wines, kg.PerCountry))
	variety := narrowestOfMost(view, wines, kg.PerVariety)
	if variety != "" {
		set.Varieties = []string{variety}
	}
	set.Title = cmp.Or(namesIn(view, filter), set.Place, variety, "A tasting")

	reviews := wines.Reviews()
	described := reviews
	if reviews.Count() == 0 {
		described = wines
	}
	for _, found := range descriptorsOf(described, nil) {
		// A few rosés are distinctive of Champagne, but do not make it pink.
		if found.Descriptor.Sense == wheel.Vision && 2*found.Support <= described.Count() {
			continue
		}
		denials, err := reviews.FilterReviews(&kg.ReviewFilter{Lacks: []string{string(found.Descriptor.ID)}})
		if err != nil {
			return subject{}, err
		}
		// Among many reviews, a few will deny anything.
		if 4*denials.Count() >= found.Support {
			set.Negated = append(set.Negated, found.Descriptor.Name)
		}
		set.Descriptors = append(set.Descriptors, found.Descriptor.Name)
	}
	return set, nil
}

// narrowestOfMost names the narrowest term that four in five of the wines have, if any does.
func narrowestOfMost(view *mirror.View, wines *index.Selection, by kg.Dimension) (name string) {
	deepest := 0
	for _, facet := range commonest(wines, by, 10) {
		if depth := len(kg.TermLookup(view.Term).Path(facet.Term.ID)); 5*facet.Count >= 4*wines.Count() && depth > deepest {
			name, deepest = facet.Name, depth
		}
	}
	return name
}

// namesIn gives a set the narrowest names that its filter asks for, as the graph spells them.
func namesIn(view *mirror.View, filter *kg.WineFilter) string {
	if filter == nil {
		return ""
	}
	for _, asked := range []struct {
		kind  kg.Kind
		names []string
	}{{kg.KindWinery, filter.Winery}, {kg.KindVariety, filter.Variety}, {kg.KindRegion, filter.Region}, {kg.KindRegion, filter.Country}} {
		var spelled []string
		for _, name := range asked.names[:min(3, len(asked.names))] {
			if terms := view.Resolve(asked.kind, name); len(terms) > 0 {
				spelled = append(spelled, terms[0].Name)
			}
		}
		if len(spelled) > 0 {
			return strings.Join(spelled, ", ")
		}
	}
	return ""
}

func noteSubject(vocabulary *wheel.Wheel, note, title string) subject {
	source := prompt.Source{Title: "A tasting note", Note: note, Style: facts.BuiltIn().Complete(&kg.Record{WineFacts: kg.WineFacts{Title: title}}).Style}
	for _, mention := range vocabulary.Match(note) {
		name := vocabulary.Descriptors[mention.Descriptor].Name
		if mention.Negated {
			source.Negated = append(source.Negated, name)
		} else {
			source.Descriptors = append(source.Descriptors, name)
		}
	}
	return subject{Source: source}
}

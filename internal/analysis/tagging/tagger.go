// Package tagging reads notes with the graph's wheel and the analysers, and keeps what the graph
// holds of that in step with them.
package tagging

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/ml/nlp/palate"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Tagger is one wheel with the analysers. It is safe for concurrent use.
type Tagger struct {
	Wheel     *wheel.Wheel
	Analysers *Analysers
	// terms are the wheel's nodes: its descriptors first, in the wheel's order.
	terms  []*kg.Term
	palate *palate.Reader
}

// NewTagger needs no graph.
func NewTagger(w *wheel.Wheel, analysers *Analysers) *Tagger {
	return &Tagger{Wheel: w, Analysers: analysers, terms: termsOf(w), palate: palate.New(w)}
}

// Descriptor is the node of a descriptor that the wheel matched.
func (t *Tagger) Descriptor(number int) *kg.Term { return t.terms[number] }

// Terms are the wheel's nodes. The list is shared.
func (t *Tagger) Terms() []*kg.Term { return t.terms }

// Tag reads one record.
func (t *Tagger) Tag(record *kg.Record) identity.Tags {
	tags := identity.Tags{Reading: t.Analysers.Read(record)}
	mentions, foods := t.Wheel.MatchWithFoods(record.Text)
	tags.MentionIDs = make([]kg.ID, 0, len(mentions))
	for _, mention := range mentions {
		if id := t.terms[mention.Descriptor].ID; mention.Negated {
			tags.LackIDs = append(tags.LackIDs, id)
		} else {
			tags.MentionIDs = append(tags.MentionIDs, id)
		}
	}
	var stated []int
	for _, name := range record.Descriptors {
		numbers, exact := t.Wheel.Stated(name)
		stated = append(stated, numbers...)
		for _, number := range numbers {
			tags.StatedIDs = append(tags.StatedIDs, t.terms[number].ID)
		}
		if exact {
			continue
		}
		// The source's own name stays, for filters to find.
		term := identity.NewTerm(kg.KindDescriptor, strings.ToLower(name))
		tags.StatedIDs, tags.Terms = append(tags.StatedIDs, term.ID), append(tags.Terms, term)
	}
	for _, name := range foods {
		term := identity.NewTerm(kg.KindFood, name)
		tags.FoodIDs, tags.Terms = append(tags.FoodIDs, term.ID), append(tags.Terms, term)
	}
	tags.Impression = t.palate.Read(record.Text, mentions, stated).String()
	tags.MentionIDs = kg.Distinct(append(tags.MentionIDs, tags.StatedIDs...))
	tags.LackIDs, tags.StatedIDs, tags.FoodIDs = kg.Distinct(tags.LackIDs), kg.Distinct(tags.StatedIDs), kg.Distinct(tags.FoodIDs)
	return tags
}

// Describe reads a text that is no review: the descriptors that it speaks of, sorted, and what it says of taste.
func (t *Tagger) Describe(text string) (ids []kg.ID, impression string) {
	mentions := t.Wheel.Match(text)
	for _, mention := range mentions {
		if !mention.Negated {
			ids = append(ids, t.terms[mention.Descriptor].ID)
		}
	}
	return kg.Distinct(ids), t.palate.Read(text, mentions, nil).String()
}

func termsOf(w *wheel.Wheel) []*kg.Term {
	var descriptors, subcategories, categories []*kg.Term
	for _, category := range w.Categories {
		categories = append(categories, identity.NewTerm(kg.KindCategory, category.Name))
	}
	for _, subcategory := range w.Subcategories {
		term, parent := identity.NewTerm(kg.KindSubcategory, subcategory.Name), categories[subcategory.Category]
		// Two categories may each have a subcategory of one name.
		term.ID, term.ParentIDs = kg.MintID(kg.KindSubcategory, term.Key, parent.Key), []kg.ID{parent.ID}
		subcategories = append(subcategories, term)
	}
	for _, descriptor := range w.Descriptors {
		term := identity.NewTerm(kg.KindDescriptor, descriptor.Name)
		term.Sense, term.Gloss, term.Aliases = descriptor.Sense, descriptor.Gloss, descriptor.Terms
		descriptors = append(descriptors, term)
	}
	for i, descriptor := range w.Descriptors {
		var groups, wider []kg.ID
		for _, number := range descriptor.Subcategories {
			groups = append(groups, subcategories[number].ID)
		}
		for _, number := range descriptor.KindOf {
			wider = append(wider, descriptors[number].ID)
		}
		descriptors[i].ParentIDs = append(kg.Distinct(groups), kg.Distinct(wider)...)
	}
	return slices.Concat(descriptors, subcategories, categories)
}

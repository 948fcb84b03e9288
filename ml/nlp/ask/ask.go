// Package ask reads a question in plain English, by rule: what it is after, which wines it allows,
// and how to rank them. What it cannot place it reports, so that no constraint is dropped unseen.
// Its words are in plain lists, which docs/ask.md describes.
package ask

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/money"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Limits on one question.
const (
	MaxQuestionBytes = 2000
	MaxQuestionWords = 100
)

// Question is what a user asked.
type Question struct {
	Text string
	// Graph has the names that it may use, and Among the wines that may answer it.
	Graph *index.Snapshot
	Among *index.Selection
	// Gazetteer and Rates are the graph's own.
	Gazetteer *gazetteer.Gazetteer
	Rates     money.Rates
	// Previous, if set, is the filter that the question refines. It is not changed.
	Previous *kg.WineFilter
	// ByMeaning is set if words that no rule knows can still rank wines.
	ByMeaning bool
	// Year is the present one.
	Year int
}

// Plan is how to answer a question.
type Plan struct {
	Topic Topic
	// Subjects are what to explain, or to find the like of.
	Subjects []Subject
	// Asked, if set, is the quality that a question on a scale or a difference is about.
	Asked *Quality
	// Dimension is what a question on a ranking would have ranked.
	Dimension kg.Dimension
	// Options say how wines may differ from the subjects, and still be like them.
	Options index.Options

	// Filter holds every constraint, those carried over from the previous filter too.
	Filter kg.WineFilter
	// Order is nil unless the question asks for one, as "cheapest" does.
	Order *kg.WineOrder
	// Prefer are wishes, the strongest first. Wines that meet them rank higher.
	Prefer []kg.WineFilter
	// Name has the words of a name that was asked for.
	Name []string
	// OrdinaryPrice is 0 if the asker has set a limit, and else the price from which a wine is dear.
	OrdinaryPrice float64
	// Words are ignored words that may still help to rank, above all if IsTerse: the question is no sentence.
	Words   []string
	IsTerse bool
	// Unknown is a phrase that looks like a name, and that no wine has.
	Unknown string

	// Understood and Ignored account for the question, in words for its asker.
	Understood, Ignored []string
	// Demands are those that rest on a label or a tag, and Unmet all that no wine is known to meet.
	Demands, Unmet []string
	// Obstacle, if no wine matches, is a constraint without which some would.
	Obstacle string
	// Descriptors and Foods are those that the wines should have, for choosing what to quote. Scales are
	// those that it sets a bound on, and TasteWords its words for that.
	Descriptors, Foods, TasteWords []string
	Scales                         []kg.Scale
}

// IsWithoutWines is true of a question that is declined, or that no wine is an example for.
func (p *Plan) IsWithoutWines() bool {
	return p.Topic.Intent() == None || p.Topic.Intent() == Explain && (len(p.Subjects) == 0 || p.Subjects[0].Wines == nil)
}

// Parser reads questions. It is safe for concurrent use.
type Parser struct {
	wheel *wheel.Wheel
	lexicon
	cues numberCues
}

// NewParser makes a parser that also knows the terms of a wheel, which need not be the graph's.
func NewParser(w *wheel.Wheel) *Parser {
	return &Parser{wheel: w, lexicon: newLexicon(), cues: newNumberCues()}
}

// Parse plans the answer to a question. Only one that is over the limits is an error.
func (p *Parser) Parse(q Question) (Plan, error) {
	s, err := p.newScanner(q)
	if err != nil {
		return Plan{}, err
	}
	pieces := s.scanAll(false)
	plan := Plan{Understood: []string{}, Ignored: []string{}, Unmet: []string{}}
	found := s.findTopic(pieces)
	if plan.Topic, plan.Subjects = found.topic, found.subjects; plan.Topic.Intent() == None {
		return plan, nil
	}
	plan.Asked, plan.Dimension = found.asked, found.dimension
	previous := conditionsOf(q.Previous)
	if plan.Topic.Intent() == Explain {
		previous = slices.DeleteFunc(previous, func(c condition) bool { return c.demand() == "" && c.facet != facetPrice })
	}
	r := read(s, found.rest)
	r.conditions = append(r.conditions, found.conditions...)
	if plan.Topic == Likeness {
		plan.Options = r.liken(s, plan.Subjects, found.wantsChange)
	}
	refine(s, previous, r).fill(&plan)
	plan.IsTerse = count(pieces, func(p piece) bool { return p.role == roleFiller || p.role == roleEveryday }) <= 2
	if first := slices.IndexFunc(pieces, func(p piece) bool { return p.role == roleUnknown }); plan.IsTerse && first >= 0 {
		run := pieces[first:s.newMatcher(pieces).runOf(first, func(p piece) bool { return p.role == roleUnknown })]
		if phrase := s.typed(run[0].from, run[len(run)-1].to); slices.ContainsFunc(run, s.isUnknownName) && slices.Contains(plan.Ignored, phrase) && s.titled(phrase) == 0 {
			plan.Unknown = phrase
		}
	}
	return plan, nil
}

func (f *refiner) fill(plan *Plan) {
	const mostWords = 8
	plan.Filter, plan.Order, plan.Name, plan.Ignored = filterOf(f.kept), f.order, f.name, f.ignored
	plan.Words, plan.OrdinaryPrice = f.words[:min(len(f.words), mostWords)], f.ordinaryPrice()
	if plan.Topic == Likeness {
		for _, example := range filtered(plan.Subjects, func(s Subject) bool { return !s.IsUnknown }) {
			plan.Understood = append(plan.Understood, "like "+example.Label)
		}
	}
	for _, c := range f.kept {
		plan.Understood = append(plan.Understood, c.explain())
		if scale := kg.Scale(c.facet.field()); c.facet.isScale() && !slices.Contains(plan.Scales, scale) {
			plan.Scales, plan.TasteWords = append(plan.Scales, scale), append(plan.TasteWords, c.typed)
		}
		if plan.want(c); c.firstTag("") != "" && !c.negated || c.facet == facetAlcohol {
			plan.Demands = append(plan.Demands, c.String())
		}
	}
	for _, wish := range f.wishes {
		plan.Prefer = append(plan.Prefer, wish.filter())
		plan.want(wish)
	}
	plan.Understood = slices.Concat(plan.Understood, f.notes, f.mended)
	if f.order != nil {
		plan.Understood = append(plan.Understood, describeOrder(*f.order))
	}
	if plan.Topic.Intent() != Explain && !f.hasWines(f.kept...) {
		plan.Unmet, plan.Obstacle = append(plan.Unmet, f.unmet()...), f.obstacle()
	}
	inCurrency := func(text string) string {
		return strings.ReplaceAll(text, "¤", kg.CurrencySign(f.question.Rates.Code))
	}
	plan.Understood, plan.Obstacle = append([]string{}, mapped(plan.Understood, inCurrency)...), inCurrency(plan.Obstacle)
}

// want notes what a condition would have a review say.
func (p *Plan) want(c condition) {
	switch {
	case c.negated:
	case len(c.branches) > 0:
		for _, part := range slices.Concat(c.branches...) {
			p.want(part)
		}
	case c.facet == facetDescriptor:
		p.Descriptors = append(p.Descriptors, c.names...)
	case c.facet == facetFood:
		p.Foods = append(p.Foods, c.names...)
	}
}

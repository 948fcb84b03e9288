package ask

import (
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// examples takes from a question the wines to find the like of, and leaves what else it asks.
func (m *matcher) examples() finding {
	found, rest := finding{topic: Likeness}, slices.Clone(m.pieces)
	from, to := m.example[0], m.example[1]
	// The "tired of" that brought the example in negates nothing else.
	for i := m.pieceOf[m.start]; i < from; i++ {
		if rest[i].role != roleCondition && rest[i].role != roleShift {
			rest[i] = rest[i].as(roleFiller)
		}
	}
	for to > from {
		// There is no Barolo from Spain, so Spain is where to look.
		if cut := slices.IndexFunc(rest[from:to], func(p piece) bool { return m.is(p.from, "from") }); cut > 0 && m.subjectOf(m.pieces[from:to]).AnyYear.Count() == 0 {
			to = from + cut
		}
		found.subjects = append(found.subjects, m.subjectOf(m.pieces[from:to]))
		for i := from; i < to; i++ {
			rest[i] = rest[i].as(roleStop)
		}
		if to == len(rest) || rest[to].role != roleAnd && rest[to].role != roleOr {
			break
		}
		from, to = to+1, m.runOf(to+1, piece.isSubject)
	}
	for i, p := range rest {
		switch c := p.condition; {
		case m.is(p.from, "new", "different", "branch", "branching", "change", "explore", "expand", "tired", "sick", "bored") && p.role != roleCondition:
			found.wantsChange, rest[i] = true, p.as(roleFiller)
		case p.isSubject() && m.is(p.to, "budget", "price", "prices", "money"):
			rest[i], rest[i+1] = m.budgetOf(p), rest[i+1].as(roleFiller)
		case c.vague && c.facet == facetPrice && (floorOf(c.bounds) == nil || ceilingOf(c.bounds) == nil && !m.is(p.from, "splurge")),
			m.is(p.from, "dupe", "dupes", "knockoff", "poor", "afford"):
			rest[i] = piece{role: roleShift, from: p.from, to: p.to, condition: condition{facet: facetPrice}}
			for back := i - 1; back >= 0 && (rest[back].role.negates() || rest[back].role == roleToo || rest[back].role.isFiller()); back-- {
				rest[back] = rest[back].as(roleFiller)
			}
		case p.role == roleEveryday, p.role == roleUnknown && m.isOrdinary(m.items[p.from].text) && i < to, m.is(p.from, "similar", "alternative", "alternatives"):
			rest[i] = p.as(roleFiller)
		}
	}
	found.rest = rest
	return found
}

// budgetOf reads "a Prosecco budget".
func (m *matcher) budgetOf(p piece) piece {
	median := m.wines(m.graph.AllWines(), p.condition).Quantile(kg.ByPrice, 0.5)
	if median == nil {
		return p.as(roleAside)
	}
	p.condition, p.opposite = condition{facet: facetPrice, bounds: kg.Range{Lte: new(math.Round(*median))}}, nil
	return p
}

// liken keeps to the style of the examples, and leaves them out. Comparatives are measured from them.
func (r *reading) liken(s *scanner, examples []Subject, wantsChange bool) (options index.Options) {
	var styles []string
	for i := range examples {
		example := &examples[i]
		if example.Wines.Count() == 0 {
			example.Wines = example.AnyYear
		}
		// What an unknown name is said to be is all that there is to go by.
		if example.IsUnknown = example.IsUnknown && example.Name == nil || example.Wines.Count() == 0; example.IsUnknown {
			if example.Wines.Count() > 0 {
				r.conditions = append(r.conditions, conditionsIn(example.pieces)...)
			}
			continue
		}
		if commonest, _ := example.Wines.Facets(kg.Grouping{By: kg.PerStyle}, 1); len(commonest) > 0 {
			style := commonest[0].Filter()
			example.Wines, _ = example.Wines.FilterWines(&style) // It is within the limits.
			styles = append(styles, string(style.Style[0]))
		}
		if r.conditions = append(r.conditions, example.exclusion()); r.example == nil {
			r.example = example.Wines
		}
		options.OtherGrapes = options.OtherGrapes || wantsChange && example.Grape != nil
	}
	// A grape's like is one that tastes the same, wherever it grows.
	if every(examples, func(e Subject) bool { return e.Name == nil && e.Place == nil }) {
		weights := s.graph.Weights()
		weights[kg.PartPlace], weights[kg.PartPrice] = weights[kg.PartPlace]/10, weights[kg.PartPrice]/4
		options.Weights, r.wishes = &weights, append(r.wishes, named(facetVariety, "Red Blend", "White Blend").negation())
	}
	r.wishes = append(r.wishes, notPoor())
	options.OtherPlaces = wantsChange && !options.OtherGrapes
	if styles != nil {
		r.occasions = append(r.occasions, piece{usual: []condition{named(facetStyle, kg.Distinct(styles)...)}})
	}
	return options
}

// exclusion rules out a name's wineries, or else the place and the grape together.
func (s Subject) exclusion() condition {
	if wineries := s.Wines.Wineries(); s.Name != nil && len(wineries) > 0 {
		return named(facetWinery, kg.Distinct(mapped(wineries, nameOf))...).negation()
	}
	kinds := filtered(s.pieces, func(p piece) bool { return p.condition.identifies() && p.condition.facet != facetStyle })
	if len(kinds) == 1 {
		return kinds[0].negation().condition
	}
	return allOf(conditionsIn(kinds)...).negation()
}

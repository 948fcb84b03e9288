package ask

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// meanings yields the phrases of each line of a list, with what its clauses say.
func (l lexicon) meanings(file string) iter.Seq2[[]string, piece] {
	return func(yield func([]string, piece) bool) {
		number := 0
		for _, line := range linesOf(file) {
			number++
			phrases, clauses, _ := strings.Cut(line, " = ")
			p := piece{role: roleOccasion, line: number}
			for clause := range strings.SplitSeq(clauses, "; ") {
				l.addClause(&p, clause)
			}
			if !yield(text.Phrases(phrases), p) {
				return
			}
		}
	}
}

func (l lexicon) addClause(p *piece, clause string) {
	switch verb, rest, _ := strings.Cut(clause, " "); verb {
	case "prefer":
		p.wishes = append(p.wishes, l.conditionOf(rest))
	case "usually":
		p.usual = append(p.usual, l.conditionOf(rest))
	case "about":
		p.role, p.condition = roleCondition, l.conditionOf(rest)
		p.condition.vague = true
	case "negated":
		if rest == "same" {
			p.opposite = new(*p)
			return
		}
		if p.opposite == nil {
			p.opposite = &piece{}
		}
		l.addClause(p.opposite, rest)
	case "any":
		p.role, p.condition.facet = roleAny, numberNamed(rest)
	case "more", "less":
		p.role, p.condition.facet, p.rises = roleShift, numberNamed(rest), verb == "more"
	case "order":
		field, direction, hasField := strings.Cut(rest, " ")
		if !hasField {
			field, direction = "", field
		}
		if p.order = (kg.WineOrder{Field: kg.OrderField(strings.ToUpper(field)), Direction: kg.Descending}); direction == "ascending" {
			p.order.Direction = kg.Ascending
		}
		if p.role == roleOccasion {
			p.role = roleOrder
		}
	default:
		p.role, p.condition = roleCondition, l.conditionOf(clause)
	}
}

// conditionOf reads terms that "+" joins, and "or" parts.
func (l lexicon) conditionOf(source string) condition {
	var branches [][]condition
	for branch := range strings.SplitSeq(source, " or ") {
		branches = append(branches, mapped(strings.Split(branch, " + "), l.termOf))
	}
	if len(branches) == 1 {
		return allOf(branches[0]...)
	}
	return either(branches...)
}

func (l lexicon) termOf(source string) condition {
	verb, rest, _ := strings.Cut(source, " ")
	names := strings.Split(rest, "|")
	if of, lists := map[string]facet{"grape": facetVariety, "from": facetPlace, "note": facetDescriptor, "named": facetNamed}[verb]; lists {
		return named(of, names...)
	}
	switch {
	case verb == "not":
		return l.termOf(rest).negation()
	case verb == "tagged":
		return tagged(names)
	case verb == "stated":
		return either([]condition{tagged(names)}, []condition{named(facetNamed, names...)})
	case verb == "size":
		return offered(kg.OfferFilter{BottleML: &kg.Range{Eq: numberOf(rest)}})
	case source == "in stock":
		return offered(kg.OfferFilter{InStock: new(true)})
	case source == "undated":
		return condition{facet: facetNonVintage}
	case source == strings.ToUpper(source):
		return named(facetStyle, strings.Split(source, "|")...)
	case l.keywords[source].role == roleCondition:
		return l.keywords[source].condition
	}
	c := condition{facet: numberNamed(verb)}
	if low, high, isRange := strings.Cut(rest, ".."); isRange {
		c.bounds = kg.Range{Gte: numberOf(low), Lte: numberOf(high)}
	} else {
		sign, value, _ := strings.Cut(rest, " ")
		*map[string]**float64{"<": &c.bounds.Lt, "<=": &c.bounds.Lte, ">=": &c.bounds.Gte}[sign] = numberOf(value)
	}
	return c
}

// tagged takes each tag with hyphens and with spaces.
func tagged(tags []string) condition {
	c := named(facetOffer)
	for _, tag := range tags {
		c = c.withName(tag).withName(strings.ReplaceAll(tag, " ", "-")).withName(strings.ReplaceAll(tag, "-", " "))
	}
	return offered(kg.OfferFilter{Tags: c.names})
}

func numberNamed(name string) facet {
	of := facet(slices.Index(facetNames[:], name))
	if !of.isNumeric() {
		panic(fmt.Sprintf("the lists of ask name no number in %q", name))
	}
	return of
}

func numberOf(source string) *float64 {
	value, err := strconv.ParseFloat(source, 64)
	if err != nil {
		panic(err)
	}
	return &value
}

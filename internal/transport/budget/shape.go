// Package budget measures GraphQL documents before they run, and refuses those that ask too much.
package budget

import (
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/winegraph/winegraph/kg"
)

// Limits on the shape of one document. All but the last count fragments as if written out.
const (
	MaxDepth      = 20
	MaxAliases    = 200
	MaxSelections = 5000
	MaxFragments  = 200
	MaxTokens     = 15_000
)

// CheckShape runs before validation, whose time grows faster than the document. It leaves faults
// of syntax, and unknown or circular fragments, for validation to word.
func CheckShape(query string) error {
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: query}, MaxTokens)
	switch {
	case err != nil && strings.Contains(err.Error(), "exceeded token limit"):
		return exceeded(MaxTokens, "tokens; send long values as variables")
	case err != nil && strings.Contains(err.Error(), "exceeded maximum nesting"):
		return exceeded(MaxDepth, "levels of depth")
	case err != nil:
		return nil //nolint:nilerr // The executor parses it again, and says where the fault is.
	case len(document.Fragments) > MaxFragments:
		return exceeded(MaxFragments, "fragments")
	}
	m := measurer{fragments: document.Fragments, measured: map[string]shape{}}
	var all shape
	for _, operation := range document.Operations {
		all.add(m.measure(operation.SelectionSet))
	}
	for _, fragment := range document.Fragments {
		if _, used := m.measured[fragment.Name]; !used {
			all.add(m.fragment(fragment.Name))
		}
	}
	switch {
	case all.depth > MaxDepth:
		return exceeded(MaxDepth, "levels of depth")
	case all.aliases > MaxAliases:
		return exceeded(MaxAliases, "aliases")
	case all.selections > MaxSelections:
		return exceeded(MaxSelections, "selections, with its fragments written out")
	}
	return nil
}

func exceeded(limit int, what string) error {
	return kg.Errorf(kg.LimitExceeded, "this query is over the limit of %d %s", limit, what)
}

type shape struct{ depth, aliases, selections int }

// add stops counting past the limits, since fragments can double a count at each step.
func (s *shape) add(more shape) {
	s.depth = max(s.depth, more.depth)
	s.aliases = min(s.aliases+more.aliases, MaxAliases+1)
	s.selections = min(s.selections+more.selections, MaxSelections+1)
}

// measurer walks each fragment once.
type measurer struct {
	fragments ast.FragmentDefinitionList
	measured  map[string]shape
}

func (m measurer) measure(selections ast.SelectionSet) (all shape) {
	for _, selection := range selections {
		var one shape
		switch selection := selection.(type) {
		case *ast.Field:
			one = m.measure(selection.SelectionSet)
			if one.depth++; selection.Alias != selection.Name {
				one.aliases++
			}
		case *ast.InlineFragment:
			one = m.measure(selection.SelectionSet)
		case *ast.FragmentSpread:
			one = m.fragment(selection.Name)
		}
		one.selections++
		all.add(one)
	}
	return all
}

func (m measurer) fragment(name string) shape {
	if known, ok := m.measured[name]; ok {
		return known
	}
	m.measured[name] = shape{} // ends a circle
	if definition := m.fragments.ForName(name); definition != nil {
		m.measured[name] = m.measure(definition.SelectionSet)
	}
	return m.measured[name]
}

// Package budget measures GraphQL documents before they run, and refuses those that ask too much.
package budget

import (
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/lexer"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/winegraph/winegraph/kg"
)

// Limits on the text of one document.
const (
	MaxTokens     = 15_000
	MaxNameLength = 200
	MaxLetters    = 100_000
	MaxFragments  = 200
)

// Limits on one document with its fragments written out.
const (
	MaxDepth      = 20
	MaxAliases    = 200
	MaxSelections = 5000
	// MaxValues is of arguments. Validation reads a fragment's again wherever it is spread.
	MaxValues = 50_000
	// MaxRepeats is of one field in one place. Validation compares each pair of them.
	MaxRepeats = 200
)

// CheckShape runs before validation, whose time grows faster than the document. It leaves faults
// of syntax, and unknown fragments, for the executor to word.
func CheckShape(query string) error {
	source := &ast.Source{Input: query}
	if err := checkTokens(source); err != nil {
		return err
	}
	document, err := parser.ParseQuery(source)
	if err != nil {
		return nil //nolint:nilerr // The executor parses it again, and says where the fault is.
	}
	if len(document.Fragments) > MaxFragments {
		return exceeded(MaxFragments, "fragments")
	}
	m := measurer{fragments: document.Fragments, measured: map[*ast.FragmentDefinition]*shape{}}
	var (
		all   shape
		roots []ast.SelectionSet
	)
	for _, operation := range document.Operations {
		all.add(m.measure(operation.SelectionSet))
		roots = append(roots, operation.SelectionSet)
	}
	for _, fragment := range document.Fragments {
		if _, used := m.measured[fragment]; !used {
			all.add(m.fragment(fragment))
			roots = append(roots, fragment.SelectionSet)
		} else {
			all.add(shape{values: m.fragment(fragment).values})
		}
	}
	switch {
	case m.circular != nil:
		return kg.Errorf(kg.Invalid, "the fragment %s is spread within itself", m.circular.Name)
	case all.depth > MaxDepth:
		return exceeded(MaxDepth, "levels of depth")
	case all.aliases > MaxAliases:
		return exceeded(MaxAliases, "aliases")
	case all.selections > MaxSelections:
		return exceeded(MaxSelections, "selections, with its fragments written out")
	case all.values > MaxValues:
		return exceeded(MaxValues, "values in arguments, with its fragments written out")
	}
	return checkRepeats(roots, document.Fragments)
}

func checkTokens(source *ast.Source) error {
	tokens, open, letters := lexer.New(source), 0, 0
	for range MaxTokens + 1 {
		token, _ := tokens.ReadToken()
		switch token.Kind {
		case lexer.EOF, lexer.Invalid:
			return nil
		case lexer.BraceL:
			// Inline fragments and input objects open braces too, but never this many.
			if open++; open > 10*MaxDepth {
				return exceeded(MaxDepth, "levels of depth")
			}
		case lexer.BraceR:
			open--
		case lexer.Name:
			// An unknown name is compared with every known one, for a suggestion.
			if len(token.Value) > MaxNameLength {
				return exceeded(MaxNameLength, "letters in a name")
			}
			if letters += len(token.Value); letters > MaxLetters {
				return exceeded(MaxLetters, "letters in all its names")
			}
		}
	}
	return exceeded(MaxTokens, "tokens; send long values as variables")
}

func exceeded(limit int, what string) error {
	return kg.Errorf(kg.LimitExceeded, "this query is over the limit of %d %s", limit, what)
}

type shape struct{ depth, aliases, selections, values int }

// add stops counting past the limits, since fragments can double a count at each step.
func (s *shape) add(more shape) {
	s.depth = max(s.depth, more.depth)
	s.aliases = min(s.aliases+more.aliases, MaxAliases+1)
	s.selections = min(s.selections+more.selections, MaxSelections+1)
	s.values = min(s.values+more.values, MaxValues+1)
}

// measurer walks each fragment once.
type measurer struct {
	fragments ast.FragmentDefinitionList
	// measured has nil for a fragment that is being walked.
	measured map[*ast.FragmentDefinition]*shape
	circular *ast.FragmentDefinition
}

func (m *measurer) measure(selections ast.SelectionSet) (all shape) {
	for _, selection := range selections {
		var one shape
		switch selection := selection.(type) {
		case *ast.Field:
			one = m.measure(selection.SelectionSet)
			if one.depth++; selection.Alias != selection.Name {
				one.aliases++
			}
			one.values += valuesIn(selection.Arguments) + valuesOf(selection.Directives)
		case *ast.InlineFragment:
			one = m.measure(selection.SelectionSet)
			one.values += valuesOf(selection.Directives)
		case *ast.FragmentSpread:
			one = m.fragment(m.fragments.ForName(selection.Name))
			one.values += valuesOf(selection.Directives)
		}
		one.selections++
		all.add(one)
	}
	return all
}

func (m *measurer) fragment(definition *ast.FragmentDefinition) shape {
	known, begun := m.measured[definition]
	switch {
	case definition == nil:
		return shape{}
	case !begun:
		m.measured[definition] = nil
		known = new(m.measure(definition.SelectionSet))
		m.measured[definition] = known
	case known == nil:
		m.circular = definition
		return shape{}
	}
	return *known
}

func valuesOf(directives ast.DirectiveList) (count int) {
	for _, directive := range directives {
		count += 1 + valuesIn(directive.Arguments)
	}
	return count
}

func valuesIn(arguments ast.ArgumentList) (count int) {
	var visit func(*ast.Value)
	visit = func(value *ast.Value) {
		count++
		for _, child := range value.Children {
			visit(child.Value)
		}
	}
	for _, argument := range arguments {
		visit(argument.Value)
	}
	return count
}

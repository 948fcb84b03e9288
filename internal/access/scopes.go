package access

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Scopes lists every scope.
func Scopes() []Scope { return []Scope{Read, Write, Cypher, Train, Images, Customers, Admin} }

// ParseScopes reads the names of scopes. Any scope brings Read with it, since every answer shows
// something of the graph.
func ParseScopes(names []string) ([]Scope, error) {
	var named []Scope
	for _, name := range names {
		scope := Scope(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(Scopes(), scope) {
			return nil, kg.Errorf(kg.Invalid, "%.40q is not a scope; the scopes are %v", name, Scopes())
		}
		named = append(named, Read, scope)
	}
	return inOrder(named), nil
}

// inOrder drops repeats, and whatever is not a scope.
func inOrder(some []Scope) []Scope {
	return slices.DeleteFunc(Scopes(), func(scope Scope) bool { return !slices.Contains(some, scope) })
}

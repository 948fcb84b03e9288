// Package sdl prints the GraphQL schema for others to read.
package sdl

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
)

// Public is the schema without the directives that bind it to Go.
func Public(schema *ast.Schema) string {
	return format(schema, func(string) bool { return false })
}

// Subgraph is the schema as an Apollo Federation 2 subgraph. The members of _Entity have their id
// as their key.
func Subgraph(schema *ast.Schema) string {
	var text strings.Builder
	text.WriteString(`extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key", "@shareable"])` + "\n")
	// A router adds federation's own fields and types, all of which begin with an underscore.
	text.WriteString(format(schema, func(name string) bool { return strings.HasPrefix(name, "_") }))
	for _, entity := range schema.Types["_Entity"].Types {
		fmt.Fprintf(&text, "extend type %s @key(fields: \"id\")\n", entity)
	}
	text.WriteString("extend type PageInfo @shareable\n")
	return text.String()
}

// format leaves the schema as it is, since a server may be using it.
func format(schema *ast.Schema, omit func(name string) bool) string {
	isBinding := func(name string) bool { return strings.HasPrefix(name, "go") }
	unbound := func(directives ast.DirectiveList) ast.DirectiveList {
		return slices.DeleteFunc(slices.Clone(directives), func(d *ast.Directive) bool { return isBinding(d.Name) })
	}
	shown := *schema
	shown.Types, shown.Directives = map[string]*ast.Definition{}, maps.Clone(schema.Directives)
	maps.DeleteFunc(shown.Directives, func(name string, _ *ast.DirectiveDefinition) bool { return isBinding(name) })
	for name, original := range schema.Types {
		if omit(name) {
			continue
		}
		definition := *original
		definition.Directives, definition.Fields = unbound(original.Directives), nil
		for _, field := range original.Fields {
			if copied := *field; !omit(field.Name) {
				copied.Directives = unbound(field.Directives)
				definition.Fields = append(definition.Fields, &copied)
			}
		}
		shown.Types[name] = &definition
	}
	var text strings.Builder
	formatter.NewFormatter(&text, formatter.WithIndent("  ")).FormatSchema(&shown)
	return text.String()
}

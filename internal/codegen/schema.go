package main

import (
	"bytes"
	"os"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
)

// publishSchema writes the schema as one file, without the directives that bind it to Go.
func publishSchema(sources []*ast.Source, path string) error {
	schema, err := gqlparser.LoadSchema(sources...)
	if err != nil {
		return err
	}
	isBinding := func(d *ast.Directive) bool { return strings.HasPrefix(d.Name, "go") }
	for name := range schema.Directives {
		if isBinding(&ast.Directive{Name: name}) {
			delete(schema.Directives, name)
		}
	}
	for _, definition := range schema.Types {
		definition.Directives = slices.DeleteFunc(definition.Directives, isBinding)
		for _, field := range definition.Fields {
			field.Directives = slices.DeleteFunc(field.Directives, isBinding)
		}
	}
	text := bytes.NewBufferString("# Generated from graph/schema by `make generate`. Do not edit.\n\n")
	formatter.NewFormatter(text, formatter.WithIndent("  ")).FormatSchema(schema)
	return os.WriteFile(path, text.Bytes(), 0o644)
}

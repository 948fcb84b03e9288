package main

import (
	"os"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/winegraph/winegraph/graph/sdl"
)

// publishSchema writes the schema as one file.
func publishSchema(sources []*ast.Source, path string) error {
	schema, err := gqlparser.LoadSchema(sources...)
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte("# Generated from graph/schema by `make generate`. Do not edit.\n\n"+sdl.Public(schema)), 0o644)
}

// Command codegen generates the executor in graph/ and the published schema.graphqls from
// graph/schema. It runs from the root of the checkout.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/99designs/gqlgen/api"
	"github.com/99designs/gqlgen/codegen/config"
)

func main() {
	log.SetOutput(io.Discard) // gqlgen names every field that needs a resolver
	if err := generate(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate() error {
	cfg, err := config.LoadConfig("gqlgen.yml")
	if err != nil {
		return err
	}
	// Left at its default, this would put a file of empty root types in the working directory.
	cfg.Model = config.PackageConfig{}
	if err := eachGenerated(os.Remove); err != nil {
		return err
	}
	if err := api.Generate(cfg, api.AddPlugin(inOrder{}), api.AddPlugin(emptyIsNull{})); err != nil {
		return err
	}
	if err := rewriteGenerated(); err != nil {
		return err
	}
	return publishSchema(cfg.Sources, "schema.graphqls")
}

func eachGenerated(do func(path string) error) error {
	paths, err := filepath.Glob("graph/*.generated.go")
	for i := 0; i < len(paths) && err == nil; i++ {
		err = do(paths[i])
	}
	return err
}

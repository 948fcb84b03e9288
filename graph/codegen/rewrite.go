package main

import (
	"fmt"
	"os"
	"regexp"

	"golang.org/x/tools/imports"
)

// rewrite changes generated code in a way that gqlgen has no setting for. docs/architecture.md
// says what each saves. Each must apply somewhere, so a new gqlgen cannot drop one unseen.
type rewrite struct {
	what     string
	pattern  *regexp.Regexp
	template string
}

var rewrites = []rewrite{
	{"lists, to graph/list.go", regexp.MustCompile(`graphql\.MarshalSliceConcurrently\(`), `marshalList(`},
	{"objects, to graph/object.go", regexp.MustCompile(`graphql\.NewFieldSet\(fields\)\s+deferred := graphql\.NewDeferredGroup\(ctx\)`), `newObject(fields)`},
	{"@defer, which objects ignore", regexp.MustCompile(`&deferred,\s+|if n := len\(deferred\.Defers\); n > 0 \{[^}]*\}`), ``},
	{
		"a struct's scalar, which cannot fail and so needs no context of its own",
		regexp.MustCompile(`return graphql\.ResolveField\([^{]*\{[^}]*\},` +
			`\s+func\(ctx context\.Context\) \(any, error\) \{\s+return (obj\.\w+), nil\s+\},\s+nil,` +
			`\s+func\([^{]*\{\s+return (ec\.marshal[NO](?:String|ID|Int|Float|Boolean|Level|Task|Style)2[^(]*)\(ctx, selections, v\)\s+\},` +
			`\s+true,\s+(?:true|false),\s+\)`),
		`return $2(ctx, field.Selections, $1)`,
	},
}

// rewriteCode notes in applied which rewrites matched.
func rewriteCode(code []byte, applied map[string]bool) []byte {
	for _, r := range rewrites {
		applied[r.what] = applied[r.what] || r.pattern.Match(code)
		code = r.pattern.ReplaceAll(code, []byte(r.template))
	}
	return code
}

func rewriteGenerated() error {
	applied := map[string]bool{}
	err := eachGenerated(func(path string) error {
		code, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if code, err = imports.Process(path, rewriteCode(code, applied), nil); err != nil {
			return err
		}
		return os.WriteFile(path, code, 0o644)
	})
	for _, r := range rewrites {
		if err == nil && !applied[r.what] {
			err = fmt.Errorf("gqlgen's output has changed: cannot rewrite %s", r.what)
		}
	}
	return err
}

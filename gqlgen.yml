# Run `make generate`, not gqlgen itself: see graph/codegen.
schema:
  - graph/schema/*.graphqls

exec:
  layout: follow-schema
  dir: graph
  package: graph
  filename_template: "{name}.generated.go"

# Every type is written by hand. A field that its Go type lacks needs a resolver.
autobind:
  - github.com/winegraph/winegraph/graph/model
  - github.com/winegraph/winegraph/kg

models:
  ID:
    model: [github.com/winegraph/winegraph/kg.ID, github.com/99designs/gqlgen/graphql.String]
  Int:
    model: [github.com/99designs/gqlgen/graphql.Int, github.com/99designs/gqlgen/graphql.Int64]
  Float:
    model: github.com/winegraph/winegraph/graph/model.Float
  # Autobind would take kg's types of these names.
  __Schema: { model: github.com/99designs/gqlgen/graphql/introspection.Schema }
  __Type: { model: github.com/99designs/gqlgen/graphql/introspection.Type }
  __Field: { model: github.com/99designs/gqlgen/graphql/introspection.Field }

directives:
  goSlow: { skip_runtime: true }

omit_complexity: true
omit_root_models: true
skip_validation: true
skip_mod_tidy: true

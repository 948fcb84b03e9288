// Package resolvers answers GraphQL fields by calling the services. It holds no logic of its own.
package resolvers

import (
	"context"
	"strings"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/analysis"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/catalog/changes"
	"github.com/winegraph/winegraph/internal/catalog/curation"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/internal/search/customers"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/cypher"
)

// Services are what the resolvers call.
type Services struct {
	Mirror   *mirror.Mirror
	Catalog  *catalog.Service
	Changes  *changes.Log
	Curation *curation.Service
	Search   *search.Service
	Analysis *analysis.Service
	Registry *registry.Service
	Images   *images.Service
	Jobs     *jobs.Runner
	Cypher   *cypher.Gateway

	Customers   *customers.Service
	Recommender *customers.Recommender
}

// Resolver is the root of all resolvers.
type Resolver struct{ services Services }

// NewSchema binds the schema's fields to the services.
func NewSchema(services Services) graphql.ExecutableSchema {
	return graph.NewExecutableSchema(graph.Config{Resolvers: &Resolver{services}, Directives: graph.DirectiveRoot{Needs: needs}})
}

// needs is the directive @needs, which names its scope in capitals.
func needs(ctx context.Context, _ any, next graphql.Resolver, scope access.Scope) (any, error) {
	if err := access.Require(ctx, access.Scope(strings.ToLower(string(scope)))); err != nil {
		return nil, err
	}
	return next(ctx)
}

type (
	queryResolver    struct{ *Resolver }
	mutationResolver struct{ *Resolver }
)

func (r *Resolver) Query() graph.QueryResolver       { return queryResolver{r} }
func (r *Resolver) Mutation() graph.MutationResolver { return mutationResolver{r} }

func (queryResolver) Version(ctx context.Context) (int, error) {
	return int(viewOf(ctx).Version()), nil
}

func window(first *int, after *string, last *int, before *string) kg.Window {
	return kg.Window{First: first, After: after, Last: last, Before: before}
}

func pointers[T any](values []T) []*T {
	all := make([]*T, len(values))
	for i := range values {
		all[i] = &values[i]
	}
	return all
}

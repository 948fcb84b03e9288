// Package resolvers answers GraphQL fields by calling the services. It holds no logic of its own.
package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/models"
	"github.com/winegraph/winegraph/internal/reviews"
	"github.com/winegraph/winegraph/internal/tagging"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// Resolver is the root of all resolvers.
type Resolver struct {
	Services
}

// Services are what the resolvers call.
type Services struct {
	Store    *store.Store
	Mirror   *mirror.Mirror
	Tagging  *tagging.Service
	Registry *models.Service
	Writer   *reviews.Service
	Runner   *jobs.Runner
	// JobScopes says which scope may cancel each type of job. Any other type takes the admin scope.
	JobScopes map[string]access.Scope

	ImportServices
	NoteServices
	AskServices
	NeuralServices
	ImageServices
	AnalystServices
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

// Package resolvers answers GraphQL fields by calling the services. It holds no logic of its own.
package resolvers

import (
	"context"
	"time"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/catalog/changes"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/internal/search/asking"
	"github.com/winegraph/winegraph/internal/search/meaning"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/cypher"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
	"github.com/winegraph/winegraph/ml/nlp/sentiment"
)

// Resolver is the root of all resolvers, and holds the services that they call.
type Resolver struct {
	Store     *store.Store
	Mirror    *mirror.Mirror
	ChangeLog *changes.Log

	Writer       *catalog.Service
	Uploads      *catalog.Uploads
	ImportLoader *loaders.Loader[*kg.Import]
	// KeepsSample refuses uploads, which must not mix with the sample.
	KeepsSample bool
	// StartOwnGraph is called after a client has brought reviews.
	StartOwnGraph func() error

	Runner *jobs.Runner
	// JobScopes says which scope may cancel each type of job. Any other type takes the admin scope.
	JobScopes map[string]access.Scope

	Tagging  *tagging.Service
	Registry *registry.Service
	Meaning  *meaning.Service
	Asking   *asking.Service
	Opinions *sentiment.Analyzer
	// LoadVader builds VADER on first use, since few clients ask for it.
	LoadVader func() *sentiment.Vader

	Studio       *images.Service
	ImageLoaders images.Loaders

	CypherGateway *cypher.Gateway
	CypherTimeout time.Duration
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

package resolvers

import (
	"context"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
)

// ImportServices take uploads and undo imports.
type ImportServices struct{}

type importResolver struct{ *Resolver }

func (r *Resolver) Import() graph.ImportResolver { return importResolver{r} }

func (r queryResolver) Imports(ctx context.Context, first *int, after *string, last *int, before *string) (*model.ImportConnection, error) {
	return listDocuments[kg.Import](ctx, r.Store, kg.KindImport, nil, window(first, after, last, before))
}

func (importResolver) Reviews(
	ctx context.Context, account *kg.Import, filter *kg.ReviewFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.ReviewConnection, error) {
	return reviewsOf(ctx, account.ID, filter, orderBy, window(first, after, last, before))
}

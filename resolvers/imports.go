package resolvers

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
)

type importResolver struct{ *Resolver }

func (r *Resolver) Import() graph.ImportResolver { return importResolver{r} }

func (r queryResolver) Imports(ctx context.Context, first *int, after *string, last *int, before *string) (*model.ImportConnection, error) {
	return listDocuments[*kg.Import](ctx, r.services.Catalog, kg.KindImport, nil, window(first, after, last, before))
}

func (importResolver) Reviews(
	ctx context.Context, account *kg.Import, filter *kg.ReviewFilter, orderBy *kg.Order, first *int, after *string, last *int, before *string,
) (*model.ReviewConnection, error) {
	return reviewsOf(ctx, account.ID, filter, orderBy, window(first, after, last, before))
}

func (r mutationResolver) ImportFile(ctx context.Context, file graphql.Upload, options *model.ImportOptions) (*kg.Job, error) {
	return r.services.Catalog.SubmitImport(ctx, file.Filename, file.File, options.Reading(), options.Mode())
}

func (mutationResolver) PreviewFile(ctx context.Context, file graphql.Upload, options *model.ImportOptions) (*catalog.Preview, error) {
	return catalog.PreviewOf(ctx, file.Filename, file.File, options.Reading())
}

func (r mutationResolver) UndoImport(ctx context.Context, id kg.ID) (*kg.Job, error) {
	return r.services.Catalog.SubmitUndo(ctx, id)
}

func (r jobResolver) Import(ctx context.Context, job *kg.Job) (*kg.Import, error) {
	return r.services.Catalog.ImportOf(ctx, job)
}

package resolvers

import (
	"context"
	"encoding/json"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
)

// NewImportLoader lets the reviews of a page ask for their imports with one statement.
func NewImportLoader(from *store.Store) *loaders.Loader[*kg.Import] {
	return loaders.Uncached(func(ctx context.Context, ids []kg.ID) ([]*kg.Import, error) {
		return store.GetAll[kg.Import](ctx, from.Reader, kg.KindImport, ids)
	})
}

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

func (r mutationResolver) ImportFile(ctx context.Context, file graphql.Upload, options *model.ImportOptions) (*kg.Job, error) {
	if err := access.Require(ctx, access.Write); err != nil {
		return nil, err
	}
	if r.KeepsSample {
		return nil, kg.Errorf(kg.Conflict, "this server was started with --sample, and the sample never mixes with your reviews")
	}
	job, err := r.Uploads.Submit(ctx, file.Filename, file.File, options.Reading())
	if err != nil {
		return nil, err
	}
	return job, r.StartOwnGraph()
}

func (r mutationResolver) UndoImport(ctx context.Context, id kg.ID) (*kg.Job, error) {
	if err := access.Require(ctx, access.Write); err != nil {
		return nil, err
	}
	return r.Uploads.SubmitUndo(ctx, id)
}

func (r jobResolver) Import(ctx context.Context, job *kg.Job) (*kg.Import, error) {
	if job.Type != catalog.ImportJob || job.Result == "" {
		return nil, nil
	}
	var result kg.Import
	if err := json.Unmarshal([]byte(job.Result), &result); err != nil {
		return nil, err
	}
	return optionalDocument[kg.Import](ctx, r.Store, result.ID)
}

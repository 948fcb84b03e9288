package resolvers

import (
	"cmp"
	"context"
	"os"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/search/customers"
	"github.com/winegraph/winegraph/kg"
)

func (r wineResolver) AlsoChosen(ctx context.Context, wine *kg.Wine, filter *kg.WineFilter, first int) ([]*kg.Wine, error) {
	return r.services.Recommender.AlsoChosen(ctx, viewOf(ctx), wine.ID, filter, first)
}

func (r *Resolver) recommendFor(ctx context.Context, request customers.Request) ([]*model.Match, error) {
	found, err := r.services.Recommender.Recommend(ctx, viewOf(ctx), request)
	matches := make([]*model.Match, len(found))
	for i, recommendation := range found {
		matches[i] = &model.Match{Match: recommendation.Match, Explain: recommendation.Explain}
	}
	return matches, err
}

func (r queryResolver) InteractionImports(ctx context.Context) ([]*kg.Import, error) {
	return r.services.Customers.Imports(ctx)
}

func (r mutationResolver) RecordInteractions(ctx context.Context, input []*model.InteractionInput) (*customers.Recorded, error) {
	events, err := model.EventsOf(input)
	if err != nil {
		return nil, err
	}
	done, version, err := r.services.Customers.Record(ctx, viewOf(ctx), events)
	if err != nil {
		return nil, err
	}
	return &done, r.reachCustomers(ctx, version)
}

func (r mutationResolver) ForgetCustomer(ctx context.Context, customer string) (*customers.Forgotten, error) {
	done, version, err := r.services.Customers.Forget(ctx, customer)
	if err != nil {
		return nil, err
	}
	return &done, r.reachCustomers(ctx, version)
}

// reachCustomers has the writer wait for the recommender, and not the next reader.
func (r *Resolver) reachCustomers(ctx context.Context, version int64) error {
	return cmp.Or(r.reach(ctx, version), r.services.Recommender.Reach(ctx, version))
}

func (r mutationResolver) ImportInteractions(ctx context.Context, file graphql.Upload, options *model.ImportOptions, kind *kg.InteractionKind) (*kg.Import, error) {
	path, err := catalog.Spool(file.File)
	if err != nil {
		return nil, err
	}
	defer os.Remove(path)
	upload := customers.File{Path: path, Options: options.Reading(), Kind: *cmp.Or(kind, new(kg.InteractionKind))}
	upload.Options.Name = catalog.UploadName(file.Filename)
	content, err := upload.Read(ctx)
	if err != nil {
		return nil, err
	}
	account, err := r.services.Customers.Import(ctx, viewOf(ctx), content, customers.Run{IsDry: options.Mode().DryRun})
	return account, r.catchUp(ctx, err)
}

func (r mutationResolver) UndoInteractionImport(ctx context.Context, id kg.ID) (*customers.Undone, error) {
	undone, err := r.services.Customers.Undo(ctx, id)
	return &undone, r.catchUp(ctx, err)
}

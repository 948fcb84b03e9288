package resolvers

import (
	"cmp"
	"context"
	"maps"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/catalog/curation"
	"github.com/winegraph/winegraph/kg"
)

func (r queryResolver) Curations(ctx context.Context, node *kg.ID, first *int, after *string, last *int, before *string) (*model.CurationConnection, error) {
	return listDocuments[*kg.Curation](ctx, r.services.Catalog, kg.KindCuration, namedIn(ctx, "nodeIds", node), window(first, after, last, before))
}

// curate runs a correction as the caller's, and has the rest of the response see it.
func (r mutationResolver) curate(ctx context.Context, key *string, correct func(curation.Request) (curation.Done, error)) (*model.CurationPayload, error) {
	once, err := idempotency(ctx, key)
	if err != nil {
		return nil, err
	}
	done, err := correct(curation.Request{By: cmp.Or(access.CallerOf(ctx).Name, "anonymous"), Once: once})
	if err != nil {
		return nil, err
	}
	if err := r.reach(ctx, done.Version); err != nil {
		return nil, err
	}
	nodes, err := viewOf(ctx).Nodes(ctx, done.NodeIDs[:1])
	if err != nil {
		return nil, err
	}
	return &model.CurationPayload{Curation: done.Curation, Node: nodes[0]}, nil
}

func (r mutationResolver) Merge(ctx context.Context, keep kg.ID, others []kg.ID, key *string) (*model.CurationPayload, error) {
	return r.curate(ctx, key, func(by curation.Request) (curation.Done, error) {
		return r.services.Curation.Merge(ctx, by, keep, others)
	})
}

func (r mutationResolver) Split(ctx context.Context, id kg.ID, reviews []kg.ID, spelling, key *string) (*model.CurationPayload, error) {
	part := curation.Part{ReviewIDs: reviews, Spelling: *cmp.Or(spelling, new(""))}
	return r.curate(ctx, key, func(by curation.Request) (curation.Done, error) { return r.services.Curation.Split(ctx, by, id, part) })
}

func (r mutationResolver) MarkDifferent(ctx context.Context, ids []kg.ID, key *string) (*model.CurationPayload, error) {
	return r.curate(ctx, key, func(by curation.Request) (curation.Done, error) {
		return r.services.Curation.MarkDifferent(ctx, by, ids)
	})
}

func (r mutationResolver) UpdateWine(ctx context.Context, id kg.ID, input model.WineInput, taste kg.Taste, key *string) (*model.UpdateWinePayload, error) {
	sent := map[string]any{}
	for _, argument := range graphql.GetFieldContext(ctx).Field.ArgumentMap(graphql.GetOperationContext(ctx).Variables) {
		fields, _ := argument.(map[string]any)
		maps.Copy(sent, fields)
	}
	payload, err := r.curate(ctx, key, func(by curation.Request) (curation.Done, error) {
		return r.services.Curation.UpdateWine(ctx, by, id, input.Edit(taste, sent))
	})
	if err != nil {
		return nil, err
	}
	wine, _ := payload.Node.(*kg.Wine)
	return &model.UpdateWinePayload{Curation: payload.Curation, Wine: wine}, nil
}

func (r mutationResolver) RenameTerm(ctx context.Context, id kg.ID, name string, key *string) (*model.CurationPayload, error) {
	return r.curate(ctx, key, func(by curation.Request) (curation.Done, error) {
		return r.services.Curation.RenameTerm(ctx, by, id, name)
	})
}

func (r mutationResolver) UpdateDescriptors(ctx context.Context, review kg.ID, add, remove []string, key *string) (*model.CurationPayload, error) {
	return r.curate(ctx, key, func(by curation.Request) (curation.Done, error) {
		return r.services.Curation.UpdateDescriptors(ctx, by, review, add, remove)
	})
}

func (r mutationResolver) UndoCuration(ctx context.Context, id kg.ID, key *string) (*model.CurationPayload, error) {
	return r.curate(ctx, key, func(by curation.Request) (curation.Done, error) { return r.services.Curation.Undo(ctx, by, id) })
}

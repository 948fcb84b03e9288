package resolvers

import "context"

func (r queryResolver) HasEmbeddings(ctx context.Context) (bool, error) {
	return r.services.Search.Meaning.HasEmbeddings(ctx, viewOf(ctx))
}

package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// KindKey labels what is kept of an API key. GraphQL does not show these nodes.
const KindKey kg.Kind = "Key"

// Keys reads the documents of all API keys, oldest first.
func Keys[D any](ctx context.Context, r Reader) ([]*D, error) {
	return documents[D](ctx, r, `MATCH (n:Key) WHERE n.id STARTS WITH 'key_' WITH n ORDER BY n.createdAt, n.id`, nil)
}

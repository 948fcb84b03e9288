package resolvers

import (
	"context"
	"encoding/json"

	"github.com/99designs/gqlgen/graphql"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

const maxIdempotencyKeyBytes = 255

// idempotency scopes a mutation's optional key to its caller, and ties it to the mutation's arguments.
func idempotency(ctx context.Context, key *string) (*store.Idempotency, error) {
	if key == nil {
		return nil, nil
	}
	if *key == "" || len(*key) > maxIdempotencyKeyBytes {
		return nil, kg.InvalidField("idempotencyKey", "an idempotency key has from 1 to %d bytes", maxIdempotencyKeyBytes)
	}
	field := graphql.GetFieldContext(ctx).Field
	arguments, err := json.Marshal(field.ArgumentMap(graphql.GetOperationContext(ctx).Variables))
	return &store.Idempotency{Key: access.CallerOf(ctx).Name + "\x00" + *key, Request: field.Name + string(arguments)}, err
}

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

// writeOnce is write for a mutation with an optional idempotency key, which is the caller's own.
// The result must survive JSON.
func writeOnce[R any](ctx context.Context, r *Resolver, key *string, work func(*store.Tx) (R, error)) (result R, err error) {
	run := work
	if key != nil {
		if *key == "" || len(*key) > maxIdempotencyKeyBytes {
			return result, kg.InvalidField("idempotencyKey", "an idempotency key has from 1 to %d bytes", maxIdempotencyKeyBytes)
		}
		field := graphql.GetFieldContext(ctx).Field
		arguments, err := json.Marshal(field.ArgumentMap(graphql.GetOperationContext(ctx).Variables))
		if err != nil {
			return result, err
		}
		run = func(tx *store.Tx) (R, error) {
			return store.Once(ctx, tx, access.CallerOf(ctx).Name+"\x00"+*key, field.Name+string(arguments), func() (R, error) { return work(tx) })
		}
	}
	err = r.write(ctx, func(tx *store.Tx) (err error) {
		result, err = run(tx)
		return err
	})
	return result, err
}

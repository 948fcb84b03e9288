package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// A receipt remembers what came of a write that was sent with an idempotency key.
const kindReceipt kg.Kind = "Receipt"

// ReceiptsKept is how long an idempotency key is remembered.
const ReceiptsKept = 24 * time.Hour

// Once runs work unless it has been run under this key before, and returns its result either way.
// The receipt commits with the work, so neither a crash nor another replica can repeat it. Using a
// key for another request is a kg.Conflict. Only digests of the key and the request are stored.
func Once[R any](ctx context.Context, tx *Tx, key, request string, work func() (R, error)) (result R, err error) {
	id, now := kg.MintID(kindReceipt, key), time.Now().UTC()
	params := Params{"id": string(id), "request": kg.Digest(request), "now": now, "expired": now.Add(-ReceiptsKept)}
	earlier, err := collect(ctx, tx.Reader, `MATCH (n:Receipt {id: $id}) WHERE n.at > $expired RETURN n.request, n.result`,
		params, func(row []any) []any { return row })
	switch {
	case err != nil:
		return result, err
	case len(earlier) > 0 && earlier[0][0] != params["request"]:
		return result, &kg.Error{Code: kg.Conflict, Field: "idempotencyKey", Message: "this idempotency key was used for another request"}
	case len(earlier) > 0:
		return result, json.Unmarshal([]byte(as[string](earlier[0][1])), &result)
	}
	if result, err = work(); err != nil {
		return result, err
	}
	encoded, err := json.Marshal(result)
	if err != nil {
		return result, err
	}
	params["result"] = string(encoded)
	tx.Added(id)
	expired, err := collect(ctx, tx.Reader, `
		CREATE (:Receipt {id: $id, request: $request, result: $result, at: $now})
		WITH 1 AS stored MATCH (old:Receipt) WHERE old.at <= $expired
		WITH old, old.id AS id LIMIT 100 DELETE old RETURN id`, params, firstID)
	tx.Removed(expired...)
	return result, err
}

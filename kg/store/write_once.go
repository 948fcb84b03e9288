package store

import "context"

// Idempotency makes a write safe to repeat. A nil one asks for nothing of the kind.
type Idempotency struct {
	// Key is unique to a caller, and Request is what the caller asked for under it.
	Key, Request string
}

// WriteOnce is Write for work with a result, which must survive JSON. See Once.
func WriteOnce[R any](ctx context.Context, s *Store, once *Idempotency, work func(*Tx) (R, error)) (result R, version int64, err error) {
	version, err = s.Write(ctx, func(tx *Tx) (err error) {
		if once == nil {
			result, err = work(tx)
		} else {
			result, err = Once(ctx, tx, once.Key, once.Request, func() (R, error) { return work(tx) })
		}
		return err
	})
	return result, version, err
}

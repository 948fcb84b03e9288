package store

import (
	"context"
	"fmt"

	"github.com/winegraph/winegraph/kg"
)

// Reindex has every follower read the whole graph again. First it gives an ID to each indexed
// node that was made over Bolt without one.
func (s *Store) Reindex(ctx context.Context) (version int64, err error) {
	return s.Write(ctx, func(tx *Tx) error {
		tx.ChangedEverything()
		for _, schema := range kg.Schemas(kg.Indexed) {
			err := tx.exec(ctx, fmt.Sprintf(`
				MATCH (n:%s) WHERE n.id IS NULL SET n.id = $prefix + left(replace(randomUUID(), '-', ''), 16)`, schema.Kind),
				Params{"prefix": schema.Kind.IDPrefix()})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

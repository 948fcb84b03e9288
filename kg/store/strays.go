package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Reindex has every follower read the whole graph again. First it gives an ID to each wine,
// review and term that was made over Bolt without one.
func (s *Store) Reindex(ctx context.Context) (version int64, err error) {
	return s.Write(ctx, func(tx *Tx) error {
		tx.ChangedEverything()
		for _, kind := range append(kg.TermKinds(), kg.KindWine, kg.KindReview) {
			err := tx.exec(ctx, fmt.Sprintf(`
				MATCH (n:%s) WHERE n.id IS NULL SET n.id = $prefix + left(replace(randomUUID(), '-', ''), 16)`, kind),
				Params{"prefix": strings.ToLower(string(kind)) + "_"})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

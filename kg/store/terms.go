package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// AllTerms reads every term of a kind.
func (r Reader) AllTerms(ctx context.Context, kind kg.Kind) ([]*kg.Term, error) {
	return read[*kg.Term](ctx, r, shapes[kind], matchAll(kind), nil)
}

// Terms reads those of the terms that exist, in any order.
func (r Reader) Terms(ctx context.Context, ids []kg.ID) ([]*kg.Term, error) {
	var all []*kg.Term
	for _, kind := range kg.TermKinds() {
		terms, err := byID[*kg.Term](ctx, r, kind, kg.OfKind(ids, kind))
		if err != nil {
			return nil, err
		}
		all = append(all, terms...)
	}
	return all, nil
}

// TermsByKey reads the wineries or regions that have one of the keys. Regions come with all
// the regions that they lie within.
func (r Reader) TermsByKey(ctx context.Context, kind kg.Kind, keys []string) ([]*kg.Term, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	match := "UNWIND $keys AS key " + seek(kind, "key", "key")
	if kind == kg.KindRegion {
		match += ` WITH n AS named MATCH (named)-[:WITHIN*0..]->(n) WITH DISTINCT n`
	} else {
		// Few have other keys, which only a curator's merge or renaming gives.
		match = `CALL () { ` + match + ` RETURN n UNION
			MATCH (n:Winery) USING INDEX n:Winery(otherKeys) WHERE n.otherKeys IS NOT NULL AND any(key IN n.otherKeys WHERE key IN $keys) RETURN n }`
	}
	return read[*kg.Term](ctx, r, shapes[kind], match, Params{"keys": keys})
}

package store

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// hadCustomers names a setting that is made with the first customer, and stays. It is "true" unless they are all invented.
const hadCustomers, invented = "hadCustomers", "invented"

// HasHadCustomers reports whether the graph holds a real customer, or ever did. If it is false, then
// nothing that was read before the call can have been about one.
func (r Reader) HasHadCustomers(ctx context.Context) (has bool, err error) {
	err = r.run(ctx, `OPTIONAL MATCH (s:Setting {id: $id}) RETURN coalesce(s.value <> $invented, EXISTS { (:Customer) })`,
		Params{"id": settingPrefix + hadCustomers, "invented": invented}, func(row []any) error {
			has = as[bool](row[0])
			return nil
		})
	return has, err
}

// HasHadAnyCustomers counts invented ones too.
func (r Reader) HasHadAnyCustomers(ctx context.Context) (bool, error) {
	had, err := r.Setting(ctx, hadCustomers)
	return had != "", err
}

// MarkCustomersInvented holds until the next customer or event is added.
func (tx *Tx) MarkCustomersInvented(ctx context.Context) error {
	return tx.SetSettings(ctx, map[string]string{hadCustomers: invented})
}

// Customers reads those of the customers that exist.
func (r Reader) Customers(ctx context.Context, ids []kg.ID) ([]*kg.Customer, error) {
	return collect(ctx, r, matchIDs(kg.KindCustomer)+returnCustomer, Params{"ids": plain(ids)}, customerOf)
}

// CustomersKeyed reads those customers that a shop's own IDs stand for.
func (r Reader) CustomersKeyed(ctx context.Context, keys []string) ([]*kg.Customer, error) {
	return collect(ctx, r, `UNWIND $keys AS key `+seek(kg.KindCustomer, "key", "key")+returnCustomer, Params{"keys": keys}, customerOf)
}

// EachCustomer reads them all, in any order.
func (r Reader) EachCustomer(ctx context.Context, each func(*kg.Customer)) error {
	return r.run(ctx, matchAll(kg.KindCustomer)+returnCustomer, nil, func(row []any) error {
		each(customerOf(row))
		return nil
	})
}

const returnCustomer = ` RETURN n.id, n.key, [(n)-[e:INTERACTED]->(w) | [coalesce(w.wineId, w.id), e.kind, e.rating, e.date, e.number, e.sources]]`

func customerOf(row []any) *kg.Customer {
	c := &kg.Customer{ID: firstID(row), Key: as[string](row[1])}
	for _, item := range as[[]any](row[2]) {
		edge := as[[]any](item)
		c.Interactions = append(c.Interactions, kg.Interaction{
			WineID: firstID(edge), Kind: kg.InteractionKind(as[string](edge[1])), Rating: number(edge[2]),
			Date: as[time.Time](edge[3]).UTC(), Number: int(as[int64](edge[4])), Sources: texts[kg.ID](edge[5]),
		})
	}
	slices.SortFunc(c.Interactions, kg.CompareInteractions)
	return c
}

// CustomerChange is what a write does to one customer.
type CustomerChange struct {
	*kg.Customer
	IsNew bool
	// Added are new interactions, with wines that exist. Sourced are old ones with a further source.
	Added, Sourced []kg.Interaction
}

// ChangeCustomers writes the changes.
func (tx *Tx) ChangeCustomers(ctx context.Context, changes []CustomerChange) error {
	var created, added, sourced []any
	wines := newTargets()
	for _, c := range changes {
		if c.IsNew {
			tx.Added(c.ID)
			created = append(created, []any{string(c.ID), c.Key})
		} else {
			tx.Updated(c.ID)
		}
		edges := make([]any, len(c.Added))
		for i, e := range c.Added {
			edges[i] = []any{wines.position(kg.KindWine, e.WineID), string(e.Kind), valueOf(e.Rating), e.Date, e.Number, plain(e.Sources)}
		}
		if len(edges) > 0 {
			added = append(added, []any{string(c.ID), edges})
		}
		if len(c.Sourced) > 0 {
			sourced = append(sourced, []any{string(c.ID), sourcesByNumber(c.Sourced)})
		}
	}
	if len(created) > 0 || len(added) > 0 {
		if err := tx.SetSettings(ctx, map[string]string{hadCustomers: "true"}); err != nil {
			return err
		}
	}
	for _, step := range []struct {
		rows      []any
		statement string
	}{
		{created, `UNWIND $rows AS row CREATE (:Customer {id: row[0], key: row[1]})`},
		{added, `WITH ` + lookupList(kg.KindWine) + ` ` + matchRows(kg.KindCustomer) + ` UNWIND row[1] AS e WITH n, e, Wine[e[0]] AS w
			CREATE (n)-[:INTERACTED {kind: e[1], rating: e[2], date: e[3], number: e[4], sources: e[5]}]->(w)`},
		{sourced, matchRows(kg.KindCustomer) + ` MATCH (n)-[e:INTERACTED]->()
			WITH e, row[1][toString(e.number)] AS sources WHERE sources IS NOT NULL SET e.sources = sources`},
	} {
		if len(step.rows) == 0 {
			continue
		}
		if err := tx.exec(ctx, step.statement, wines.params(step.rows)); err != nil {
			return err
		}
	}
	return nil
}

func sourcesByNumber(interactions []kg.Interaction) Params {
	sources := Params{}
	for _, e := range interactions {
		sources[strconv.Itoa(e.Number)] = plain(e.Sources)
	}
	return sources
}

// CustomersFrom lists the customers that have an interaction from an import.
func (r Reader) CustomersFrom(ctx context.Context, source kg.ID) ([]kg.ID, error) {
	return collect(ctx, r, matchAll(kg.KindCustomer)+` AND EXISTS { (n)-[e:INTERACTED]->() WHERE $source IN e.sources } RETURN n.id`,
		Params{"source": string(source)}, firstID)
}

// DropSource takes a source from some customers' interactions. Those that had no other are removed,
// and so is a customer who is left with nothing.
func (tx *Tx) DropSource(ctx context.Context, customers []kg.ID, source kg.ID) (removed, kept int, err error) {
	params := Params{"ids": plain(customers), "source": string(source)}
	err = tx.run(ctx, matchIDs(kg.KindCustomer)+` MATCH (n)-[e:INTERACTED]->() WHERE $source IN e.sources
		SET e.sources = [s IN e.sources WHERE s <> $source]
		WITH e, size(e.sources) = 0 AS goes FOREACH (_ IN CASE WHEN goes THEN [1] ELSE [] END | DELETE e)
		RETURN count(CASE WHEN goes THEN 1 END), count(CASE WHEN NOT goes THEN 1 END)`, params, func(row []any) error {
		removed, kept = int(as[int64](row[0])), int(as[int64](row[1]))
		return nil
	})
	if err != nil {
		return 0, 0, err
	}
	emptied, err := collect(ctx, tx.Reader, matchIDs(kg.KindCustomer)+` WHERE NOT (n)--() DELETE n RETURN id`, params, firstID)
	if err != nil {
		return 0, 0, err
	}
	tx.Removed(emptied...)
	tx.Updated(withoutIDs(slices.Clone(customers), emptied)...)
	return removed, kept, tx.pruneRemovedWines(ctx)
}

// ForgetCustomer deletes a customer with all their edges, and takes their ID out of the change log.
// Only this write's entry keeps it, for followers to drop what they hold.
func (tx *Tx) ForgetCustomer(ctx context.Context, id kg.ID) error {
	if err := tx.Delete(ctx, id); err != nil {
		return err
	}
	err := tx.exec(ctx, `MATCH (c:Change) WHERE $id IN c.added OR $id IN c.updated
		SET c.added = [id IN c.added WHERE id <> $id], c.updated = [id IN c.updated WHERE id <> $id]`, Params{"id": string(id)})
	if err != nil {
		return err
	}
	return tx.pruneRemovedWines(ctx)
}

// ChangedCustomers lists the customers that the log's entries after one version, up to another, name.
// It is not whole if the log cannot tell.
func (r Reader) ChangedCustomers(ctx context.Context, after, until int64) (ids []kg.ID, isWhole bool, err error) {
	var entries int64
	err = r.run(ctx, `MATCH (c:Change) WHERE $after < c.version <= $until AND NOT c.everything
		RETURN [id IN c.added + c.updated + c.removed WHERE id STARTS WITH $prefix]`,
		Params{"after": after, "until": until, "prefix": kg.KindCustomer.IDPrefix()}, func(row []any) error {
			entries, ids = entries+1, append(ids, texts[kg.ID](row[0])...)
			return nil
		})
	return kg.Distinct(ids), entries == until-after, err
}

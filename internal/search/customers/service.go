// Package customers keeps what a shop's customers viewed, bought and rated, and recommends wines from it.
//
// Whatever tells of one customer needs access.Customers. No message or log names one.
package customers

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// Service writes customers and their interactions.
type Service struct{ store *store.Store }

// New makes the service.
func New(graph *store.Store) *Service { return &Service{graph} }

// MaxEvents is how many one call of Record takes.
const MaxEvents = 1000

// Recorded accounts for some events.
type Recorded struct {
	// Recorded events are new. The graph had the Present ones, or they repeat an earlier one.
	Recorded, Present int
}

// Record writes all of the events or none, and returns the version that has them.
func (s *Service) Record(ctx context.Context, view *mirror.View, events []Event) (done Recorded, version int64, err error) {
	if len(events) > MaxEvents {
		return done, 0, kg.Errorf(kg.LimitExceeded, "one call records up to %d events; import a file for more", MaxEvents)
	}
	var all byCustomer
	wines := newWineFinder(view)
	for i, e := range events {
		e.line = i
		if err := cmp.Or(e.clean(), wines.find(&e)); err != nil {
			return done, 0, blameEvent(i, err)
		}
		all.add(e)
	}
	version, err = s.store.Write(ctx, func(tx *store.Tx) error {
		p, err := makePlan(ctx, tx.Reader, kg.Recorded, all.groups)
		if err != nil {
			return err
		}
		if len(p.rejections) > 0 {
			return blameEvent(p.rejections[0].line, p.rejections[0].cause)
		}
		done = Recorded{p.added, p.present + p.repeated}
		return tx.ChangeCustomers(ctx, p.changes)
	})
	return done, version, err
}

// RecordInvented gives a graph that never had a customer some who are no secret, and so do not restrict Cypher.
func (s *Service) RecordInvented(ctx context.Context, view *mirror.View, events []Event) error {
	if has, err := s.store.HasHadAnyCustomers(ctx); err != nil || has {
		return err
	}
	if _, _, err := s.Record(ctx, view, events); err != nil {
		return err
	}
	_, err := s.store.Write(ctx, func(tx *store.Tx) error { return tx.MarkCustomersInvented(ctx) })
	return err
}

func blameEvent(position int, err error) error {
	fault, isOurs := errors.AsType[*kg.Error](err)
	if !isOurs {
		return err
	}
	return &kg.Error{
		Code: fault.Code, Field: fmt.Sprintf("input.%d.%s", position, fault.Field),
		Message: fmt.Sprintf("nothing was recorded, because of event %d: %s", position+1, fault.Message),
	}
}

// Forgotten says what there was to forget.
type Forgotten struct {
	Found        bool `json:"found"`
	Interactions int  `json:"interactions"`
}

// Forget removes a customer whole. From the version that it returns on, no Recommender uses anything of theirs.
func (s *Service) Forget(ctx context.Context, key string) (done Forgotten, version int64, err error) {
	if key, err = cleanKey(key); err != nil {
		return done, 0, err
	}
	version, err = s.store.Write(ctx, func(tx *store.Tx) error {
		found, err := tx.CustomersKeyed(ctx, []string{key})
		if done = (Forgotten{}); err != nil || len(found) == 0 {
			return err
		}
		done = Forgotten{true, len(found[0].Interactions)}
		return tx.ForgetCustomer(ctx, found[0].ID)
	})
	return done, version, err
}

// PermitCypher refuses a caller who may not see customers, once the graph has had any. Neo4j Community
// has no access rules, and no reading of a statement can prove that it stays clear of them.
func (s *Service) PermitCypher(ctx context.Context) error {
	lack := access.Require(ctx, access.Customers)
	if lack == nil {
		return nil
	}
	if has, err := s.store.HasHadCustomers(ctx); err != nil || !has {
		return err
	}
	return kg.Errorf(kg.CodeOf(lack), "Cypher would show this graph's customers, so it needs the %s scope too", access.Customers)
}

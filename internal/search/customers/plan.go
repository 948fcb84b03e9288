package customers

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// plan is what to write for some events, with an account of each.
type plan struct {
	changes                  []store.CustomerChange
	added, present, repeated int
	rejections               []rejection
}

type rejection struct {
	source string
	line   int
	cause  error
}

var (
	errWineGone = &kg.Error{Code: kg.NotFound, Field: "wine", Message: "its wine has just been deleted"}
	errTooMany  = &kg.Error{Code: kg.LimitExceeded, Field: "customer", Message: fmt.Sprintf("its customer has %d events, which is the limit", kg.MaxInteractions)}
)

// makePlan compares groups of events, each of another customer, with the graph.
func makePlan(ctx context.Context, graph store.Reader, source kg.ID, groups [][]Event) (*plan, error) {
	var (
		keys  []string
		wines []kg.ID
	)
	for _, events := range groups {
		keys = append(keys, events[0].Customer)
		for _, e := range events {
			wines = append(wines, e.WineID)
		}
	}
	current, err := currentWines(ctx, graph, kg.Distinct(wines))
	if err != nil {
		return nil, err
	}
	known, err := graph.CustomersKeyed(ctx, keys)
	if err != nil {
		return nil, err
	}
	byKey := make(map[string]*kg.Customer, len(known))
	for _, c := range known {
		byKey[c.Key] = c
	}
	p, now := &plan{}, time.Now().UTC()
	for i, events := range groups {
		change := store.CustomerChange{Customer: byKey[keys[i]]}
		if change.IsNew = change.Customer == nil; change.IsNew {
			change.Customer = &kg.Customer{ID: kg.MintID(kg.KindCustomer, rand.Text()), Key: keys[i]}
		}
		if p.take(&change, source, events, current, now); len(change.Added)+len(change.Sourced) > 0 {
			p.changes = append(p.changes, change)
		}
	}
	return p, nil
}

// currentWines follows the merges since the index was read, and leaves out the wines deleted since.
func currentWines(ctx context.Context, graph store.Reader, ids []kg.ID) (map[kg.ID]kg.ID, error) {
	existing, err := graph.Existing(ctx, kg.KindWine, ids)
	if err != nil {
		return nil, err
	}
	current := map[kg.ID]kg.ID{}
	if len(existing) < len(ids) {
		current, err = graph.Successors(ctx, ids)
	}
	for _, id := range existing {
		if err == nil {
			current[id] = id
		}
	}
	return current, err
}

// identity tells a customer's interactions apart. With no date it stands for any date.
type identity struct {
	wine   kg.ID
	kind   kg.InteractionKind
	rating float64
	date   time.Time
}

func identityOf(e kg.Interaction) identity {
	id := identity{wine: e.WineID, kind: e.Kind, rating: -1, date: e.Date}
	if e.Rating != nil {
		id.rating = *e.Rating
	}
	return id
}

func (p *plan) take(change *store.CustomerChange, source kg.ID, events []Event, current map[kg.ID]kg.ID, now time.Time) {
	all, lastNumber := change.Interactions, 0
	known, lastRating := map[identity]int{}, map[kg.ID]float64{}
	learn := func(place int) {
		id := identityOf(all[place])
		known[id] = place
		id.date = time.Time{}
		known[id], lastNumber = place, max(lastNumber, all[place].Number)
		if all[place].Rating != nil {
			lastRating[id.wine] = id.rating
		}
	}
	for place := range all {
		learn(place)
	}
	met := map[int]bool{}
	for _, e := range events {
		next := kg.Interaction{WineID: current[e.WineID], Kind: e.Kind, Rating: e.Rating, Date: e.Date, Number: lastNumber + 1, Sources: []kg.ID{source}}
		place, isKnown := known[identityOf(next)]
		// Somebody who goes back to an earlier rating has rated again.
		if source == kg.Recorded && e.Date.IsZero() && e.Rating != nil && *e.Rating != lastRating[next.WineID] {
			isKnown = false
		}
		switch {
		case next.WineID == "":
			p.rejections = append(p.rejections, rejection{e.source, e.line, errWineGone})
		case isKnown && met[place]:
			p.repeated++
		case isKnown:
			p.present, met[place] = p.present+1, true
			if old := all[place]; !slices.Contains(old.Sources, source) {
				old.Sources = append(old.Sources, source)
				change.Sourced = append(change.Sourced, old)
			}
		case len(all) >= kg.MaxInteractions:
			p.rejections = append(p.rejections, rejection{e.source, e.line, errTooMany})
		default:
			if next.Date.IsZero() {
				next.Date = now
			}
			p.added, met[len(all)] = p.added+1, true
			all, change.Added = append(all, next), append(change.Added, next)
			learn(len(all) - 1)
		}
	}
}

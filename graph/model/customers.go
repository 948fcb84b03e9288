package model

import (
	"context"
	"errors"
	"fmt"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/internal/search/customers"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

// InteractionInput is one event.
type InteractionInput struct {
	Customer, SKU, Seller, Date string
	Wine                        *kg.ID
	Kind                        *kg.InteractionKind
	Rating                      *float64
}

// EventsOf reads the inputs' dates.
func EventsOf(inputs []*InteractionInput) ([]customers.Event, error) {
	events := make([]customers.Event, len(inputs))
	for i, in := range inputs {
		date, err := customers.ParseTime(in.Date, func(string) (cell.DateOrder, error) { return "", errors.New("reads both ways") })
		if err != nil {
			return nil, kg.InvalidField(fmt.Sprintf("input.%d.date", i), "nothing was recorded, because the date of event %d %v", i+1, err)
		}
		events[i] = customers.Event{
			Customer: in.Customer, WineID: orZero(in.Wine), SKU: in.SKU, Seller: in.Seller, Kind: orZero(in.Kind), Rating: in.Rating, Date: date,
		}
	}
	return events, nil
}

// Match is a similar or a recommended wine, each of which has its own kind of reason.
type Match struct {
	*search.Match
	Explain func(context.Context, *mirror.View) (string, error)
}

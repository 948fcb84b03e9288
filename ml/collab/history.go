// Package collab is item-to-item collaborative filtering: it learns from what people chose which
// wines go together, in time and memory that are linear in wines and events.
package collab

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Choice sums up what one person did with one wine.
type Choice struct {
	Wine kg.ID
	// At is the Unix time of the last interaction.
	At int64
	// Rating is the latest one, if IsRated.
	Rating            float32
	IsRated, IsBought bool
}

// History has one Choice for each wine, the newest first.
type History []Choice

// HistoryOf sums up interactions, which are given oldest first.
func HistoryOf(interactions []kg.Interaction) History {
	var history History
	places := make(map[kg.ID]int, len(interactions))
	for _, e := range slices.Backward(interactions) {
		place, seen := places[e.WineID]
		if !seen {
			place, places[e.WineID] = len(history), len(history)
			history = append(history, Choice{Wine: e.WineID, At: e.Date.Unix()})
		}
		c := &history[place]
		c.IsBought = c.IsBought || e.Kind == kg.PurchaseEvent
		if e.Rating != nil && !c.IsRated {
			c.Rating, c.IsRated = float32(*e.Rating), true
		}
	}
	return history
}

const (
	viewWeight = 0.25
	// A rating under middling is a dislike, which says less than a liking: the person did choose the wine.
	middling = 2.5
)

// Weight is how much the person liked the wine, up to 1. It is negative for a low rating.
func (c Choice) Weight() float64 {
	switch {
	case c.IsRated && c.Rating < middling:
		return max(float64(c.Rating)-middling, -1) / 2
	case c.IsRated:
		return min(0.5+float64(c.Rating)-middling, 1)
	case c.IsBought:
		return 1
	}
	return viewWeight
}

// Tried lists the wines that were bought or rated.
func (h History) Tried() (wines []kg.ID) {
	for _, c := range h {
		if c.IsRated || c.IsBought {
			wines = append(wines, c.Wine)
		}
	}
	return wines
}

package collab_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/collab"
)

// crowd has people who each buy some wines, mostly from one stretch of the list, and dislike a few.
func crowd(people, wines, each int) []collab.History {
	r := rand.New(rand.NewPCG(1, 2))
	all := make([]collab.History, people)
	for i := range all {
		home := r.IntN(1 + r.IntN(wines))
		events := make([]kg.Interaction, each)
		for day := range events {
			events[day] = kg.Interaction{WineID: kg.ID(fmt.Sprint((home + r.IntN(4*each)) % wines)), Kind: kg.PurchaseEvent, Date: time.Unix(int64(day)*86400, 0)}
			if r.IntN(10) == 0 {
				events[day].Rating = new(1.0)
			}
		}
		all[i] = collab.HistoryOf(events)
	}
	return all
}

func TestExactlyWhatEnoughPeopleChoseIsShown(t *testing.T) {
	const wines = 60
	histories := crowd(120, wines, 5)
	model, pairs := collab.Fit(histories), 0
	people := func(wines ...kg.ID) (count int) {
		for _, h := range histories {
			chosen := slices.DeleteFunc(slices.Clone(h), func(c collab.Choice) bool { return c.Weight() <= 0 || !slices.Contains(wines, c.Wine) })
			count += len(chosen) / len(wines)
		}
		return count
	}
	for i := range wines {
		a := kg.ID(fmt.Sprint(i))
		assert.Equal(t, people(a) >= collab.MinPeople, slices.Contains(model.Popular(), a), a)
		var expected []kg.ID
		for j := range wines {
			if b := kg.ID(fmt.Sprint(j)); i != j && people(a, b) >= collab.MinPeople {
				expected, pairs = append(expected, b), pairs+1
			}
		}
		assert.ElementsMatch(t, expected, model.Neighbours(a), a)
	}
	assert.Greater(t, pairs, 10)
}

func TestOnePersonCountsOnceHoweverOftenTheyBuy(t *testing.T) {
	events := slices.Repeat([]kg.Interaction{{WineID: "a", Kind: kg.PurchaseEvent}, {WineID: "b", Kind: kg.PurchaseEvent}}, 50)
	model := collab.Fit(slices.Repeat([]collab.History{collab.HistoryOf(events)}, collab.MinPeople-1))
	assert.Empty(t, model.Popular())
	assert.Empty(t, model.Predict(collab.History{{Wine: "a", IsBought: true}}))
}

func TestTheLatestRatingSpeaksForAWine(t *testing.T) {
	history := collab.HistoryOf([]kg.Interaction{
		{WineID: "a", Kind: kg.RatingEvent, Rating: new(5.0)}, {WineID: "b", Kind: kg.ViewEvent},
		{WineID: "a", Kind: kg.RatingEvent, Rating: new(1.0)}, {WineID: "a", Kind: kg.ViewEvent},
	})
	assert.Equal(t, []float64{-0.5, 0.25}, []float64{history[0].Weight(), history[1].Weight()})
	assert.Equal(t, []kg.ID{"a"}, history.Tried())
}

func BenchmarkFit(b *testing.B) {
	for _, size := range []struct{ people, wines int }{{10_000, 13_000}, {100_000, 13_000}, {100_000, 130_000}} {
		histories := crowd(size.people, size.wines, 15)
		b.Run(fmt.Sprintf("%d events, %d wines", 15*size.people, size.wines), func(b *testing.B) {
			for b.Loop() {
				collab.Fit(histories)
			}
		})
	}
}

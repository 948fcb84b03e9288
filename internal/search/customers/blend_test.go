package customers

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/collab"
)

// shop has random wines, and people who each buy or rate 15 of them.
func shop(wines, people int) (*index.Snapshot, []collab.History) {
	r := rand.New(rand.NewPCG(3, 4))
	var batch kg.Batch
	id := func(kind kg.Kind, n int) kg.ID { return kg.MintID(kind, fmt.Sprint(n)) }
	skewed := func(among int) int { return r.IntN(1 + r.IntN(1+r.IntN(among))) }
	counts := map[kg.Kind]int{kg.KindWinery: wines / 8, kg.KindRegion: 1000, kg.KindVariety: 300, kg.KindDescriptor: 400, kg.KindSubcategory: 1}
	for kind, count := range counts {
		for n := range count {
			term := &kg.Term{Identity: kg.Identity{ID: id(kind, n)}, Kind: kind, Name: fmt.Sprint(kind, n)}
			if kind == kg.KindRegion && n >= 20 {
				term.ParentIDs = []kg.ID{id(kind, n%20)}
			} else if kind == kg.KindDescriptor {
				term.ParentIDs = []kg.ID{id(kg.KindSubcategory, 0)}
			}
			batch.Nodes = append(batch.Nodes, term)
		}
	}
	for n := range wines {
		region := skewed(counts[kg.KindRegion])
		grape := (region + skewed(20)) % counts[kg.KindVariety]
		wine := &kg.Wine{
			Identity: kg.Identity{ID: id(kg.KindWine, n)}, WineryID: id(kg.KindWinery, n/8), RegionID: id(kg.KindRegion, region),
			VarietyIDs: []kg.ID{id(kg.KindVariety, grape)}, Points: new(float64(80 + r.IntN(20))), Price: new(float64(8 + skewed(200))),
		}
		wine.Style = []kg.Style{kg.Red, kg.Red, kg.Red, kg.White, kg.White, kg.Sparkling}[grape%6]
		for _, scale := range wine.Taste.Values() {
			*scale = new(r.Float64())
		}
		review := &kg.Review{Identity: kg.Identity{ID: id(kg.KindReview, n)}, WineID: wine.ID}
		for range 7 {
			review.MentionIDs = kg.Distinct(append(review.MentionIDs, id(kg.KindDescriptor, skewed(counts[kg.KindDescriptor]))))
		}
		batch.Nodes = append(batch.Nodes, wine, review)
	}
	histories := make([]collab.History, people)
	for i := range histories {
		events, home := make([]kg.Interaction, 15), skewed(wines/10)
		for j := range events {
			events[j] = kg.Interaction{WineID: id(kg.KindWine, (home+r.IntN(100))%wines), Kind: kg.PurchaseEvent}
			if j%3 == 0 {
				events[j].Rating = new(float64(1 + r.IntN(5)))
			}
		}
		histories[i] = collab.HistoryOf(events)
	}
	edit := index.New().Edit()
	edit.Apply(batch)
	return edit.Publish(1), histories
}

func filters() []*kg.WineFilter {
	return []*kg.WineFilter{nil, {Style: []kg.Style{kg.Sparkling}}, {Price: &kg.Range{Gte: new(120.0)}}, {Price: &kg.Range{Lte: new(30.0)}}}
}

func TestAListIsFullInOrderAndHoldsOnlyUntriedWinesOfTheFilter(t *testing.T) {
	snapshot, histories := shop(800, 300)
	model := collab.Fit(histories)
	disliking := collab.History{{Wine: histories[0][0].Wine, IsRated: true, Rating: 1}}
	for i, history := range append(histories[:60], nil, disliking, collab.History{{Wine: "wine_deleted", IsBought: true}}) {
		among, err := snapshot.Wines(filters()[i%len(filters())])
		require.NoError(t, err)
		size, allowed := []int{10, 0, 1, 1000, 50}[i%5], kg.Without(among.IDs(), history.Tried()...)
		var ids []kg.ID
		last := 1.0
		for _, p := range blend(among, model, history, size, index.Options{}) {
			assert.True(t, p.Score >= 0 && p.Score <= last, p.Score)
			assert.Equal(t, p.basis == byCustomers || p.basis == bySimilarity, slices.ContainsFunc(history, func(c collab.Choice) bool {
				return c.Wine == p.Like && c.Weight() > 0
			}), "a reason names a wine that the customer liked")
			ids, last = append(ids, p.ID), p.Score
		}
		assert.Len(t, kg.Distinct(ids), min(size, len(allowed)))
		assert.Subset(t, allowed, ids)
	}
}

// BenchmarkBlend reports CPU time, the filter included.
func BenchmarkBlend(b *testing.B) {
	for _, size := range []struct{ wines, people int }{{13_000, 10_000}, {130_000, 10_000}, {130_000, 100_000}} {
		b.Run(fmt.Sprintf("%d wines, %d events", size.wines, 15*size.people), func(b *testing.B) {
			snapshot, histories := shop(size.wines, size.people)
			model := collab.Fit(histories)
			var times []time.Duration
			for i := 0; b.Loop(); i++ {
				began := processTime()
				among, _ := snapshot.Wines(filters()[i%len(filters())])
				blend(among, model, histories[i%len(histories)], 10, index.Options{})
				times = append(times, processTime()-began)
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

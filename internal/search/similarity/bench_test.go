package similarity

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/analysis/inmemory"
	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// multiplied has a graph's wines over and over. Each round has other wineries, cuvées and prices, and gives a
// wine another's note, so that copies are no easier to find than real wines.
func multiplied(g inmemory.Graph, tagger *tagging.Tagger, size int) *index.Snapshot {
	edit, wines, reviews := index.New().Edit(), g.Plan.Wines.Added, g.Plan.Reviews.Added
	edit.Apply(kg.Batch{Nodes: kg.NodesAs[kg.Node](slices.Concat(tagger.Terms(), g.Plan.Terms.Added))})
	for n := range size {
		round, wine := n/len(wines), *wines[n%len(wines)]
		for _, id := range []*kg.ID{&wine.ID, &wine.WineryID, &wine.CuveeID} {
			if round > 0 && *id != "" {
				*id = kg.MintID(id.Kind(), string(*id), fmt.Sprint(round))
			}
		}
		if wine.Price != nil {
			wine.Price = new(*wine.Price * (1 + float64(round%7)/10))
		}
		review := &kg.Review{Identity: kg.Identity{ID: kg.MintID(kg.KindReview, fmt.Sprint(n))}, WineID: wine.ID}
		review.MentionIDs = reviews[(n%len(wines)+round)%len(reviews)].MentionIDs
		edit.Apply(kg.Batch{Nodes: []kg.Node{&wine, review}})
	}
	return edit.Publish(1)
}

func rewritten(s *index.Snapshot, wine *kg.Wine) *index.Snapshot {
	edit := s.Edit()
	edit.Apply(kg.Batch{Nodes: []kg.Node{wine}})
	return edit.Publish(s.Version() + 1)
}

type query = func(s *index.Snapshot, wines []kg.ID) ([]index.Likeness, error)

func similar(filter *kg.WineFilter, o index.Options) query {
	return func(s *index.Snapshot, wines []kg.ID) ([]index.Likeness, error) {
		sel, err := s.Wines(filter)
		if err != nil {
			return nil, err
		}
		return sel.Similar(wines[0], 10, o, nil), nil
	}
}

func recommend(liked, disliked int) query {
	return func(s *index.Snapshot, wines []kg.ID) ([]index.Likeness, error) {
		return s.AllWines().Recommend(wines[:liked], wines[liked:][:disliked], 10, index.Options{})
	}
}

var queries = []struct {
	name string
	ask  query
}{
	{"similar", similar(nil, index.Options{})},
	{"under $20", similar(&kg.WineFilter{Price: &kg.Range{Lt: new(20.0)}}, index.Options{})},
	{"other places", similar(nil, index.Options{OtherPlaces: true})},
	{"other grapes, places and styles", similar(nil, index.Options{OtherPlaces: true, OtherGrapes: true, AnyStyle: true})},
	{"recommend from 5", recommend(5, 0)},
	{"recommend from 80 and 20", recommend(80, 20)},
}

// BenchmarkAfterAWrite asks each question of a new snapshot, which has worked nothing out yet.
func BenchmarkAfterAWrite(b *testing.B) {
	tagger := newTagger()
	g := inmemory.New(readShared(b, "wine-enthusiast.csv.gz"), tagger)
	for _, size := range []int{130_000, 1_300_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s, wines := multiplied(g, tagger, size), g.Plan.Wines.Added
			for _, q := range queries {
				b.Run(q.name, func(b *testing.B) {
					var took []time.Duration
					for r := rand.New(rand.NewPCG(1, 2)); b.Loop(); {
						b.StopTimer()
						ids := make([]kg.ID, index.MaxTastes)
						for i := range ids {
							ids[i] = wines[r.IntN(len(wines))].ID
						}
						s = rewritten(s, wines[r.IntN(len(wines))])
						b.StartTimer()
						began := time.Now()
						_, err := q.ask(s, ids)
						took = append(took, time.Since(began))
						require.NoError(b, err)
					}
					slices.Sort(took)
					b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
				})
			}
		})
	}
}

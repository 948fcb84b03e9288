package index_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// world is a small random graph, as the store would hand it over.
type world struct {
	*rand.Rand
	terms   map[kg.ID]*kg.Term
	wines   map[kg.ID]*kg.Wine
	reviews map[kg.ID]*kg.Review
	offers  map[kg.ID]*kg.Offer
}

func newWorld(seed uint64) *world {
	return &world{rand.New(rand.NewPCG(seed, seed+1)), map[kg.ID]*kg.Term{}, map[kg.ID]*kg.Wine{}, map[kg.ID]*kg.Review{}, map[kg.ID]*kg.Offer{}}
}

var words = strings.Fields("plum cherry cedar smoke lemon honey")

func (w *world) id(kind kg.Kind, among int) kg.ID { return kg.MintID(kind, fmt.Sprint(w.IntN(among))) }

func (w *world) text() string {
	return words[w.IntN(len(words))] + " " + words[w.IntN(len(words))] + " " + words[w.IntN(len(words))]
}

// step changes a few nodes. A link may lead to a node that does not exist yet, as in a scan.
func (w *world) step() (batch kg.Batch) {
	for _, kind := range []kg.Kind{kg.KindRegion, kg.KindDescriptor} {
		n := w.IntN(6)
		term := &kg.Term{Identity: kg.Identity{ID: kg.MintID(kind, fmt.Sprint(n))}, Kind: kind, Name: words[n]}
		if n > 0 {
			term.ParentIDs = []kg.ID{w.id(kind, n)}
		}
		w.terms[term.ID], batch.Nodes = term, append(batch.Nodes, term)
	}
	for range w.IntN(30) {
		wine := &kg.Wine{Identity: kg.Identity{ID: w.id(kg.KindWine, 600)}, RegionID: w.id(kg.KindRegion, 6), Points: new(float64(w.IntN(9)))}
		wine.Title = w.text()
		review := &kg.Review{Identity: kg.Identity{ID: w.id(kg.KindReview, 900)}, WineID: wine.ID}
		review.Text, review.MentionIDs = w.text(), []kg.ID{w.id(kg.KindDescriptor, 6), w.id(kg.KindDescriptor, 6)}
		w.wines[wine.ID], w.reviews[review.ID] = wine, review
		batch.Nodes = append(batch.Nodes, wine, review)
	}
	for range w.IntN(10) {
		offer := &kg.Offer{Identity: kg.Identity{ID: w.id(kg.KindOffer, 100)}, WineID: w.id(kg.KindWine, 600)}
		if old := w.offers[offer.ID]; old != nil && w.IntN(2) == 0 {
			*offer = *old
		} else {
			offer.Description, offer.MentionIDs = w.text(), []kg.ID{w.id(kg.KindDescriptor, 6)}
		}
		offer.Price, offer.Withdrawn, offer.Tags = new(float64(w.IntN(50))), w.IntN(4) == 0, strings.Fields(w.text())
		w.offers[offer.ID], batch.Nodes = offer, append(batch.Nodes, offer)
	}
	batch.Removed = []kg.ID{w.id(kg.KindReview, 900), w.id(kg.KindReview, 900), w.id(kg.KindOffer, 100)}
	for _, id := range batch.Removed {
		delete(w.reviews, id)
		delete(w.offers, id)
	}
	return batch
}

func apply(to *index.Snapshot, batch kg.Batch) *index.Snapshot {
	edit := to.Edit()
	edit.Apply(batch)
	return edit.Publish(to.Version() + 1)
}

func throughFile(t *testing.T, s *index.Snapshot) *index.Snapshot {
	var file bytes.Buffer
	require.NoError(t, s.Write(&file))
	read, err := index.Read(&file)
	require.NoError(t, err)
	return read
}

func (w *world) indexAfresh() *index.Snapshot {
	return apply(index.New(), kg.Batch{
		Nodes: slices.Concat(nodesIn(w.terms), nodesIn(w.wines), nodesIn(w.reviews), nodesIn(w.offers)),
	})
}

func nodesIn[N kg.Node](byID map[kg.ID]N) []kg.Node {
	return kg.NodesAs[kg.Node](slices.Collect(maps.Values(byID)))
}

// answers writes down what a snapshot says to a range of questions.
func answers(t *testing.T, s *index.Snapshot) (said []string) {
	say := func(values ...any) { said = append(said, fmt.Sprintln(values...)) }
	for _, word := range words {
		sel, err := s.Wines(&kg.WineFilter{Or: []kg.WineFilter{{Region: []string{word}}, {Descriptors: &kg.DescriptorFilter{All: []string{word}}}}})
		require.NoError(t, err)
		page, err := sel.Page(nil, kg.Window{})
		require.NoError(t, err)
		say(word, page.Total, page.IDs)
		facets, err := sel.Facets(kg.Grouping{By: kg.PerDescriptor}, 10)
		require.NoError(t, err)
		for _, facet := range facets {
			say(facet.Name, facet.Count)
		}
		offered, err := sel.FilterWines(&kg.WineFilter{Offer: &kg.OfferFilter{Tags: []string{word}}})
		require.NoError(t, err)
		page, err = offered.Page(&kg.Order{Field: kg.ByPrice}, kg.Window{})
		require.NoError(t, err)
		say(page.Total, page.IDs)
		found, err := s.AllWines().Search(word+` "plum cedar"`, 5)
		require.NoError(t, err)
		for _, hit := range found.Hits {
			say(found.Wines.Count(), hit.ID, hit.Score, hit.Review)
			for _, like := range sel.Similar(hit.ID, 3, index.Options{}, nil) {
				say(like.ID, like.Score)
			}
		}
	}
	return said
}

func TestEditsEqualARebuildAndLeaveOlderSnapshotsAlone(t *testing.T) {
	w := newWorld(3)
	snapshot, then := index.New(), map[*index.Snapshot][]string{}
	for range 120 {
		snapshot = apply(snapshot, w.step())
		if w.IntN(20) == 0 {
			snapshot = throughFile(t, snapshot)
		}
		then[snapshot] = answers(t, snapshot)
		require.Equal(t, answers(t, w.indexAfresh()), then[snapshot], "version %d", snapshot.Version())
	}
	assert.Greater(t, len(then[snapshot]), 100)
	for old, said := range then {
		require.Equal(t, said, answers(t, old), "version %d", old.Version())
	}
}

func FuzzSearch(f *testing.F) {
	w := newWorld(5)
	for range 10 {
		w.step()
	}
	wines := w.indexAfresh().AllWines()
	for _, seed := range []string{"", `"plum cedar" chery`, `50/50 (AND "`, "«smoke»\xff", "\u0301"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		found, err := wines.Search(typed, 5)
		if err != nil {
			require.Equal(t, kg.LimitExceeded, kg.CodeOf(err))
			return
		}
		assert.Len(t, found.Hits, min(5, found.Wines.Count()))
		suggestions, err := wines.Suggest(typed, nil, 5)
		require.NoError(t, err)
		assert.LessOrEqual(t, len(suggestions), 5)
	})
}

func TestRangesEqualPlainComparisons(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	figure := func() *float64 {
		return []*float64{nil, new(math.Copysign(0, -1)), new(0.0), new(-1.5), new(2.0), new(r.NormFloat64())}[r.IntN(6)]
	}
	wines := make([]*kg.Wine, 1500)
	for i := range wines {
		wines[i] = &kg.Wine{Identity: kg.Identity{ID: kg.ID(fmt.Sprint(i))}, Points: figure(), Price: figure()}
	}
	s := apply(index.New(), kg.Batch{Nodes: kg.NodesAs[kg.Node](wines)})
	holds := func(value *float64, c kg.Range) bool {
		return c == kg.Range{} || value != nil && (c.Gt == nil || *value > *c.Gt) && (c.Gte == nil || *value >= *c.Gte) &&
			(c.Lt == nil || *value < *c.Lt) && (c.Lte == nil || *value <= *c.Lte)
	}
	for range 300 {
		points, price := kg.Range{Gte: figure(), Lt: figure()}, kg.Range{Gt: figure(), Lte: figure()}
		want := []kg.ID{}
		for _, wine := range wines {
			if holds(wine.Points, points) && holds(wine.Price, price) {
				want = append(want, wine.ID)
			}
		}
		sel, err := s.Wines(&kg.WineFilter{Points: &points, Price: &price})
		require.NoError(t, err)
		require.Equal(t, want, sel.IDs())
	}
}

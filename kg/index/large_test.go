package index_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// largeBatch is long enough for what the index does only with many rows.
func largeBatch() (batch kg.Batch) {
	const wines, wineries, descriptors = 10_000, 300, 40
	w := &world{Rand: rand.New(rand.NewPCG(7, 8))}
	for kind, count := range map[kg.Kind]int{kg.KindWinery: wineries, kg.KindDescriptor: descriptors} {
		for n := range count {
			batch.Nodes = append(batch.Nodes, &kg.Term{Identity: kg.Identity{ID: kg.MintID(kind, fmt.Sprint(n))}, Kind: kind, Name: fmt.Sprintf("n%03d", n)})
		}
	}
	for n := range wines {
		wine := &kg.Wine{Identity: kg.Identity{ID: kg.MintID(kg.KindWine, fmt.Sprint(n))}, WineryID: w.id(kg.KindWinery, wineries)}
		if wine.Title = w.text(); n%7 > 0 {
			wine.Points = new(float64(80 + w.IntN(20)))
		}
		review := &kg.Review{Identity: kg.Identity{ID: kg.MintID(kg.KindReview, fmt.Sprint(n))}, WineID: wine.ID}
		for range 6 {
			review.MentionIDs = append(review.MentionIDs, w.id(kg.KindDescriptor, 1+w.IntN(descriptors)))
		}
		review.MentionIDs = kg.Distinct(review.MentionIDs)
		batch.Nodes = append(batch.Nodes, wine, review)
	}
	return batch
}

func nodesOf[N kg.Node](batch kg.Batch) (nodes []N) {
	for _, node := range batch.Nodes {
		if typed, is := node.(N); is {
			nodes = append(nodes, typed)
		}
	}
	return nodes
}

func TestPagesStayTheSameOnceTheirOrderIsKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sel, err := apply(index.New(), largeBatch()).Wines(&kg.WineFilter{Not: &kg.WineFilter{Points: &kg.Range{Gt: new(95.0)}}})
		require.NoError(t, err)
		for _, order := range []*kg.Order{nil, {Field: kg.ByTitle, Direction: kg.Descending}, {Field: kg.ByPoints, Direction: kg.Ascending}} {
			pages := func() (all []kg.ID) {
				for window := (kg.Window{First: new(1000)}); ; {
					page, err := sel.Page(order, window)
					require.NoError(t, err)
					if all = append(all, page.IDs...); !page.HasNext {
						return all
					}
					window.After = new(page.Cursor(len(page.IDs) - 1))
				}
			}
			scanned := pages()
			require.Len(t, scanned, sel.Count())
			for range 8 {
				synctest.Wait()
				require.Equal(t, scanned, pages())
			}
		}
	})
}

func TestAnIntervalSelectsTheSameOnceItIsKept(t *testing.T) {
	batch := largeBatch()
	s := apply(index.New(), batch)
	for round := range 900 {
		low, high := 78+float64(round%300)/10, 90.0
		sel, err := s.Wines(&kg.WineFilter{Points: &kg.Range{Gte: &low, Lt: &high}})
		require.NoError(t, err)
		want := slices.DeleteFunc(nodesOf[*kg.Wine](batch), func(w *kg.Wine) bool { return w.Points == nil || *w.Points < low || *w.Points >= high })
		require.True(t, slices.Equal(kg.IDsOf(want), sel.IDs()), "from %g", low)
	}
}

func TestTheFirstGroupsAreThoseOfAllGroupsSorted(t *testing.T) {
	wines, by := apply(index.New(), largeBatch()).AllWines(), kg.Grouping{By: kg.PerWinery}
	median := func(sel *index.Selection) *float64 { return sel.Quantile(kg.ByPoints, 0.5) }
	names := func(groups []index.Group) (all []string) {
		for _, group := range groups {
			all = append(all, fmt.Sprint(group.Name, group.Count()))
		}
		return all
	}
	for _, order := range []struct {
		index.GroupOrder
		compare func(a, b index.Group) int
	}{
		{index.GroupOrder{Descending: true}, func(a, b index.Group) int { return cmp.Compare(b.Name, a.Name) }},
		{index.GroupOrder{Number: median}, func(a, b index.Group) int { return cmp.Compare(*median(a.Selection), *median(b.Selection)) }},
	} {
		all, err := wines.Groups(by, nil, math.MaxInt, 30)
		require.NoError(t, err)
		slices.SortStableFunc(all, order.compare)
		first, err := wines.Groups(by, &order.GroupOrder, 40, 30)
		require.NoError(t, err)
		assert.Equal(t, names(all[:40]), names(first))
	}
}

func TestWhatIsKeptFollowsWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		batch, r := largeBatch(), rand.New(rand.NewPCG(1, 2))
		wines, reviews, s := nodesOf[*kg.Wine](batch), nodesOf[*kg.Review](batch), apply(index.New(), batch)
		pages := func(s *index.Snapshot) (all [][]kg.ID) {
			filter := &kg.WineFilter{Points: &kg.Range{Gte: new(83.0)}, Descriptors: &kg.DescriptorFilter{None: []string{"n001"}}}
			sel, err := s.Wines(filter)
			require.NoError(t, err)
			for _, each := range []*index.Selection{sel, sel.Reviews()} {
				for _, field := range []kg.OrderField{kg.ByPoints, kg.ByTitle, kg.ByReviewCount} {
					page, err := each.Page(&kg.Order{Field: field, Direction: kg.Descending}, kg.Window{First: new(500)})
					require.NoError(t, err)
					all = append(all, append(page.IDs, kg.ID(fmt.Sprint(page.Total))))
				}
			}
			return all
		}
		for range 60 {
			pages(s)
			synctest.Wait()
		}
		for round := range 8 {
			before, said := s, pages(s)
			added := &kg.Wine{Identity: kg.Identity{ID: kg.MintID(kg.KindWine, "new", fmt.Sprint(round))}, Points: new(100.0)}
			change := kg.Batch{Nodes: []kg.Node{added}, Removed: []kg.ID{said[3][0]}}
			for range 20 {
				wine, review := *wines[r.IntN(len(wines))], *reviews[r.IntN(len(reviews))]
				wine.Points, wine.Title, review.WineID = new(float64(80+r.IntN(21))), fmt.Sprint("z", r.Int()), added.ID
				change.Nodes = append(change.Nodes, &wine, &review)
			}
			s = apply(s, change)
			require.Equal(t, pages(throughFile(t, s)), pages(s))
			require.Equal(t, said, pages(before))
		}
	})
}

package index_test

import (
	"cmp"
	"fmt"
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

// cellar is some random wines, with a plain account of their similarity. Its numbers lie on the
// steps that the index rounds to.
type cellar struct {
	kg.Batch
	terms map[kg.ID]*kg.Term
	wines []*kg.Wine
	// Each wine's vectors map terms to their amounts.
	vectors map[kg.Part]map[*kg.Wine]map[kg.ID]float64
}

func (c *cellar) term(kind kg.Kind, name string, parents ...kg.ID) *kg.Term {
	term := &kg.Term{Identity: kg.Identity{ID: kg.MintID(kind, name)}, Kind: kind, Name: name, ParentIDs: parents}
	c.terms[term.ID], c.Nodes = term, append(c.Nodes, term)
	return term
}

// tree has a few roots, and puts each other term under an earlier one.
func (c *cellar) tree(r *rand.Rand, kind kg.Kind, roots, size int, under ...kg.ID) (ids []kg.ID) {
	for n := range size {
		parents := slices.Clone(under)
		if n >= roots {
			parents = append(parents, ids[r.IntN(n)])
		}
		ids = append(ids, c.term(kind, fmt.Sprint(kind, n), parents...).ID)
	}
	return ids
}

func (c *cellar) withWider(ids ...kg.ID) map[kg.ID]float64 {
	all := map[kg.ID]float64{}
	for ids = kg.Without(slices.Clone(ids), ""); len(ids) > 0; ids = ids[1:] {
		all[ids[0]], ids = 1, append(ids, kg.OfKind(c.terms[ids[0]].ParentIDs, ids[0].Kind())...)
	}
	return all
}

func newCellar(size int) *cellar {
	r := rand.New(rand.NewPCG(1, uint64(size)))
	c := &cellar{terms: map[kg.ID]*kg.Term{}, vectors: map[kg.Part]map[*kg.Wine]map[kg.ID]float64{kg.PartPlace: {}, kg.PartGrapes: {}, kg.PartFlavours: {}}}
	regions, grapes := c.tree(r, kg.KindRegion, 4, 40), c.tree(r, kg.KindVariety, 8, 10)
	flavours := c.tree(r, kg.KindDescriptor, 12, 30, c.term(kg.KindSubcategory, "Berry", c.term(kg.KindCategory, "Fruity").ID).ID)
	praise := c.term(kg.KindDescriptor, "superb", c.term(kg.KindSubcategory, "Character", c.term(kg.KindCategory, "Overall").ID).ID)
	offWheel, blend := c.term(kg.KindDescriptor, "editors' choice"), c.term(kg.KindVariety, "House Blend")
	blend.IsBlend, blend.GrapeIDs = true, grapes[:3]
	pick := func(ids ...kg.ID) kg.ID { return ids[r.IntN(1+r.IntN(len(ids)))] }
	maybe := func(value float64) *float64 { return []*float64{nil, &value, &value, &value}[r.IntN(4)] }
	for n := range size {
		wine := &kg.Wine{Identity: kg.Identity{ID: kg.MintID(kg.KindWine, fmt.Sprint(n))}, RegionID: pick(append(regions, "")...)}
		wine.WineryID, wine.CuveeID = kg.MintID(kg.KindWinery, fmt.Sprint(n%(size/30))), kg.MintID(kg.KindCuvee, fmt.Sprint(n%(size/3)))
		wine.Title, wine.Style = []string{"Plain", "Plain", "Gran Reserva"}[r.IntN(3)], []kg.Style{kg.Red, kg.Red, kg.White, kg.Rose, ""}[r.IntN(5)]
		wine.Vintage, wine.Alcohol, wine.Price = new(2010+r.IntN(3)), maybe(11+float64(r.IntN(32))/8), maybe(math.Pow(3, float64(16+r.IntN(24))/8))
		wine.Points = maybe(float64(80 + r.IntN(20)))
		for _, scale := range wine.Taste.Values() {
			*scale = maybe(float64(r.IntN(41)) / 40)
		}
		wine.VarietyIDs = [][]kg.ID{nil, {blend.ID}, {pick(grapes...)}, {pick(grapes...)}, kg.Distinct([]kg.ID{pick(grapes...), pick(grapes...)})}[r.IntN(5)]
		review := &kg.Review{Identity: kg.Identity{ID: kg.MintID(kg.KindReview, fmt.Sprint(n))}, WineID: wine.ID}
		for range r.IntN(6) {
			review.MentionIDs = append(review.MentionIDs, pick(flavours...))
		}
		c.vectors[kg.PartFlavours][wine], c.vectors[kg.PartPlace][wine] = c.withWider(review.MentionIDs...), c.withWider(wine.RegionID)
		c.vectors[kg.PartGrapes][wine] = c.withWider(wine.VarietyIDs...)
		for i := 0; slices.Contains(wine.VarietyIDs, blend.ID) && i < len(blend.GrapeIDs); i++ {
			c.vectors[kg.PartGrapes][wine][blend.GrapeIDs[i]] = 0.5
		}
		review.MentionIDs = kg.Distinct(append(review.MentionIDs, pick(praise.ID, offWheel.ID)))
		c.wines, c.Nodes = append(c.wines, wine), append(c.Nodes, wine, review)
	}
	for _, part := range []kg.Part{kg.PartPlace, kg.PartFlavours} {
		having := map[kg.ID]float64{}
		for _, vector := range c.vectors[part] {
			for id := range vector {
				having[id]++
			}
		}
		for _, vector := range c.vectors[part] {
			for id := range vector {
				vector[id] = math.Sqrt(math.Log1p(float64(size) / having[id]))
			}
		}
	}
	return c
}

func dot(a, b map[kg.ID]float64) (sum float64) {
	for id, amount := range a {
		sum += amount * b[id]
	}
	return sum
}

// similarity is the measure as docs/similarity.md gives it.
func (c *cellar) similarity(a, b *kg.Wine, o index.Options) float64 {
	var sum, total float64
	isChanged := func(part kg.Part) bool {
		return part == kg.PartPlace && o.OtherPlaces || part == kg.PartGrapes && o.OtherGrapes
	}
	count := func(part kg.Part, like float64) {
		weight := kg.BuiltInWeights()[part]
		if places := c.vectors[kg.PartPlace][a]; part == kg.PartPlace {
			weight *= min(1, dot(places, places)/8)
		}
		if part == kg.PartPrice && a.Price == nil {
			weight /= 2
		}
		if isChanged(part) {
			weight = kg.BuiltInWeights().Sum() / 2
		}
		sum, total = sum+weight*like, total+weight
	}
	for part, vectors := range c.vectors {
		x, y := vectors[a], vectors[b]
		switch cosine := dot(x, y) / math.Sqrt(dot(x, x)*dot(y, y)); {
		case len(x) == 0:
		case len(y) == 0:
			count(part, map[kg.Part]float64{kg.PartFlavours: 0.2}[part])
		case isChanged(part):
			count(part, 1-cosine)
		default:
			count(part, cosine)
		}
	}
	compare := func(part kg.Part, x, y *float64, halvings func(x, y float64) float64) {
		if x != nil && y != nil {
			count(part, math.Exp2(-math.Abs(halvings(*x, *y))))
		} else if x != nil {
			count(part, 0.25)
		}
	}
	for i := range kg.Scales {
		compare(kg.PartSweetness+kg.Part(i), *a.Taste.Values()[i], *b.Taste.Values()[i], func(x, y float64) float64 { return 5 * (x - y) })
	}
	compare(kg.PartAlcohol, a.Alcohol, b.Alcohol, func(x, y float64) float64 { return x - y })
	switch {
	case a.Price == nil:
		compare(kg.PartPrice, a.Points, b.Points, func(x, y float64) float64 { return (x - y) / 4 })
	case b.Price == nil && a.Points != nil:
		compare(kg.PartPrice, a.Points, b.Points, func(x, y float64) float64 { return 1 + math.Abs(x-y)/4 })
	default:
		compare(kg.PartPrice, a.Price, b.Price, func(x, y float64) float64 { return math.Log(x/y) / math.Log(3) })
	}
	isGranReserva := func(w *kg.Wine) bool { return w.Style == kg.Red && strings.Contains(w.Title, "Gran") }
	if a.Style != "" && isGranReserva(a) == isGranReserva(b) {
		count(kg.PartType, 1)
	} else if a.Style != "" {
		count(kg.PartType, 0)
	}
	switch {
	case a.Style == b.Style || a.Style == "":
		return sum / total
	case o.AnyStyle:
		return 0.8 * sum / total
	}
	return 0
}

func isLeftOut(known, other *kg.Wine, o index.Options) bool {
	return known.CuveeID == other.CuveeID && (!o.OtherVintages || *known.Vintage == *other.Vintage)
}

// ranked gives the best scores, after the discount for better wines of the same winery.
func ranked(scores map[*kg.Wine]float64, size int, discount func(score float64, ahead int) float64) (best []float64) {
	byWinery := map[kg.ID][]float64{}
	for wine, score := range scores {
		if score > 0 {
			byWinery[wine.WineryID] = append(byWinery[wine.WineryID], -score)
		}
	}
	for _, own := range byWinery {
		slices.Sort(own)
		for ahead, negated := range own {
			best = append(best, discount(-negated, ahead))
		}
	}
	slices.SortFunc(best, func(a, b float64) int { return cmp.Compare(b, a) })
	return best[:min(size, len(best))]
}

func scoresOf(found []index.Likeness) (scores []float64) {
	for _, like := range found {
		scores = append(scores, like.Score)
	}
	return scores
}

func TestSimilarIsTheExactTopUnderAnyFilter(t *testing.T) {
	c, r := newCellar(1500), rand.New(rand.NewPCG(3, 4))
	s, sometimes := apply(index.New(), c.Batch), func() bool { return r.IntN(4) == 0 }
	for _, own := range c.wines[:200] {
		o := index.Options{AnyStyle: sometimes(), OtherVintages: sometimes(), RepeatWineries: sometimes(), OtherGrapes: sometimes(), OtherPlaces: sometimes()}
		filter, size := []*kg.WineFilter{nil, {Price: &kg.Range{Lt: new(10 + 40*r.Float64())}}, {Style: []kg.Style{kg.White}}}[r.IntN(3)], 1+r.IntN(40)
		sel, err := s.Wines(filter)
		require.NoError(t, err)
		found := sel.Similar(own.ID, size, o, nil)

		o.AnyStyle = o.AnyStyle || filter != nil && filter.Style != nil
		scores, byID := map[*kg.Wine]float64{}, kg.ByNodeID(c.wines)
		for _, id := range sel.IDs() {
			if other := byID[id]; !isLeftOut(own, other, o) {
				scores[other] = c.similarity(own, other, o)
			}
		}
		want := ranked(scores, size, func(score float64, ahead int) float64 {
			if o.RepeatWineries {
				return score
			}
			return score * math.Pow(0.9, float64(ahead))
		})
		require.Len(t, found, len(want))
		require.InDeltaSlice(t, want, scoresOf(found), 1e-3, "%+v", o)
		for _, like := range found {
			require.LessOrEqual(t, like.Score, scores[byID[like.ID]]+1e-3)
			for _, flavour := range like.Shared {
				require.Positive(t, c.vectors[kg.PartFlavours][own][flavour.ID]*c.vectors[kg.PartFlavours][byID[like.ID]][flavour.ID], flavour.Name)
			}
		}
	}
}

func (c *cellar) ofStyle(style kg.Style) []*kg.Wine {
	return slices.DeleteFunc(slices.Clone(c.wines), func(w *kg.Wine) bool { return w.Style != style })
}

func TestRecommendIsTheExactTopOfTheMeanSimilarity(t *testing.T) {
	c := newCellar(1500)
	all, reds := apply(index.New(), c.Batch).AllWines(), c.ofStyle(kg.Red)
	for n := range 30 {
		liked, disliked := reds[10*n:][:1+n%6], reds[10*n+6:][:n%3]
		scores := map[*kg.Wine]float64{}
		for _, other := range reds {
			if slices.ContainsFunc(slices.Concat(liked, disliked), func(known *kg.Wine) bool { return isLeftOut(known, other, index.Options{}) }) {
				continue
			}
			for _, wine := range liked {
				scores[other] += c.similarity(wine, other, index.Options{}) / float64(len(liked))
			}
			for _, wine := range disliked {
				scores[other] -= c.similarity(wine, other, index.Options{}) / float64(2*len(disliked))
			}
		}
		found, err := all.Recommend(kg.IDsOf(liked), kg.IDsOf(disliked), 10, index.Options{})
		require.NoError(t, err)
		require.Len(t, found, 10)
		require.InDeltaSlice(t, ranked(scores, 10, func(score float64, ahead int) float64 { return score - float64(ahead) }), scoresOf(found), 1e-3)
		for _, like := range found {
			other, closest := kg.ByNodeID(reds)[like.ID], kg.ByNodeID(liked)[like.Like]
			for _, wine := range liked {
				require.LessOrEqual(t, c.similarity(wine, other, index.Options{}), c.similarity(closest, other, index.Options{})+1e-3)
			}
		}
	}
}

func TestRecommendOffersEachLikedStyleAndRepeatsAWineryLast(t *testing.T) {
	c := newCellar(1500)
	all, byID := apply(index.New(), c.Batch).AllWines(), kg.ByNodeID(c.wines)
	liked := kg.IDsOf(append(c.ofStyle(kg.Red)[:3], c.ofStyle(kg.White)[0]))
	tally := func(size int) (map[kg.Style]int, map[kg.ID]bool) {
		found, err := all.Recommend(liked, nil, size, index.Options{})
		require.NoError(t, err)
		require.Len(t, found, size)
		styles, wineries := map[kg.Style]int{}, map[kg.ID]bool{}
		for _, like := range found {
			styles[byID[like.ID].Style]++
			wineries[byID[like.ID].WineryID] = true
		}
		return styles, wineries
	}
	styles, wineries := tally(12)
	assert.Len(t, wineries, 12)
	assert.Len(t, styles, 2)
	assert.Greater(t, styles[kg.Red], styles[kg.White])
	_, wineries = tally(80)
	assert.Len(t, wineries, 50)
}

func TestReplicasRankAlikeWhateverTheOrderOfTheirRows(t *testing.T) {
	c := newCellar(600)
	first, edited := apply(index.New(), c.Batch), index.New()
	rand.New(rand.NewPCG(5, 6)).Shuffle(len(c.Nodes), func(i, j int) { c.Nodes[i], c.Nodes[j] = c.Nodes[j], c.Nodes[i] })
	for nodes := range slices.Chunk(c.Nodes, 50) {
		edited = apply(edited, kg.Batch{Nodes: nodes})
	}
	said := func(s *index.Snapshot) (all []string) {
		for _, wine := range c.wines[:100] {
			for _, like := range s.AllWines().Similar(wine.ID, 10, index.Options{}, nil) {
				common := s.InCommon(wine.ID, like.ID)
				all = append(all, fmt.Sprint(like.ID, like.Score, kg.IDsOf(like.Shared), common.Place, kg.IDsOf(common.Grapes)))
			}
		}
		return all
	}
	assert.Equal(t, said(first), said(edited))
	assert.Equal(t, said(first), said(throughFile(t, edited)))
}

func TestAGraphRanksByTheWeightsThatItHolds(t *testing.T) {
	c := newCellar(600)
	learned := &kg.Weighting{Identity: kg.Identity{ID: kg.WeightingID}, Pairs: 2000, Weights: kg.Weights{kg.PartPlace: 3}}
	before := apply(index.New(), c.Batch)
	after := apply(before, kg.Batch{Nodes: []kg.Node{learned}})
	assert.Equal(t, kg.BuiltInWeights(), before.Weights())
	assert.Equal(t, *learned, throughFile(t, after).Weighting())
	own := c.wines[slices.IndexFunc(c.wines, func(w *kg.Wine) bool { return w.RegionID == kg.MintID(kg.KindRegion, "Region0") })]
	best := after.AllWines().Similar(own.ID, 1, index.Options{}, nil)[0]
	assert.InDelta(t, 1, best.Score, 1e-5)
	assert.Equal(t, own.RegionID, kg.ByNodeID(c.wines)[best.ID].RegionID)
}

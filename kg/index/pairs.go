package index

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Weights are those that the graph has learned for similarity's parts, or else the built-in ones.
func (s *Snapshot) Weights() kg.Weights { return s.Weighting().Weights }

// Weighting has no pairs if the graph has learned nothing.
func (s *Snapshot) Weighting() kg.Weighting {
	w := kg.Weighting{Identity: kg.Identity{ID: kg.WeightingID}, Weights: kg.BuiltInWeights()}
	row := s.tableOf(kg.KindWeighting).row(w.ID)
	if pairs := s.column(weightingPairs).get(row); pairs > 0 {
		w.Pairs = pairs
		for part, f := range weightingParts {
			// Cypher can write anything.
			if weight := s.column(f).get(row); weight >= 0 && !math.IsInf(weight, 1) {
				w.Weights[part] = weight
			}
		}
	}
	return w
}

// Pair is two accounts of what ought to be alike: two vintages of a cuvée, or two critics' notes on one bottle.
type Pair struct {
	// Group is the cuvée, or the wine if it has none.
	Group kg.ID
	a, b  account
}

// account is a wine, as all its notes describe it or as one review does.
type account struct{ wine, review uint32 }

// Pairs has one of each cuvée with several vintages, and one of each wine with several critics, in
// the order of their groups.
func (s *Snapshot) Pairs() (pairs []Pair) {
	cuvees, vintage := s.list(wineCuvee), s.column(wineVintage)
	for _, cuvee := range cuvees.used {
		if a, b := twoOf(s.wines.table, cuvees.rows.at(cuvee), func(x, y uint32) bool { return vintage.at(x) != vintage.at(y) }); b != 0 {
			pairs = append(pairs, Pair{s.tableOf(kg.KindCuvee).id(cuvee), account{wine: a}, account{wine: b}})
		}
	}
	for _, wine := range s.lazy.allWines() {
		if a, b := twoOf(s.reviews.table, s.list(reviewWine).rows.at(wine), func(x, y uint32) bool {
			return !s.isFlawed(x) && !s.isFlawed(y) && s.haveOtherCritics(x, y)
		}); b != 0 {
			group := s.wines.id(wine)
			for _, cuvee := range cuvees.keys.at(wine) {
				group = s.tableOf(kg.KindCuvee).id(cuvee)
			}
			pairs = append(pairs, Pair{group, account{wine, a}, account{wine, b}})
		}
	}
	slices.SortFunc(pairs, func(x, y Pair) int {
		return cmp.Or(cmp.Compare(x.Group, y.Group), cmp.Compare(s.reviews.id(x.a.review), s.reviews.id(y.a.review)))
	})
	return pairs
}

// twoOf picks the row with the least ID, and the next that differs from it. B is 0 if none does.
func twoOf(t *table, rows []uint32, differ func(a, b uint32) bool) (a, b uint32) {
	if len(rows) < 2 {
		return 0, 0
	}
	rows = t.byID(rows)
	if i := slices.IndexFunc(rows, func(other uint32) bool { return differ(rows[0], other) }); i > 0 {
		return rows[0], rows[i]
	}
	return 0, 0
}

func (t *table) byID(rows []uint32) []uint32 {
	return slices.SortedFunc(slices.Values(rows), func(x, y uint32) int { return cmp.Compare(t.id(x), t.id(y)) })
}

// Contrasts compares each pair with some other wines of its style. A contrast has, for each part, how much
// more like the pair's first account its second is than the other wine, or NaN if that is not known.
// Most wines of a style differ in grape and place, and would teach nothing of the other parts, so the
// others are drawn in equal numbers from the style, from those of the same grapes, and from those of the same place.
func (s *Snapshot) Contrasts(pairs []Pair, each int) (contrasts []kg.Weights) {
	type stratum struct{ style, term uint32 }
	strataOf := func(wine uint32) []stratum {
		style := s.styleOf(wine)
		strata := []stratum{{style, 0}}
		for _, edge := range []*kg.Field{wineVarieties, wineRegion} {
			if terms := s.list(edge).keys.at(wine); len(terms) > 0 {
				strata = append(strata, stratum{style, s.terms.byID(terms)[0]})
			}
		}
		return strata
	}
	members := map[stratum][]uint32{}
	for _, wine := range s.wines.byID(s.lazy.allWines()) {
		for _, in := range strataOf(wine) {
			members[in] = append(members[in], wine)
		}
	}
	random, cuvees := rand.New(rand.NewPCG(1, 2)), &s.list(wineCuvee).keys
	for _, pair := range pairs {
		own, within := pair.a.wine, s.likenessByPart(pair.a, pair.b)
		for _, in := range slices.Repeat(strataOf(own), each) {
			other := members[in][random.IntN(len(members[in]))]
			if other == own || len(intersection(cuvees.at(own), cuvees.at(other))) > 0 {
				continue
			}
			contrast := s.likenessByPart(pair.a, account{wine: other})
			for part := range contrast {
				contrast[part] = within[part] - contrast[part]
			}
			contrasts = append(contrasts, contrast)
		}
	}
	return contrasts
}

// likenessByPart is NaN for a part that either account lacks.
func (s *Snapshot) likenessByPart(a, b account) (like kg.Weights) {
	r, c := s.lazy.rarities(), &s.cohorts
	x, y := s.cohortOf(a.wine), s.cohortOf(b.wine)
	flavoursIn := func(told account) vector {
		if told.review != 0 {
			return vector{listed: s.reviews.descriptors.keys.at(told.review)} // All but flavours have no rarity.
		}
		return s.flavoursOf(told.wine)
	}
	like[kg.PartGrapes], like[kg.PartPlace] = c.grapesOf(x).cosine(c.grapesOf(y), r), s.narrowness(x)*c.placesOf(x).cosine(c.placesOf(y), r)
	like[kg.PartType], like[kg.PartFlavours] = flag(c.types.at(x) == c.types.at(y)), flavoursIn(a).cosine(flavoursIn(b), r)
	ours, theirs := s.wines.levels.at(a.wine), s.wines.levels.at(b.wine)
	counted := gaugesOf(ours)
	for _, g := range gauges {
		// One bottle has one profile and one price, whoever tastes it.
		if like[g.part] = null; counted[g.part] > 0 && a.wine != b.wine {
			if i := counted[g.part] - 1; levelAt(theirs, i) != 0 {
				like[g.part] = likeLevels(levelAt(ours, i), levelAt(theirs, i))
			}
		}
	}
	if counted[kg.PartPrice] == pointsGauge+1 {
		like[kg.PartPrice] *= byPointsAlone
	}
	return like
}

package customers

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/collab"
)

// basis is one part of a score.
type basis int

const (
	byPoints basis = iota
	byCustomers
	bySimilarity
	byPopularity
)

// Each part is scaled so that its best wine has 1, and then has these weights.
const (
	customersWeight  = 1.0
	similarityWeight = 0.1
	popularityWeight = 0.02
	pointsWeight     = 0.001
	// A wine that too few have chosen has no neighbours. In their place it gets newWineWeight over its rank by similarity.
	newWineWeight = 0.4
)

const (
	// opinionsHeard is how many of a history's newest wines the others are compared with.
	opinionsHeard = 20
	// popularScanned bounds the search for popular wines under a filter.
	popularScanned = 4000
)

// pick is a candidate. Its Score is the sum of its parts, and its basis the largest of them.
type pick struct {
	index.Likeness
	basis   basis
	largest float64
}

func (p *pick) add(basis basis, part float64) {
	if p.Score += part; part > p.largest {
		p.basis, p.largest = basis, part
	}
}

type candidates struct {
	among  *index.Selection
	model  *collab.Model
	picks  []pick
	places map[kg.ID]int
}

// of adds a wine if it is no candidate yet. The result is valid until the next call.
func (c *candidates) of(wine kg.ID) *pick {
	place, seen := c.places[wine]
	if !seen {
		place, c.places[wine] = len(c.picks), len(c.picks)
		c.picks = append(c.picks, pick{Likeness: index.Likeness{Scored: index.Scored{ID: wine}}})
	}
	return &c.picks[place]
}

// blend ranks the selected wines that a history has not tried. Scores are from 0 to 1.
func blend(among *index.Selection, model *collab.Model, history collab.History, size int, options index.Options) []pick {
	among = among.Except(history.Tried())
	predictions := model.Predict(history)
	c := &candidates{among, model, make([]pick, 0, len(predictions)), make(map[kg.ID]int, len(predictions))}
	// There must be others to take the place of those that low ratings push down.
	depth := 2*size + 10
	suiting := c.addPredicted(predictions)
	if suiting+c.addPopular(depth) < depth {
		for rank, hit := range among.BestRated(depth) {
			c.of(hit.ID).add(byPoints, pointsWeight/float64(1+rank))
		}
	}
	opinions, likesAny := opinionsOf(history)
	affinity := among.Affinity(opinions, options)
	defer affinity.Close()
	if likesAny {
		// Where neighbours fill the list, only the most similar wines can still get on it.
		c.addSimilar(affinity, max(size-suiting, (size+2)/3))
	} else {
		for i := range c.picks {
			c.picks[i].add(bySimilarity, -similarityWeight*affinity.Score(c.picks[i].ID))
		}
	}
	return explained(c.best(size), affinity)
}

// addPredicted returns how many of the selected wines suit the history.
func (c *candidates) addPredicted(predictions []collab.Prediction) (suiting int) {
	predictions = slices.DeleteFunc(predictions, func(p collab.Prediction) bool { return p.Score == 0 || !c.among.Has(p.Wine) })
	scale := 0.0
	for _, p := range predictions {
		scale = max(scale, math.Abs(p.Score))
	}
	for _, p := range predictions {
		candidate := c.of(p.Wine)
		candidate.add(byCustomers, customersWeight*p.Score/scale)
		if candidate.Like = p.Source; p.Score > 0 {
			suiting++
		}
	}
	return suiting
}

// addPopular returns how many candidates it has added.
func (c *candidates) addPopular(size int) int {
	wines, before := c.model.Popular(), len(c.picks)
	if len(wines) > popularScanned {
		if wines = wines[:popularScanned]; c.among.Count() <= popularScanned {
			wines, size = c.among.IDs(), popularScanned
		}
	}
	for i := 0; i < len(wines) && size > 0; i++ {
		if c.among.Has(wines[i]) && c.model.Popularity(wines[i]) > 0 {
			c.of(wines[i]).add(byPopularity, popularityWeight*c.model.Popularity(wines[i]))
			size--
		}
	}
	return len(c.picks) - before
}

// opinionsOf gives somebody who likes nothing the opposite opinions, which find what to avoid.
func opinionsOf(history collab.History) (opinions []index.Opinion, likesAny bool) {
	for place, c := range history[:min(len(history), opinionsHeard)] {
		opinions, likesAny = append(opinions, index.Opinion{Wine: c.Wine, Weight: history.WeightAt(place)}), likesAny || c.Weight() > 0
	}
	for i := 0; i < len(opinions) && !likesAny; i++ {
		opinions[i].Weight *= -1
	}
	return opinions, likesAny
}

func (c *candidates) addSimilar(affinity *index.Affinity, size int) {
	best := 0.0
	for rank, hit := range affinity.Best(size) {
		best = max(best, hit.Score)
		if p := c.of(hit.ID); hit.Score > 0 && c.model.Popularity(hit.ID) == 0 {
			p.add(bySimilarity, newWineWeight/float64(1+rank))
		}
	}
	for i := 0; i < len(c.picks) && best > 0; i++ {
		c.picks[i].add(bySimilarity, similarityWeight*affinity.Score(c.picks[i].ID)/best)
	}
}

func (c *candidates) best(size int) (picks []pick) {
	top := kg.NewTop(size, func(a, b *pick) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ID, b.ID)) })
	for i := range c.picks {
		top.Offer(&c.picks[i])
	}
	for _, p := range top.Sorted() {
		p.Score = min(max(p.Score/(customersWeight+similarityWeight+popularityWeight+pointsWeight), 0), 1)
		picks = append(picks, *p)
	}
	return picks
}

// explained leaves each pick with the customer's wine that it rests on, if there is one.
func explained(picks []pick, affinity *index.Affinity) []pick {
	var (
		similar []index.Scored
		places  []int
	)
	for i, p := range picks {
		switch p.basis {
		case bySimilarity:
			similar, places = append(similar, p.Scored), append(places, i)
		case byPoints, byPopularity:
			picks[i].Like = ""
		}
	}
	if len(similar) > 0 {
		for i, likeness := range affinity.Explain(similar) {
			picks[places[i]].Likeness = likeness
		}
	}
	return picks
}

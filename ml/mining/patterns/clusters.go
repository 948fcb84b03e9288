package patterns

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/model/sparse"
)

// Cluster is a group of reviews with like attributes.
type Cluster struct {
	// Members index the selection's baskets, the most typical first.
	Members []int
	Keys    []KeyAttribute
	// MeanPoints is NaN if no member has points.
	MeanPoints float64
}

// KeyNames names the cluster's key attributes.
func (c Cluster) KeyNames() []string {
	names := make([]string, len(c.Keys))
	for i, key := range c.Keys {
		names[i] = key.Name
	}
	return names
}

// MaxClusters is the most clusters that can be asked for.
const MaxClusters = 30

const (
	keysPerCluster = 8
	// The centres are found in a sample of this size; every review then joins the nearest.
	clusterSample = 10_000
)

// Clusters groups the reviews that have attributes into at most count clusters, largest first, by
// spherical k-means on attributes weighted by their rarity.
func (s Selection) Clusters(ctx context.Context, count int) ([]Cluster, error) {
	if count < 2 || count > MaxClusters {
		return nil, kg.InvalidField("count", "the number of clusters must be from 2 to %d", MaxClusters)
	}
	all, members, rows := s.vectors()
	if needed := max(MinReviews, 2*count); len(rows) < needed {
		return nil, kg.Errorf(kg.Invalid, "%d clusters need at least %d reviews with descriptors, and there are %d", count, needed, len(rows))
	}
	centres, err := findCentres(ctx, rows, len(s.Names), count)
	if err != nil {
		return nil, err
	}

	clusters := make([]Cluster, count)
	closeness := make([]float64, len(s.Baskets))
	for i, row := range rows {
		var nearest int
		nearest, closeness[members[i]] = nearestCentre(&centres, row)
		clusters[nearest].Members = append(clusters[nearest].Members, members[i])
	}
	clusters = slices.DeleteFunc(clusters, func(c Cluster) bool { return len(c.Members) == 0 })
	for i := range clusters {
		slices.SortFunc(clusters[i].Members, func(a, b int) int { return cmp.Or(cmp.Compare(closeness[b], closeness[a]), a-b) })
		s.describe(&clusters[i], all)
	}
	slices.SortStableFunc(clusters, func(a, b Cluster) int { return len(b.Members) - len(a.Members) })
	return clusters, nil
}

// vectors gives a unit vector for each basket that has attributes, and the index of that basket.
func (s Selection) vectors() (all *tally, members []int, rows []sparse.Vector) {
	all = s.newTally()
	for i, basket := range s.Baskets {
		if len(basket.Attributes) > 0 {
			all.add(basket)
			members = append(members, i)
		}
	}
	rarity := make([]float32, len(s.Names))
	for attribute := range rarity {
		rarity[attribute] = float32(-math.Log(all.probability(attribute)))
	}
	var packer sparse.Packer
	var row sparse.Vector
	for _, member := range members {
		row = row[:0]
		for _, attribute := range s.Baskets[member].Attributes {
			row = append(row, sparse.Entry{Column: attribute, Value: rarity[attribute]})
		}
		row.Normalize()
		rows = append(rows, packer.Copy(row))
	}
	return all, members, rows
}

func (s Selection) describe(cluster *Cluster, all *tally) {
	inside := s.newTally()
	var points []float64
	for _, member := range cluster.Members {
		basket := s.Baskets[member]
		inside.add(basket)
		if basket.Points > 0 {
			points = append(points, float64(basket.Points))
		}
	}
	outside := &tally{all.size - inside.size, slices.Clone(all.having)}
	for attribute, count := range inside.having {
		outside.having[attribute] -= count
	}
	cluster.Keys, cluster.MeanPoints = s.keysOf(inside, outside, keysPerCluster), metrics.Mean(points)
}

// findCentres keeps the best of a few starts.
func findCentres(ctx context.Context, rows []sparse.Vector, width, count int) (best sparse.Classes, err error) {
	const starts, maxRounds = 4, 25
	random := rand.New(rand.NewPCG(1, 1))
	sample := slices.Clone(rows)
	random.Shuffle(len(sample), func(a, b int) { sample[a], sample[b] = sample[b], sample[a] })
	sample = sample[:min(len(sample), clusterSample)]

	bestFit := -1.0
	for range starts {
		assigned := make([]int, len(sample))
		centres, fit := seedCentres(random, sample, width, count), 0.0
		for range maxRounds {
			if err := ctx.Err(); err != nil {
				return best, err
			}
			before := fit
			fit = 0
			for i, row := range sample {
				var closeness float64
				assigned[i], closeness = nearestCentre(&centres, row)
				fit += closeness
			}
			if centres = centresOf(sample, assigned, width, count); fit-before < 1e-4*fit {
				break
			}
		}
		if fit > bestFit {
			best, bestFit = centres, fit
		}
	}
	return best, nil
}

// seedCentres starts each centre at a review, drawn with a probability that grows with its distance from
// the centres so far (k-means++).
func seedCentres(random *rand.Rand, rows []sparse.Vector, width, count int) sparse.Classes {
	seeds, centres := make([]sparse.Vector, count), make([]int, count)
	closeness := make([]float64, len(rows))
	for centre := range seeds {
		total := 0.0
		for i, row := range rows {
			weight := (1 - closeness[i]) * (1 - closeness[i])
			if total += weight; random.Float64()*total <= weight {
				seeds[centre], centres[centre] = row, centre
			}
		}
		seed := centresOf(seeds[centre:centre+1], []int{0}, width, 1)
		for i, row := range rows {
			closeness[i] = max(closeness[i], seed.Scores(row)[0])
		}
	}
	return centresOf(seeds, centres, width, count)
}

func centresOf(rows []sparse.Vector, assigned []int, width, count int) sparse.Classes {
	centres := sparse.Classes{Columns: make([]float32, width*count), Biases: make([]float32, count)}
	for i, row := range rows {
		for _, entry := range row {
			centres.Columns[int(entry.Column)*count+assigned[i]] += entry.Value
		}
	}
	squares := make([]float64, count)
	for at, weight := range centres.Columns {
		squares[at%count] += float64(weight * weight)
	}
	for at, weight := range centres.Columns {
		if weight > 0 {
			centres.Columns[at] /= float32(math.Sqrt(squares[at%count]))
		}
	}
	return centres
}

func nearestCentre(centres *sparse.Classes, row sparse.Vector) (centre int, closeness float64) {
	scores := centres.Scores(row)
	closeness = slices.Max(scores)
	return slices.Index(scores, closeness), closeness
}

// ClusterTable shows what Clusters found.
func ClusterTable(clusters []Cluster) table.Table {
	t := table.New("Flavour clusters", "Reviews", "Mean points", "Key attributes")
	for _, cluster := range clusters {
		t.Add(len(cluster.Members), table.Fixed(cluster.MeanPoints, 1), strings.Join(cluster.KeyNames(), ", "))
	}
	return t
}

package critics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// MinShared is the fewest wines on which two critics are compared.
const MinShared = 10

// Agreement compares two critics on the wines that both gave points to. An undefined statistic is NaN.
type Agreement struct {
	First, Second string
	Wines         int
	// Difference is how many points more the first gives, and Gap how far apart they are, on average.
	Difference, Gap   float64
	Pearson, Spearman float64
	// SameGrade is the share of wines that both put on one side of the threshold, and Kappa is the
	// same beyond chance.
	SameGrade, Kappa float64
	// Overlap is the mean Jaccard similarity of their descriptors for one wine. ChanceOverlap is
	// that for different wines.
	Overlap, ChanceOverlap float64
}

// Agreements compares every two critics, and every two publications, with MinShared wines or more,
// those with the most first. If there are none, that is a kg.Invalid error.
func Agreements(w *wheel.Wheel, records []kg.Record, threshold int) ([]Agreement, error) {
	wines := byWine(records)
	shared := sharedWines(wines, Of)
	for critics, pairs := range sharedWines(wines, publicationOf) {
		if len(pairs) >= len(shared[critics]) {
			shared[critics] = pairs
		}
	}
	var agreements []Agreement
	for critics, pairs := range shared {
		if len(pairs) >= MinShared {
			agreement := compare(w, pairs, threshold)
			agreement.First, agreement.Second = critics[0], critics[1]
			agreements = append(agreements, agreement)
		}
	}
	if len(agreements) == 0 {
		return nil, kg.Errorf(kg.Invalid, "no two critics gave points to %d of the same wines", MinShared)
	}
	slices.SortFunc(agreements, func(a, b Agreement) int {
		return cmp.Or(cmp.Compare(b.Wines, a.Wines), cmp.Compare(a.First, b.First), cmp.Compare(a.Second, b.Second))
	})
	return agreements, nil
}

// sharedWines pairs, for every two critics, one review by each of every wine that both gave points to.
func sharedWines(wines [][]*kg.Record, criticOf func(*kg.Record) string) map[[2]string][][2]*kg.Record {
	// No real wine has more critics, and their pairs grow with the square.
	const maxCritics = 50
	shared := map[[2]string][][2]*kg.Record{}
	for _, reviews := range wines {
		reviews = slices.DeleteFunc(slices.Clone(reviews), func(review *kg.Record) bool { return review.Points == nil || criticOf(review) == "" })
		slices.SortFunc(reviews, func(a, b *kg.Record) int {
			return cmp.Or(cmp.Compare(criticOf(a), criticOf(b)), cmp.Compare(a.Text, b.Text), cmp.Compare(*a.Points, *b.Points))
		})
		reviews = slices.CompactFunc(reviews, func(a, b *kg.Record) bool { return criticOf(a) == criticOf(b) })
		reviews = reviews[:min(len(reviews), maxCritics)]
		for i, first := range reviews {
			for _, second := range reviews[i+1:] {
				critics := [2]string{criticOf(first), criticOf(second)}
				shared[critics] = append(shared[critics], [2]*kg.Record{first, second})
			}
		}
	}
	return shared
}

func compare(w *wheel.Wheel, pairs [][2]*kg.Record, threshold int) Agreement {
	// A file often lists like wines together, which would make their overlap look like chance.
	slices.SortFunc(pairs, func(a, b [2]*kg.Record) int { return cmp.Compare(kg.Digest(a[0].Title), kg.Digest(b[0].Title)) })
	var points [2][]float64
	var grades [2][]bool
	var descriptors [2][]map[int]bool
	for _, pair := range pairs {
		for side, review := range pair {
			points[side], grades[side] = append(points[side], float64(*review.Points)), append(grades[side], *review.Points >= threshold)
			mentioned := map[int]bool{}
			for _, mention := range w.Match(review.Text) {
				if !mention.Negated {
					mentioned[mention.Descriptor] = true
				}
			}
			for _, name := range review.Descriptors {
				stated, _ := w.Stated(name)
				for _, descriptor := range stated {
					mentioned[descriptor] = true
				}
			}
			descriptors[side] = append(descriptors[side], mentioned)
		}
	}
	overlapAt := func(shift int) float64 {
		sum := 0.0
		for i, first := range descriptors[0] {
			sum += jaccard(first, descriptors[1][(i+shift)%len(pairs)])
		}
		return sum / float64(len(pairs))
	}
	return Agreement{
		Wines:      len(pairs),
		Difference: metrics.Mean(points[0]) - metrics.Mean(points[1]), Gap: metrics.MAE(points[0], points[1]),
		Pearson: metrics.Pearson(points[0], points[1]), Spearman: metrics.Spearman(points[0], points[1]),
		SameGrade: metrics.Accuracy(grades[0], grades[1]), Kappa: metrics.Kappa(grades[0], grades[1]),
		Overlap: overlapAt(0), ChanceOverlap: overlapAt(1),
	}
}

func jaccard(first, second map[int]bool) float64 {
	both := 0
	for descriptor := range first {
		if second[descriptor] {
			both++
		}
	}
	return metrics.Share(both, max(len(first)+len(second)-both, 1))
}

// Table shows agreements that were measured at a threshold.
func Table(agreements []Agreement, threshold int) table.Table {
	t := table.New("How far critics agree on the same wines", "First", "Second", "Wines", "First's lead", "Mean gap", "Pearson",
		"Spearman", fmt.Sprintf("Same side of %d %%", threshold), "Kappa", "Overlap %", "By chance %")
	for _, a := range agreements {
		t.Add(a.First, a.Second, a.Wines, table.Fixed(a.Difference, 2), table.Fixed(a.Gap, 2), table.Fixed(a.Pearson, 2),
			table.Fixed(a.Spearman, 2), table.Percent(a.SameGrade), table.Fixed(a.Kappa, 2), table.Percent(a.Overlap), table.Percent(a.ChanceOverlap))
	}
	t.Notef("Overlap is the Jaccard similarity of their descriptors for one wine; by chance, for two different wines.")
	return t
}

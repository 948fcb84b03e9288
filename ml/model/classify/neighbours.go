package classify

import (
	"cmp"
	"math"
	"slices"

	"github.com/winegraph/winegraph/ml/model/sparse"
)

// A search takes time in proportion to the examples, so a larger corpus is sampled.
const maxNeighbours = 100_000

// neighbours is an inverted index of the examples.
type neighbours struct {
	K, Scored int
	// Postings lists, for each feature, the examples that have it, in order.
	Postings [][]uint32
	// Sizes and Classes are indexed by example.
	Sizes   []uint16
	Classes []int16
}

// newNeighbours takes the square root of the number of examples if k is 0, made odd.
func newNeighbours(p problem, k int) *neighbours {
	rows := p.rows[:min(len(p.rows), maxNeighbours)]
	k = cmp.Or(k, int(math.Sqrt(float64(len(rows))))|1)
	n := &neighbours{K: min(k, len(rows)), Scored: p.scored, Postings: make([][]uint32, p.width)}
	for i, row := range rows {
		n.Sizes, n.Classes = append(n.Sizes, uint16(len(row))), append(n.Classes, int16(p.classes[i]))
		for _, entry := range row {
			n.Postings[entry.Column] = append(n.Postings[entry.Column], uint32(i))
		}
	}
	return n
}

// search holds the memory that one query after another reuses.
type search struct {
	*neighbours
	shared []uint16
	// A candidate is its distance and then its example, so candidates sort nearest first.
	candidates []uint64
}

func (n *neighbours) newSearch() *search {
	return &search{neighbours: n, shared: make([]uint16, len(n.Sizes))}
}

// nearest gives the K nearest examples as candidates. Of equally near ones, the first win.
func (s *search) nearest(row sparse.Vector) []uint64 {
	clear(s.shared)
	for _, entry := range row {
		for _, example := range s.Postings[entry.Column] {
			s.shared[example]++
		}
	}
	candidates := s.candidates[:0]
	// Once K candidates are known, only an example more similar than the last of them can get in.
	barShared, barUnion, fewest := -1, 1, uint16(0)
	for example, shared := range s.shared {
		if shared < fewest {
			continue
		}
		union := len(row) + int(s.Sizes[example]) - int(shared)
		if int(shared)*barUnion <= barShared*union && barShared >= 0 {
			continue
		}
		distance := 1 - float32(shared)/float32(max(union, 1))
		candidates = append(candidates, uint64(math.Float32bits(distance))<<32|uint64(example))
		if len(candidates) == 2*s.K {
			slices.Sort(candidates)
			candidates = candidates[:s.K]
			last := uint32(candidates[s.K-1])
			barShared = int(s.shared[last])
			barUnion = max(len(row)+int(s.Sizes[last])-barShared, 1)
			fewest = uint16(barShared*len(row)/barUnion + 1)
		}
	}
	slices.Sort(candidates)
	s.candidates = candidates
	return candidates[:s.K]
}

// scores gives the logarithm of each class's votes, less that of "no" in a yes-or-no task.
func (s *search) scores(row sparse.Vector) []float64 {
	// Half a vote each keeps a unanimous vote short of certainty.
	const start = 0.5
	votes := slices.Repeat([]float64{start}, s.Scored)
	for _, candidate := range s.nearest(row) {
		if class := s.Classes[uint32(candidate)]; class >= 0 {
			votes[class]++
		}
	}
	if s.Scored == 1 {
		votes[0] /= float64(s.K) + 2*start - votes[0]
	}
	for class := range votes {
		votes[class] = math.Log(votes[class])
	}
	return votes
}

// contributions credits each attribute with the votes of the neighbours that share it, beyond the
// votes that so many examples taken at random would give.
func (s *search) contributions(row sparse.Vector, class int) []float64 {
	usual := 0.0
	for _, other := range s.Classes {
		if int(other) == class {
			usual += 1 / float64(len(s.Classes))
		}
	}
	weights := make([]float64, len(row))
	for _, candidate := range s.nearest(row) {
		example, vote := uint32(candidate), -usual
		if int(s.Classes[example]) == class {
			vote++
		}
		for i, entry := range row {
			if _, shares := slices.BinarySearch(s.Postings[entry.Column], example); shares {
				weights[i] += vote / float64(s.K) / float64(s.shared[example])
			}
		}
	}
	return weights
}

package meaning

import (
	"math"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/neural"
)

// vector is an embedding in a quarter of the memory; its cosines are off by about 0.001.
type vector struct {
	values [neural.EmbeddingDimensions]int8
	// scale gives the values a length of one.
	scale float32
}

// quantise returns nil for values of another encoder, and for zeros.
func quantise(values []float32) *vector {
	var largest float32
	for _, value := range values {
		largest = max(largest, value, -value)
	}
	if len(values) != neural.EmbeddingDimensions || largest == 0 {
		return nil
	}
	v := &vector{}
	for i, value := range values {
		v.values[i] = int8(math.Round(float64(value / largest * math.MaxInt8)))
	}
	v.scale = float32(1 / math.Sqrt(float64(v.dot(v))))
	return v
}

// dot is exact, so every replica ranks alike.
func (v *vector) dot(other *vector) int32 {
	var a, b, c, d int32
	for i := 0; i < len(v.values)-3; i += 4 {
		a += int32(v.values[i]) * int32(other.values[i])
		b += int32(v.values[i+1]) * int32(other.values[i+1])
		c += int32(v.values[i+2]) * int32(other.values[i+2])
		d += int32(v.values[i+3]) * int32(other.values[i+3])
	}
	return a + b + c + d
}

// vectors holds each review's embedding. It is safe for concurrent use.
type vectors struct {
	mutex    sync.RWMutex
	byReview map[kg.ID]*vector
}

func (t *vectors) get(review kg.ID) *vector {
	t.mutex.RLock()
	defer t.mutex.RUnlock()
	return t.byReview[review]
}

// set forgets the review if there are no values.
func (t *vectors) set(review kg.ID, values []float32) {
	v := quantise(values)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if v == nil {
		delete(t.byReview, review)
	} else {
		t.byReview[review] = v
	}
}

// mean points the way that the reviews do together. It is nil if none of them has an embedding.
func (t *vectors) mean(reviews []kg.ID) *vector {
	sum := make([]float32, neural.EmbeddingDimensions)
	for _, review := range reviews {
		if v := t.get(review); v != nil {
			for i, value := range v.values {
				sum[i] += float32(value) * v.scale
			}
		}
	}
	return quantise(sum)
}

// likenessTo is an index.Meaning's Likeness. Nothing is like nil.
func (t *vectors) likenessTo(sought *vector) func(kg.ID) (float32, bool) {
	return func(review kg.ID) (float32, bool) {
		v := t.get(review)
		if v == nil || sought == nil {
			return 0, false
		}
		return float32(v.dot(sought)) * v.scale * sought.scale, true
	}
}

package meaning

import (
	"encoding/binary"
	"math"

	"github.com/winegraph/winegraph/ml/neural"
)

const (
	dimensions = neural.EmbeddingDimensions
	// Values run from -reach to reach, and are kept with reach added. Four products of two then fit in 16 bits.
	reach = 63
)

// vector is an embedding in a quarter of the memory; its cosines are off by about 0.001.
type vector struct {
	raised [dimensions]byte
	// sum is that of the values, and scale gives them a length of one.
	sum   int32
	scale float32
}

// quantise returns nil for values of another encoder, and for zeros.
func quantise(values []float32) *vector {
	var largest float32
	for _, value := range values {
		largest = max(largest, value, -value)
	}
	if len(values) != dimensions || largest == 0 {
		return nil
	}
	v, squares := &vector{}, int32(0)
	for i, value := range values {
		whole := int32(math.Round(float64(value / largest * reach)))
		v.raised[i], v.sum, squares = byte(whole+reach), v.sum+whole, squares+whole*whole
	}
	v.scale = float32(1 / math.Sqrt(float64(squares)))
	return v
}

func (v *vector) at(i int) float32 { return float32(int(v.raised[i])-reach) * v.scale }

// probe is a vector laid out to be compared with many. Of every eight values, the even and the odd
// ones each fill a word, in reverse and 16 bits apart. Multiplied by such a word in forward order,
// its top 16 bits are the sum of four products.
type probe struct {
	*vector
	words [dimensions / 8]struct{ even, odd uint64 }
}

func newProbe(v *vector) *probe {
	p := &probe{vector: v}
	for i := 0; i < dimensions; i += 2 {
		words := &p.words[i/8]
		words.even, words.odd = words.even<<16|uint64(v.raised[i]), words.odd<<16|uint64(v.raised[i+1])
	}
	return p
}

// cosine adds whole numbers, so every replica ranks alike.
func (p *probe) cosine(v *vector) float32 {
	const everyOtherByte = 0x00ff00ff00ff00ff
	var even, odd uint64
	for i := range p.words {
		eight := binary.LittleEndian.Uint64(v.raised[8*i:][:8])
		even += (eight & everyOtherByte) * p.words[i].even >> 48
		odd += (eight >> 8 & everyOtherByte) * p.words[i].odd >> 48
	}
	dot := int32(even+odd) - reach*(v.sum+p.sum) - dimensions*reach*reach
	return float32(dot) * v.scale * p.scale
}

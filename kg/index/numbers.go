package index

import "math"

// numbers is a column in which NaN is null. Bits are stored flipped so that unset items are NaN.
type numbers struct {
	paged[uint64]
	number int
}

const nanBits = 0x7ff8000000000001

var null = math.Float64frombits(nanBits)

func (n *numbers) get(row uint32) float64 { return math.Float64frombits(n.at(row) ^ nanBits) }

func (n *numbers) set(e edition, row uint32, value float64) {
	if math.IsNaN(value) {
		value = null
	}
	setIfChanged(&n.paged, e, row, math.Float64bits(unsigned0(value))^nanBits)
}

// unsigned0 turns -0 into 0, which it equals in all but its bits.
func unsigned0(value float64) float64 {
	if value == 0 {
		return 0
	}
	return value
}

func orNull[T int | float64](value *T) float64 {
	if value == nil {
		return null
	}
	return float64(*value)
}

func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

package metrics

import "math"

// Round keeps four decimals of a chance or a score. Further ones say nothing, and differ between processors.
func Round(figure float64) float64 { return math.Round(figure*1e4) / 1e4 }

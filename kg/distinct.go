package kg

import (
	"cmp"
	"slices"
)

// Distinct sorts a list in place, and returns it without its repeats.
func Distinct[T cmp.Ordered](list []T) []T {
	slices.Sort(list)
	return slices.Compact(list)
}

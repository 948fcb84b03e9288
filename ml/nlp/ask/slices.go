package ask

import "slices"

func every[T any](values []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(values, func(value T) bool { return !holds(value) })
}

func count[T any](values []T, holds func(T) bool) int { return len(filtered(values, holds)) }

func filtered[T any](values []T, keep func(T) bool) (kept []T) {
	for _, value := range values {
		if keep(value) {
			kept = append(kept, value)
		}
	}
	return kept
}

func mapped[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}

func flag(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

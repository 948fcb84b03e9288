package match

import (
	"math"
	"slices"
	"strings"
)

// compareWords weighs the words that only one of two names has.
func compareWords(a, b set) difference {
	onlyA, onlyB := a.without(b), b.without(a)
	if len(onlyA)+len(onlyB) == 0 {
		return same
	}
	if onlyA.String() > onlyB.String() {
		onlyA, onlyB = onlyB, onlyA
	}
	reason := either(onlyA.String(), onlyB.String())
	restA, restB, typos := withoutTypos(onlyA, onlyB)
	probability := math.Pow(0.7, float64(typos))
	if len(restA) > 0 && len(restB) > 0 {
		probability *= 0.2
	}
	if extra := len(restA) + len(restB); extra > 0 {
		shared := len(a) + len(b) - extra
		probability *= 0.15 * math.Pow(float64(shared)/float64(shared+extra), 2)
	}
	return difference{probability, reason}
}

// withoutTypos pairs off words that are one misspelled, or written apart.
func withoutTypos(a, b set) (restA, restB set, typos int) {
	for _, x := range a {
		if i := slices.IndexFunc(b, func(y string) bool { return isTypo(x, y) }); i >= 0 {
			b, typos = slices.Delete(slices.Clone(b), i, i+1), typos+1
		} else {
			restA = append(restA, x)
		}
	}
	return restA, b, typos
}

// isTypo reports whether two words differ by one letter added, changed or swapped. Numbers never do.
func isTypo(a, b string) bool {
	if max(len(a), len(b)) < 5 || strings.ContainsAny(a+b, "0123456789") {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

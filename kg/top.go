package kg

import "slices"

// Top keeps the items that sort first among those offered.
type Top[T any] struct {
	// heap has the worst item at its root.
	heap    []T
	size    int
	compare func(a, b T) int
}

// NewTop keeps up to size items.
func NewTop[T any](size int, compare func(a, b T) int) *Top[T] {
	return &Top[T]{heap: make([]T, 0, min(size, MaxPageSize)), size: size, compare: compare}
}

// Full reports whether an item must now beat Worst to be kept.
func (t *Top[T]) Full() bool { return len(t.heap) == t.size && t.size > 0 }

// Worst is the last of the items kept.
func (t *Top[T]) Worst() T { return t.heap[0] }

// Offer reports whether the item was kept.
func (t *Top[T]) Offer(item T) bool {
	if len(t.heap) < t.size {
		t.heap = append(t.heap, item)
		for i := len(t.heap) - 1; i > 0 && t.compare(t.heap[i], t.heap[(i-1)/2]) > 0; i = (i - 1) / 2 {
			t.heap[i], t.heap[(i-1)/2] = t.heap[(i-1)/2], t.heap[i]
		}
		return true
	}
	if t.size == 0 || t.compare(item, t.heap[0]) >= 0 {
		return false
	}
	i := 0
	for child := 1; child < t.size; i, child = child, 2*child+1 {
		if child+1 < t.size && t.compare(t.heap[child+1], t.heap[child]) > 0 {
			child++
		}
		if t.compare(t.heap[child], item) <= 0 {
			break
		}
		t.heap[i] = t.heap[child]
	}
	t.heap[i] = item
	return true
}

// Sorted ends the use of t.
func (t *Top[T]) Sorted() []T {
	slices.SortFunc(t.heap, t.compare)
	return t.heap
}

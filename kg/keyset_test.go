package kg_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
)

func TestEveryWindowIsASliceOfTheSortedList(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		numbers := make([]float64, r.IntN(40))
		ids := make([]kg.ID, len(numbers))
		for i, n := range r.Perm(len(numbers)) {
			numbers[i], ids[i] = []float64{math.NaN(), -1, 0, 2.5, 7}[r.IntN(5)], kg.ID(fmt.Sprintf("%02d", n))
		}
		list := kg.Keyset{
			Size: len(ids), Descending: r.IntN(2) == 0,
			Number: func(i int) float64 { return numbers[i] }, Rest: func(i int) (string, kg.ID) { return "", ids[i] },
		}
		rank := func(id kg.ID) float64 {
			number := numbers[slices.Index(ids, id)]
			if math.IsNaN(number) {
				return 100
			} else if list.Descending {
				return -number
			}
			return number
		}
		sorted := append([]kg.ID{}, slices.SortedFunc(slices.Values(ids), func(a, b kg.ID) int {
			return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
		})...)
		whole, err := list.Page(kg.Window{First: new(100)})
		require.NoError(t, err)
		require.Equal(t, sorted, whole.IDs)

		from := r.IntN(len(ids) + 1)
		to, size := from+r.IntN(len(ids)-from+1), r.IntN(8)
		var window kg.Window
		if from > 0 {
			window.After = new(whole.Cursor(from - 1))
		}
		if to < len(ids) {
			window.Before = new(whole.Cursor(to))
		}
		if r.IntN(2) == 0 {
			window.First, to = &size, min(to, from+size)
		} else {
			window.Last, from = &size, max(from, to-size)
		}
		page, err := list.Page(window)
		require.NoError(t, err)
		require.Equal(t, sorted[from:to], page.IDs)
		require.Equal(t, []bool{from > 0, to < len(ids)}, []bool{page.HasPrevious, page.HasNext})

		// The same window of some of the items, found by a scan and by a walk along the sorted list.
		some := slices.DeleteFunc(r.Perm(len(ids)), func(int) bool { return r.IntN(3) == 0 })
		inOrder := list.Sorted()
		scanned, err := pickFrom(list, some).Page(window)
		require.NoError(t, err)
		walked, err := pickFrom(list, inOrder).PageAmong(window, len(some), func(i int) bool { return slices.Contains(some, inOrder[i]) })
		require.NoError(t, err)
		scanned.Cursor, walked.Cursor = nil, nil
		require.Equal(t, scanned, walked)
	}
}

func pickFrom(list kg.Keyset, positions []int) kg.Keyset {
	return kg.Keyset{
		Size: len(positions), Descending: list.Descending,
		Number: func(i int) float64 { return list.Number(positions[i]) }, Rest: func(i int) (string, kg.ID) { return list.Rest(positions[i]) },
	}
}

func FuzzCursor(f *testing.F) {
	list := kg.Keyset{Size: 3, Rest: func(i int) (string, kg.ID) { return "", kg.ID(fmt.Sprint(i)) }}
	page, _ := list.Page(kg.Window{})
	f.Add(page.Cursor(1))
	f.Add("CgoK")
	f.Fuzz(func(t *testing.T, cursor string) {
		if page, err := list.Page(kg.Window{After: &cursor}); err != nil {
			assert.Equal(t, kg.Invalid, kg.CodeOf(err))
		} else {
			assert.Equal(t, 3, page.Total)
		}
	})
}

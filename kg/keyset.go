package kg

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// sortKey is an item's place in a list: by Number, then Text, then ID. A cursor
// is a sortKey, so it keeps its place when other items come and go.
type sortKey struct {
	Number float64
	Text   string
	ID     ID
}

// Keyset is a list to be paged through.
type Keyset struct {
	Size       int
	Descending bool
	// Number is the first part of an item's key, which settles most comparisons. NaN is null; nil means 0.
	Number func(i int) float64
	// Rest is the remainder of its key.
	Rest func(i int) (text string, id ID)
	// Query is whatever selected and sorted the list. Its cursors work for no other.
	Query any
}

// Age places a node in a list by time.
type Age struct {
	ID        ID
	CreatedAt time.Time
}

// NewestFirst is the list of the nodes by age.
func NewestFirst(ages []Age, query any) Keyset {
	return Keyset{
		Size: len(ages), Descending: true, Query: query,
		Number: func(i int) float64 { return float64(ages[i].CreatedAt.UnixMicro()) },
		Rest:   func(i int) (string, ID) { return "", ages[i].ID },
	}
}

// Page finds the items in a window, in one pass and without sorting the others.
func (k Keyset) Page(window Window) (Page, error) {
	size, fromEnd, err := window.Size()
	if err != nil {
		return Page{}, err
	}
	tag := k.lazyTag()
	after, err := readCursor("after", window.After, tag)
	if err != nil {
		return Page{}, err
	}
	before, err := readCursor("before", window.Before, tag)
	if err != nil {
		return Page{}, err
	}
	keys, earlier, later := k.pick(size, fromEnd, after, before)
	page := Page{IDs: make([]ID, len(keys)), Total: k.Size, HasPrevious: earlier > 0, HasNext: later > 0}
	for i, key := range keys {
		page.IDs[i] = key.ID
	}
	page.Cursor = func(i int) string { return writeCursor(keys[i], tag()) }
	return page, nil
}

// pick also counts the items on each side of the page.
func (k Keyset) pick(size int, fromEnd bool, after, before *sortKey) (keys []sortKey, earlier, later int) {
	compare, sign := k.compare, 1.0
	if fromEnd {
		compare, sign = func(a, b sortKey) int { return k.compare(b, a) }, -1
	}
	top := NewTop(min(size, k.Size), compare)
	worst := math.Inf(1)
	for i := range k.Size {
		number := k.rank(i)
		switch {
		case after != nil && (number < after.Number || number == after.Number && k.compare(k.key(i, number), *after) <= 0):
			earlier++
		case before != nil && (number > before.Number || number == before.Number && k.compare(k.key(i, number), *before) >= 0):
			later++
		case sign*number <= worst && top.Offer(k.key(i, number)) && top.Full():
			worst = sign * top.Worst().Number
		}
	}
	keys = top.Sorted()
	left := k.Size - earlier - later - len(keys)
	if fromEnd {
		slices.Reverse(keys)
		return keys, earlier + left, later
	}
	return keys, earlier, later + left
}

// rank is the item's number turned so that less comes first, and null last.
func (k Keyset) rank(i int) float64 {
	if k.Number == nil {
		return 0
	}
	number := k.Number(i)
	switch {
	case math.IsNaN(number):
		return math.Inf(1)
	case k.Descending:
		return -number
	}
	return number
}

func (k Keyset) key(i int, rank float64) sortKey {
	text, id := k.Rest(i)
	return sortKey{rank, text, id}
}

func (k Keyset) compare(a, b sortKey) int {
	switch {
	case a.Number != b.Number:
		return cmp.Compare(a.Number, b.Number)
	case a.Text == b.Text:
		return strings.Compare(string(a.ID), string(b.ID))
	case k.Descending:
		return strings.Compare(b.Text, a.Text)
	}
	return strings.Compare(a.Text, b.Text)
}

func (k Keyset) lazyTag() func() string {
	return sync.OnceValue(func() string {
		query, _ := json.Marshal(k.Query) // filters and orders always encode
		return Digest(string(query))[:8]
	})
}

func writeCursor(key sortKey, tag string) string {
	parts := []string{tag, strconv.FormatFloat(key.Number, 'g', -1, 64), key.Text, string(key.ID)}
	return base64.RawURLEncoding.EncodeToString([]byte(strings.Join(parts, "\n")))
}

func readCursor(field string, cursor *string, tag func() string) (*sortKey, error) {
	if cursor == nil || *cursor == "" {
		return nil, nil
	}
	decoded, err := base64.RawURLEncoding.DecodeString(*cursor)
	parts := strings.SplitN(string(decoded), "\n", 4)
	if err != nil || len(parts) != 4 {
		return nil, InvalidField(field, "%s is not a cursor that this server gave out", field)
	}
	number, err := strconv.ParseFloat(parts[1], 64)
	if err != nil || math.IsNaN(number) || parts[0] != tag() {
		return nil, InvalidField(field, "%s is a cursor of a list with another filter or order; start again without it", field)
	}
	return &sortKey{number, parts[2], ID(parts[3])}, nil
}

package cypher

import (
	"maps"
	"math"
	"slices"
)

// Nothing says how large the graph's values are before a statement runs, so estimates assume these.
const (
	// slotBytes is what a number takes in Java, and what any item adds to a list or a map.
	slotBytes = 32
	// storedBytes and storedNumber stand for a property.
	storedBytes  = 64
	storedNumber = 3000
	// fewItems is the length of a stored list, and the number of a typical node's neighbours.
	fewItems = 8
	// manyItems is the length of a list of rows.
	manyItems = 50_000
	// maxDetail is how many levels of a nested value a join keeps apart.
	maxDetail = 3
	// maxFields is how many of a map's fields are kept apart, and a join does so for the outermost
	// map alone. Any other field counts as the largest. This bounds the work of each step.
	maxFields = 16
)

// valueKind says what + does with a value. Each kind is less sure to be a number than the last.
type valueKind int

const (
	numeric valueKind = iota
	// likelyNumeric is a number plus something unknown, as in the sum of a property.
	likelyNumeric
	unknownKind
	// concatenable is text, a list or a map.
	concatenable
)

// size estimates a value from above. The zero size is that of null.
type size struct {
	kind         valueKind
	bytes, items float64
	// number is the value of a number if exact, and otherwise the most that its magnitude may be.
	number float64
	// exact is true for a number, or the length of a text, that the statement or a parameter gives.
	exact bool
	// typical is true for what comes from an average item of a loop, rather than from its largest.
	typical bool
	largest *size
	fields  map[string]size
}

func storedValue() size {
	return size{kind: unknownKind, bytes: storedBytes, items: fewItems, number: storedNumber}
}

func numberUpTo(magnitude float64) size { return size{bytes: slotBytes, items: 1, number: magnitude} }
func exactNumber(n float64) size        { return size{bytes: slotBytes, items: 1, number: n, exact: true} }

func exactText(length int) size {
	return size{kind: concatenable, bytes: float64(length), items: float64(length), exact: true}
}

func listOf(items float64, item size) size {
	return size{kind: concatenable, bytes: items * (slotBytes + item.bytes), items: items, largest: &item}
}

// collected is the list of some rows, of which any one may hold nearly all the data.
func collected(rows float64, row size) size {
	list := listOf(rows, row.within(storedBytes))
	list.bytes += row.bytes
	list.largest = &row
	return list
}

// sizeOfParameter measures a value as boltValue returns it.
func sizeOfParameter(value any) size {
	whole := size{kind: concatenable}
	switch v := value.(type) {
	case int64:
		return exactNumber(float64(v))
	case int:
		return exactNumber(float64(v))
	case float64:
		return exactNumber(v)
	case string:
		return exactText(len(v))
	case []any:
		for _, item := range v {
			whole.add(sizeOfParameter(item))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			whole.addField(key, sizeOfParameter(v[key]))
		}
	default:
		return storedValue()
	}
	return whole
}

func (s size) magnitude() float64 { return math.Abs(s.number) }

func (s *size) add(item size) {
	s.items++
	s.bytes += slotBytes + item.bytes
	if s.largest != nil {
		item = join(*s.largest, item)
	}
	s.largest = &item
}

func (s *size) addField(key string, value size) {
	if s.fields == nil {
		s.fields = map[string]size{}
	}
	if _, known := s.fields[key]; known || len(s.fields) < maxFields {
		s.fields[key] = value
	}
	s.add(value)
}

// within shrinks a size to fit in so many bytes.
func (s size) within(bytes float64) size {
	if s.bytes > bytes {
		s.bytes, s.items, s.exact = bytes, min(s.items, max(bytes/slotBytes, fewItems)), false
	}
	return s
}

// part is the largest item or field.
func (s size) part() size {
	switch {
	case s.largest != nil:
		return s.holding(*s.largest)
	case s.items == 0:
		return size{}
	}
	// With no more known, a part may be as large as the whole.
	return s.holding(join(s, storedValue()).as(unknownKind))
}

func (s size) typicalPart() size {
	part := s.part().within(max(s.bytes/max(s.items, 1)-slotBytes, slotBytes))
	part.typical = true
	return part
}

func (s size) field(key string) size {
	if value, known := s.fields[key]; known {
		return s.holding(value)
	}
	return s.part()
}

func (s size) holding(part size) size {
	part.typical = s.typical
	return part.within(max(s.bytes, storedBytes))
}

func (s size) as(kind valueKind) size {
	s.kind, s.exact = kind, false
	return s
}

// join covers a value that may be either.
func join(a, b size) size { return joinTo(maxDetail, a, b) }

func joinTo(levels int, a, b size) size {
	either := size{
		kind: max(a.kind, b.kind), bytes: max(a.bytes, b.bytes), items: max(a.items, b.items),
		number: max(a.magnitude(), b.magnitude()), typical: a.typical || b.typical,
	}
	if a.largest == nil && b.largest == nil {
		return either
	}
	if levels == 0 {
		either.number = math.Inf(1) // Its parts may hold any number.
		return either
	}
	either.largest = new(joinTo(levels-1, a.part(), b.part()))
	if levels == maxDetail && a.fields != nil && b.fields != nil {
		either.fields = map[string]size{}
		for key, value := range a.fields {
			either.fields[key] = joinTo(levels-1, value, b.field(key))
		}
	}
	return either
}

// plus is the result of Cypher's +, which adds numbers and concatenates all else.
func plus(a, b size) size {
	sum := numberUpTo(a.magnitude() + b.magnitude())
	sum.typical = a.typical || b.typical
	switch {
	case a.kind == numeric && b.kind == numeric:
		if a.exact && b.exact {
			return exactNumber(a.number + b.number)
		}
		return sum
	case a.kind == likelyNumeric && b.kind == likelyNumeric: // If they are text, repeating this doubles it.
		a.kind = concatenable
	case a.kind <= likelyNumeric && b.kind != concatenable && b.bytes <= storedBytes:
		return sum.as(likelyNumeric)
	}
	whole := join(asList(a, b), asList(b, a))
	whole.kind, whole.number = max(whole.kind, unknownKind), sum.number
	whole.bytes, whole.items = a.bytes+b.bytes, a.items+b.items
	return whole
}

// asList wraps a single value that is added to a list.
func asList(s, other size) size {
	if s.largest == nil && s.items > 0 && (other.largest != nil || other.items == 0 && !other.exact) {
		return listOf(1, s)
	}
	return s
}

// extrapolate continues the growth from one size to the next for more steps.
func extrapolate(levels int, from, to size, steps float64) size {
	grown := to
	grown.exact = false
	grown.bytes += steps * max(to.bytes-from.bytes, 0)
	grown.items += steps * max(to.items-from.items, 0)
	if to.magnitude() > from.magnitude() {
		grown.number = math.Inf(1)
	}
	if grown.largest, grown.fields = nil, nil; levels == 0 || to.largest == nil {
		return grown
	}
	grown.largest = new(extrapolate(levels-1, from.part(), to.part(), steps))
	if levels == maxDetail && to.fields != nil {
		grown.fields = map[string]size{}
		for key, value := range to.fields {
			grown.fields[key] = extrapolate(levels-1, from.field(key), value, steps)
		}
	}
	return grown
}

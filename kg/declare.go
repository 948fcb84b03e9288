package kg

import (
	"regexp"
	"strings"
	"time"
)

// These are the words in which wine.go, review.go and term.go declare their fields.

type fieldValue interface {
	string | *int | float64 | *float64 | bool | *Date | time.Time | []string | []ID | []Place
}

// field declares a property. The struct that at reads says where it is held: a node's type for
// the graph alone, Record for files alone, and WineFacts or ReviewFacts for both.
func field[Part any, T fieldValue](name string, at func(*Part) *T) *Field {
	f := newField(name, at)
	switch any(*new(T)).(type) {
	case *int:
		f.Type = TypeInt
	case float64, *float64:
		f.Type = TypeFloat
	case bool:
		f.Type = TypeBool
	case *Date:
		f.Type = TypeDate
	case time.Time:
		f.Type = TypeTime
	case []string, []ID:
		f.Type, f.Limit = TypeTexts, maxListItems
	case []Place:
		f.Type = TypePlaces
	default:
		f.Type, f.Limit = TypeText, MaxNameBytes
	}
	return f
}

const maxListItems = 2000

// edge declares the relationships of one type that lead from a node to one other, or to several.
func edge[N any, T ID | []ID](name, relationship string, target Kind, at func(*N) *T) *Field {
	f := newField(name, at)
	f.Type, f.Edge, f.Target, f.Indexed = TypeEdge, relationship, target, true
	return f
}

func newField[Part, T any](name string, at func(*Part) *T) *Field {
	_, isRecord := any(new(Part)).(*Record)
	return &Field{
		Name: name, ImportName: name, InNode: !isRecord, InRecord: partOf[Part](new(Record)) != nil,
		at: func(holder any, _ bool) any { return at(partOf[Part](holder)) },
	}
}

// partOf finds a struct in a node or a record, or returns nil.
func partOf[Part any](holder any) *Part {
	parts := [3]any{holder}
	switch whole := holder.(type) {
	case *Record:
		parts[1], parts[2] = &whole.WineFacts, &whole.ReviewFacts
	case *Wine:
		parts[1] = &whole.WineFacts
	case *Review:
		parts[1] = &whole.ReviewFacts
	case *Offer:
		parts[1] = &whole.OfferFacts
	}
	for _, candidate := range parts {
		if part, found := candidate.(*Part); found {
			return part
		}
	}
	return nil
}

// optionalPart moves fields into a part of a node that exists only if one of them is known.
func optionalPart[N, Part any](at func(*N) **Part, fields ...*Field) []*Field {
	for _, f := range fields {
		inPart := f.at
		f.at = func(node any, create bool) any {
			part := at(node.(*N))
			if *part == nil && !create {
				return nil
			}
			if *part == nil {
				*part = new(Part)
			}
			return inPart(*part, create)
		}
	}
	return fields
}

func (f *Field) incoming() *Field {
	f.Incoming = true
	return f
}

func (f *Field) mutual() *Field {
	f.Mutual = true
	return f
}

func (f *Field) withProperties(names ...string) *Field {
	f.EdgeProperties = names
	return f
}

// imported lists the names of the field's column in other people's files, the surest first.
func (f *Field) imported(columns string) *Field { return f.importedAs(f.Name, columns) }

func (f *Field) importedAs(name, columns string) *Field {
	f.ImportName, f.Columns = name, strings.Split(columns, ", ")
	return f
}

// qualifier marks a fact that only says how to read another.
func (f *Field) qualifier() *Field {
	f.isQualifier = true
	return f
}

func (f *Field) upTo(limit int) *Field {
	f.Limit = limit
	return f
}

func (f *Field) oneOf(choices []string) *Field {
	f.Choices = choices
	return f
}

func (f *Field) between(low, high float64) *Field {
	return f.checked(func(n float64) error {
		if n >= low && n <= high {
			return nil
		}
		return InvalidField(f.Name, "%s must be from %.0f to %.0f", f.Name, low, high)
	})
}

// checked gives the field a check of its Number.
func (f *Field) checked(check func(float64) error) *Field {
	f.check = check
	return f
}

func (f *Field) indexed() *Field {
	f.Indexed = true
	return f
}

// filters ties the field to the one of the same name in its kind's filter.
func (f *Field) filters() *Field { return f.filtersAs(f.Name) }

func (f *Field) filtersAs(path string) *Field {
	f.Filter = path
	return f.indexed()
}

var wordStart = regexp.MustCompile(`[A-Z]`)

// sorts makes the field's name an OrderField: drinkFrom sorts as DRINK_FROM.
func (f *Field) sorts() *Field {
	f.Order = OrderField(strings.ToUpper(wordStart.ReplaceAllString(f.Name, "_$0")))
	return f.indexed()
}

func (f *Field) facets(dimension Dimension) *Field {
	f.Dimension = dimension
	return f.indexed()
}

func (f *Field) facetsInBands(dimension Dimension, bands *Bands) *Field {
	f.Bands = bands
	return f.facets(dimension)
}

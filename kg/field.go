package kg

import (
	"math"
	"time"
)

// Type is the type of a field, named for what Value returns.
type Type int

// The types.
const (
	TypeText   Type = iota // string
	TypeInt                // int
	TypeFloat              // float64
	TypeBool               // bool
	TypeDate               // Date
	TypeTime               // time.Time
	TypeTexts              // []string
	TypePlaces             // []Place, in a record alone
	TypeEdge               // none; see Targets
)

// Field is a property or an edge of one kind of node, or a part of the record that describes it.
type Field struct {
	Name string
	Type Type
	// Owner is the kind that has it, and Position numbers it among the fields of all kinds.
	Owner    Kind
	Position int
	// InNode and InRecord say where it is held. A fact such as the vintage is in both.
	InNode, InRecord bool

	// Edge is the type of the relationship, which leads to a Target or, if Incoming, from one.
	Edge           string
	Target         Kind
	Incoming       bool
	EdgeProperties []string
	// Mutual marks an edge that has a twin in the other direction. Neither keeps a node from being pruned.
	Mutual bool

	// ImportName is what import options and messages call it. Columns are the names that files
	// give it, the surest first.
	ImportName string
	Columns    []string
	// Limit is the most bytes of a text, or the most items of a list.
	Limit int
	// Choices are all the values that a text may have, if they are few.
	Choices []string

	// Indexed marks a field that the index holds, as it must to filter, sort or facet by it.
	Indexed bool
	// Filter is its name in its kind's filter, with a dot if it is nested there.
	Filter    string
	Order     OrderField
	Dimension Dimension
	// Bands cut a number for its facet. Without them each whole number is a value, as years are.
	Bands *Bands

	// at points at the value in a node or a record. It is nil if the value lies in an optional
	// part that is absent, unless create is set.
	at          func(holder any, create bool) any
	check       func(value float64) error
	filterIndex []int
	// isParent marks an edge that shares Term.ParentIDs with others.
	isParent bool
	// isQualifier marks a fact that has meaning only beside another, as a currency has beside its price.
	isQualifier bool
}

// Pointer points at the field in a node or a record, as one of the types that Value switches on.
func (f *Field) Pointer(holder any) any { return f.at(holder, false) }

// Value is the field's value in a node or a record, or nil if it is unknown.
func (f *Field) Value(holder any) any {
	switch p := f.Pointer(holder).(type) {
	case *string:
		if *p != "" {
			return *p
		}
	case *[]string:
		if len(*p) > 0 {
			return *p
		}
	case *[]ID:
		if len(*p) > 0 {
			return Strings[string](*p)
		}
	case *bool:
		return *p
	case *float64:
		return *p
	case *time.Time:
		return *p
	case **int:
		return valueAt(*p)
	case **float64:
		return valueAt(*p)
	case **Date:
		return valueAt(*p)
	}
	return nil
}

func valueAt[T any](pointer *T) any {
	if pointer == nil {
		return nil
	}
	return *pointer
}

// Set gives the field a value of its type. Nil makes it unknown.
func (f *Field) Set(holder, value any) {
	switch p := f.at(holder, value != nil).(type) {
	case *string:
		*p, _ = value.(string)
	case *[]string:
		*p, _ = value.([]string)
	case *[]ID:
		texts, _ := value.([]string)
		*p = Strings[ID](texts)
	case *bool:
		*p, _ = value.(bool)
	case *float64:
		*p, _ = value.(float64)
	case *time.Time:
		*p, _ = value.(time.Time)
	case **int:
		*p = pointerTo[int](value)
	case **float64:
		*p = pointerTo[float64](value)
	case **Date:
		*p = pointerTo[Date](value)
	}
}

func pointerTo[T any](value any) *T {
	if typed, known := value.(T); known {
		return &typed
	}
	return nil
}

// Number is the value of a field that is not text or a list, or NaN if it is unknown. True is 1,
// and dates and times count days since 1970.
func (f *Field) Number(holder any) float64 {
	switch p := f.Pointer(holder).(type) {
	case *bool:
		if *p {
			return 1
		}
		return 0
	case *float64:
		return *p
	case *time.Time:
		return Date(*p).Days()
	case **int:
		if *p != nil {
			return float64(**p)
		}
	case **float64:
		if *p != nil {
			return **p
		}
	case **Date:
		if *p != nil {
			return (*p).Days()
		}
	}
	return math.NaN()
}

// Check refuses a number or a date that is out of the field's range. Its error blames the field.
func (f *Field) Check(holder any) error {
	if f.check == nil {
		return nil
	}
	if number := f.Number(holder); !math.IsNaN(number) || f.Value(holder) != nil {
		return f.check(number)
	}
	return nil
}

// Targets lists the nodes that an edge of the node leads to.
func (f *Field) Targets(node Node) []ID {
	switch p := f.Pointer(node).(type) {
	case *ID:
		if *p != "" {
			return []ID{*p}
		}
	case *[]ID:
		if f.isParent {
			return OfKind(*p, f.Target)
		}
		return *p
	}
	return nil
}

// AddTargets gives the node edges to one or more others.
func (f *Field) AddTargets(node Node, targets []ID) {
	switch p := f.Pointer(node).(type) {
	case *ID:
		*p = targets[0]
	case *[]ID:
		*p = append(*p, targets...)
	}
}

// Strings converts a list from one type of string to another.
func Strings[To, From ~string](list []From) []To {
	if len(list) == 0 {
		return nil
	}
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = To(item)
	}
	return converted
}

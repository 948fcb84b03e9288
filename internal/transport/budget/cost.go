package budget

import (
	"cmp"
	"math"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/winegraph/winegraph/kg"
)

// Tariff prices the operations of one schema.
type Tariff struct {
	fields map[*ast.FieldDefinition]fieldPrice
}

type fieldPrice struct {
	price
	// pageSize is what the field lists unless told otherwise, or 0 if it has no page size.
	pageSize int
}

// NewTariff gives a price to every field of the schema.
func NewTariff(schema *ast.Schema) *Tariff {
	t, listed := &Tariff{fields: map[*ast.FieldDefinition]fieldPrice{}}, prices()
	for _, owner := range schema.Types {
		for _, field := range owner.Fields {
			priced := fieldPrice{price: cmp.Or(listed[owner.Name+"."+field.Name], listed[owner.Name+".*"], listed["*."+field.Name])}
			for _, argument := range field.Arguments {
				if isPageSize(argument.Name) {
					priced.call = cmp.Or(priced.call, selectionPrice)
					priced.pageSize = cmp.Or(priced.pageSize, int(number(argument.DefaultValue, nil)), kg.DefaultPageSize)
				}
			}
			t.fields[field] = priced
		}
	}
	return t
}

func isPageSize(argument string) bool {
	return argument == "first" || argument == "last" || argument == "limit"
}

// Cost is an estimate of the work in an operation that passed CheckShape and validation.
func (t *Tariff) Cost(operation *ast.OperationDefinition, variables map[string]any) int {
	b := bill{Tariff: t, variables: variables}
	return int(min(b.sum(operation.SelectionSet, parent{pageSize: -1}), math.MaxInt32))
}

// bill prices one operation.
type bill struct {
	*Tariff
	variables map[string]any
	// largeFilters keeps a variable that is used in many places from being walked in each.
	largeFilters map[string]float64
}

// parent is the field whose subfields are being priced.
type parent struct {
	field *ast.FieldDefinition
	// pageSize is the length of its lists, such as a connection's nodes, or -1 if it has none.
	pageSize float64
	// ofOneNote is that of its price.
	ofOneNote bool
}

func (b *bill) sum(selections ast.SelectionSet, within parent) (total float64) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			total += b.field(selection, within)
		case *ast.InlineFragment:
			total += b.sum(selection.SelectionSet, within)
		case *ast.FragmentSpread:
			total += b.sum(selection.Definition.SelectionSet, within)
		}
	}
	return total
}

func (b *bill) field(field *ast.Field, within parent) float64 {
	priced := b.fields[field.Definition]
	call, size, asked := float64(max(priced.call, 1)), -1.0, -1.0
	selecting, times := 0.0, 1.0
	if within.ofOneNote {
		call = min(call, oneNotePrice)
	}
	for _, argument := range field.Arguments {
		switch name, value := argument.Name, argument.Value; {
		case isNull(value, b.variables):
		case name == priced.with && number(value, b.variables) != 0:
			call = float64(priced.dearer)
		case name == priced.each:
			size = max(number(value, b.variables), 1)
			call *= size
		case name == priced.reads:
			times = max(float64(textBytes(value, b.variables))/usualNoteBytes, 1)
		case isPageSize(name):
			// The field itself refuses a size out of range, and says what the range is.
			asked = max(asked, min(number(value, b.variables), kg.MaxPageSize), 0)
		case name == "filter" || name == "baseline" || name == "within" && field.Name == "ask":
			selecting += b.filter(value)
		case name == "orderBy":
			selecting += orderPrice
		}
	}
	if priced.pageSize > 0 {
		if size = asked; asked < 0 {
			size = float64(priced.pageSize)
		}
	}
	return selecting + times*(call+b.subfields(field, priced.price, size, within))
}

// subfields prices what is asked of a field's result, which has size items unless that is -1.
func (b *bill) subfields(field *ast.Field, priced price, size float64, within parent) float64 {
	if len(field.SelectionSet) == 0 {
		return 0
	}
	if field.Definition.Type.Elem == nil {
		return b.sum(field.SelectionSet, parent{field.Definition, size, priced.ofOneNote})
	}
	switch {
	case size >= 0:
	case within.pageSize >= 0:
		size = within.pageSize
	case within.field == field.Definition:
		size = branching
	default:
		size = float64(cmp.Or(priced.length, usualLength))
	}
	return size * (float64(max(priced.item, 1)) + b.sum(field.SelectionSet, parent{field: field.Definition, pageSize: -1}))
}

// filter prices each clause, which is a pass over the index, and each value.
func (b *bill) filter(value *ast.Value) float64 {
	if value.Kind == ast.Variable {
		return b.filterIn(value.Raw)
	}
	total := 1.0
	if value.Kind == ast.ObjectValue {
		total += clausePrice
	}
	for _, child := range value.Children {
		total += b.filter(child.Value)
	}
	return total
}

func (b *bill) filterIn(variable string) float64 {
	const large = 100
	if known, ok := b.largeFilters[variable]; ok {
		return known
	}
	all := bulkOf(b.variables[variable])
	total := float64(all.objects*clausePrice + all.values)
	if all.values > large {
		if b.largeFilters == nil {
			b.largeFilters = map[string]float64{}
		}
		b.largeFilters[variable] = total
	}
	return total
}

package budget

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"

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
	return int(min(t.sum(operation.SelectionSet, variables, parent{pageSize: -1}), math.MaxInt32))
}

// parent is the field whose subfields are being priced.
type parent struct {
	field *ast.FieldDefinition
	// pageSize is the length of its lists, such as a connection's nodes, or -1 if it has none.
	pageSize float64
}

func (t *Tariff) sum(selections ast.SelectionSet, variables map[string]any, within parent) (total float64) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			total += t.field(selection, variables, within)
		case *ast.InlineFragment:
			total += t.sum(selection.SelectionSet, variables, within)
		case *ast.FragmentSpread:
			total += t.sum(selection.Definition.SelectionSet, variables, within)
		}
	}
	return total
}

func (t *Tariff) field(field *ast.Field, variables map[string]any, within parent) float64 {
	priced := t.fields[field.Definition]
	call, size, asked := float64(max(priced.call, 1)), -1.0, -1.0
	for _, argument := range field.Arguments {
		switch {
		case argument.Name == priced.with && number(argument.Value, variables) != 0:
			call = float64(priced.dearer)
		case argument.Name == priced.each:
			size = max(number(argument.Value, variables), 1)
			call *= size
		case isPageSize(argument.Name) && !isNull(argument.Value, variables):
			// The field itself refuses a size out of range, and says what the range is.
			asked = max(asked, min(number(argument.Value, variables), kg.MaxPageSize), 0)
		}
	}
	if len(field.SelectionSet) == 0 {
		return call
	}
	if priced.pageSize > 0 {
		if size = asked; asked < 0 {
			size = float64(priced.pageSize)
		}
	}
	if field.Definition.Type.Elem == nil {
		return call + t.sum(field.SelectionSet, variables, parent{field.Definition, size})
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
	return call + size*(1+t.sum(field.SelectionSet, variables, parent{field.Definition, -1}))
}

func isNull(value *ast.Value, variables map[string]any) bool {
	return value.Kind == ast.NullValue || value.Kind == ast.Variable && variables[value.Raw] == nil
}

// number is the value of a number, the length of a list, 0 for null, and 1 for anything else.
func number(value *ast.Value, variables map[string]any) float64 {
	if value == nil || isNull(value, variables) {
		return 0
	}
	text := value.Raw
	switch value.Kind {
	case ast.IntValue, ast.FloatValue:
	case ast.ListValue:
		return float64(len(value.Children))
	case ast.Variable:
		switch given := variables[value.Raw].(type) {
		case []any:
			return float64(len(given))
		case int64:
			return float64(given)
		case int:
			return float64(given)
		case float64:
			return given
		case json.Number:
			text = string(given)
		case string: // gqlgen takes "1000" for an Int.
			text = given
		}
	default:
		return 1
	}
	if parsed, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(parsed) {
		return parsed
	}
	return 1
}

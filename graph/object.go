package graph

import (
	"io"
	"slices"

	"github.com/99designs/gqlgen/graphql"
)

// object stands in for graphql.FieldSet, less what that keeps for fields that run side by side.
type object struct {
	fields   []graphql.CollectedField
	Values   []graphql.Marshaler
	Invalids int
}

func newObject(fields []graphql.CollectedField) *object {
	return &object{fields: fields, Values: make([]graphql.Marshaler, len(fields))}
}

func (o *object) MarshalGQL(w io.Writer) {
	// The executor writes to a buffer, which cannot fail. An alias is a GraphQL name, and needs no escapes.
	write := func(text string) { _, _ = io.WriteString(w, text) }
	if len(o.fields) == 0 {
		write("{}")
		return
	}
	before := `{"`
	for i := range o.fields {
		alias := o.fields[i].Alias
		// Fragments on an interface and on its type may each have collected the field.
		if slices.ContainsFunc(o.fields[:i], func(earlier graphql.CollectedField) bool { return earlier.Alias == alias }) {
			continue
		}
		write(before)
		write(alias)
		write(`":`)
		o.Values[i].MarshalGQL(w)
		before = `,"`
	}
	write("}")
}

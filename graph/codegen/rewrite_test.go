package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The tests in graph run the rewritten executor. This one shows what must be left alone.
func TestOnlyAScalarThatCannotFailLosesItsContext(t *testing.T) {
	const title = `return graphql.ResolveField(
		ctx, ec.OperationContext, field,
		func(ctx context.Context, field graphql.CollectedField) (*graphql.FieldContext, error) {
			return ec.fieldContext_Wine_title(ctx, field)
		},
		func(ctx context.Context) (any, error) {
			return obj.Title, nil
		},
		nil,
		func(ctx context.Context, selections ast.SelectionSet, v string) graphql.Marshaler {
			return ec.marshalNString2string(ctx, selections, v)
		},
		true,
		true,
	)`
	rewritten := func(code string) string { return string(rewriteCode([]byte(code), map[string]bool{})) }
	assert.Equal(t, "return ec.marshalNString2string(ctx, field.Selections, obj.Title)", rewritten(title))

	for what, code := range map[string]string{
		"a resolver":  strings.Replace(title, "obj.Title, nil", "ec.Resolvers.Wine().Title(ctx, obj)", 1),
		"a method":    strings.Replace(title, "obj.Title", "obj.Title()", 1),
		"a directive": strings.Replace(title, "\tnil,", "\tfunc(ctx context.Context, next graphql.Resolver) graphql.Resolver { return guard(next) },", 1),
		"an object":   strings.Replace(title, "marshalNString2", "marshalNWinery2", 1),
	} {
		assert.Equal(t, code, rewritten(code), what)
	}
}

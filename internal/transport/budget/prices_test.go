package budget

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/winegraph/winegraph/internal/testkit/shared"
)

// A field that is renamed would otherwise drop to the price of a plain one.
func TestEveryPriceIsOfAField(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(shared.Checkout(t), "schema.graphqls"))
	require.NoError(t, err)
	schema, err := gqlparser.LoadSchema(&ast.Source{Input: string(text)})
	require.NoError(t, err)
	var known []string
	for _, owner := range schema.Types {
		for _, field := range owner.Fields {
			known = append(known, owner.Name+"."+field.Name, owner.Name+".*", "*."+field.Name)
		}
	}
	for name := range prices() {
		assert.True(t, slices.Contains(known, name), name)
	}
}

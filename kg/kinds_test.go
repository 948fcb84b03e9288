package kg_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg"
)

func TestAnIDTellsItsKind(t *testing.T) {
	assert.EqualValues(t, "PricePoint", kg.MintID("PricePoint").Kind())
	assert.EqualValues(t, "wine_"+kg.Digest("a"), kg.MintID(kg.KindWine, "a"))
}

func TestAnUnknownKindIsAnError(t *testing.T) {
	_, err := kg.Kind("PricePoint").Schema()
	assert.ErrorContains(t, err, "PricePoint")
	assert.Panics(t, func() { (&kg.Term{Kind: "PricePoint"}).Typed() })
}

func TestEachKindComesAfterThoseThatItLinksTo(t *testing.T) {
	var seen []kg.Kind
	for _, schema := range kg.Schemas(kg.Indexed) {
		seen = append(seen, schema.Kind)
		for _, f := range schema.Fields {
			assert.True(t, f.Type != kg.TypeEdge || slices.Contains(seen, f.Target), "%s.%s", schema.Kind, f.Name)
		}
	}
}

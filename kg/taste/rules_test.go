package taste

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

func TestTheListsNameGrapesAndPlacesAsTheGazetteerDoes(t *testing.T) {
	g := gazetteer.BuiltIn()
	for _, r := range slices.Concat(mustRead("grapes.txt"), mustRead("places.txt"), mustRead("labels.txt")) {
		assert.LessOrEqual(t, len(r.flavours), MaxFlavours, r.flavours)
		assert.NotContains(t, []conditionKind{underAlcohol, overAlcohol}, r.conditions[0].kind, "no rule is looked up by alcohol")
		for _, c := range r.conditions {
			switch c.kind {
			case ofGrape:
				grape := g.GrapeNamed(c.name)
				assert.True(t, grape != nil && grape.Name == c.name, "the grape %s", c.name)
			case inPlace:
				assert.True(t, slices.ContainsFunc(g.PlacesNamed(c.name), func(p *gazetteer.Place) bool { return p.Name == c.name }), "the place %s", c.name)
			case onLabel:
				assert.LessOrEqual(t, len(strings.Fields(c.name)), maxLabelWords, c.name)
			default:
			}
		}
	}
}

func TestTheListsNameFlavoursAsTheWheelDoes(t *testing.T) {
	w := wheel.Default()
	for _, r := range slices.Concat(mustRead("grapes.txt"), mustRead("places.txt"), mustRead("labels.txt")) {
		for _, name := range r.flavours {
			n, found := w.Lookup(name)
			if assert.True(t, found && w.Descriptors[n].Name == name, name) {
				assert.NotEqual(t, "Overall", w.Categories[w.Subcategories[w.Descriptors[n].Subcategories[0]].Category].Name, name)
			}
		}
	}
}

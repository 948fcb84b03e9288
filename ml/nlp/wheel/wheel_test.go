package wheel_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

var builtIn = sync.OnceValue(wheel.Default)

func isKind(t *testing.T, w *wheel.Wheel, kind, of string) bool {
	t.Helper()
	child, found := w.Lookup(kind)
	require.True(t, found, kind)
	parent, found := w.Lookup(of)
	require.True(t, found, of)
	return reaches(w, child, parent)
}

func reaches(w *wheel.Wheel, child, parent int) bool {
	return child == parent || slices.ContainsFunc(w.Descriptors[child].KindOf, func(kind int) bool { return reaches(w, kind, parent) })
}

func TestDefaultOutgrowsThePublishedWheel(t *testing.T) {
	w := builtIn()
	assert.Len(t, w.Categories, 14)
	assert.Len(t, w.Subcategories, 34)
	assert.Greater(t, len(w.Descriptors), 1191)
	assert.Greater(t, w.TermCount(), 2589)
}

func TestEveryDefaultTermFindsItsDescriptor(t *testing.T) {
	w := builtIn()
	for i, descriptor := range w.Descriptors {
		assert.Contains(t, []string{wheel.Vision, wheel.Smell, wheel.Taste, wheel.Touch, wheel.Overall}, descriptor.Sense)
		seen := map[string]bool{}
		for _, term := range descriptor.Terms {
			assert.False(t, seen[kg.Fold(term)], "%q repeats a term", term)
			seen[kg.Fold(term)] = true
			if mentions := w.Match(term); len(mentions) != 1 || mentions[0].Descriptor != i {
				t.Errorf("%q of %q finds %v", term, descriptor.Name, describe(w, term))
			}
		}
	}
}

func TestKinds(t *testing.T) {
	w := builtIn()
	for parent, kinds := range map[string][]string{
		"oak":    {"oaky", "toasty oak", "new oak", "barrel", "wood aging", "oak spice", "wood tannins"},
		"berry":  {"blackberry", "raspberries", "cassis", "blackberry jam"},
		"cherry": {"black cherry", "kirsch", "dried cherry", "cherry pie"},
		"spicy":  {"clove", "white pepper"},
		"fruit":  {"lime zest", "raisin", "apple"},
		"tannic": {"firm tannins"},
	} {
		for _, kind := range kinds {
			assert.True(t, isKind(t, w, kind, parent), "%s is %s", kind, parent)
		}
	}
	for kind, parent := range map[string]string{
		"pineapple": "apple", "bell pepper": "pepper", "orange blossom": "orange", "unoaked": "oak",
		"off-dry": "dry", "soft tannins": "tannic", "wood smoke": "oak", "sandalwood": "oak",
	} {
		assert.False(t, isKind(t, w, kind, parent), "%s is no %s", kind, parent)
	}
}

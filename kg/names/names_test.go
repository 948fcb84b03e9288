package names

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg"
)

func TestKeyJoinsSpellingsAndNothingElse(t *testing.T) {
	for _, c := range []struct {
		kind kg.Kind
		a, b string
		same bool
	}{
		{kg.KindVariety, "Petite Sirah", "Syrah", false},
		{kg.KindVariety, "Primitivo", "Zinfandel", false},
		{kg.KindVariety, "Welschriesling", "Riesling", false},
		{kg.KindRegion, "St. Amour", "Saint-Amour", true},
		{kg.KindRegion, "Chianti", "Chianti Classico", false},
		{kg.KindRegion, "Shiraz", "Syrah", false},
		{kg.KindWinery, "Bourgogne", "Burgundy", false},
		{kg.KindWinery, "Château Éden", "chateau eden", true},
		{kg.KindPublication, "The Wine Advocate", "Robert Parker's Wine Advocate", true},
	} {
		assert.Equal(t, c.same, Key(c.kind, c.a) == Key(c.kind, c.b), "%s: %s and %s", c.kind, c.a, c.b)
	}
}

func TestParseStyle(t *testing.T) {
	for label, want := range map[string]kg.Style{
		"Red": kg.Red, "blush": kg.Rose, "Port/Sherry": kg.Fortified, "White Wine": kg.White,
		"Sparkling Rosé": kg.Sparkling, "still": "",
	} {
		got, known := ParseStyle(label)
		assert.True(t, known, label)
		assert.Equal(t, want, got, label)
	}
	_, known := ParseStyle("Gifts")
	assert.False(t, known)
}

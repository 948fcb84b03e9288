package cell

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseFormat(t *testing.T) {
	for text, want := range map[string][2]int{
		"Magnum (1,5 l)": {1500, 0}, "Demi (0,375 l)": {375, 0}, "Bottle (750ml)": {750, 0}, "6x75cl": {750, 6}, "12 × 750 ml": {750, 12},
		"3 x Magnum": {1500, 3}, "750ml x 6": {750, 6}, "6/750ml": {750, 6}, "Case of 12": {0, 12}, "6-pack": {0, 6}, "6 bottles": {0, 6},
		"Case (12 x 750ml)": {750, 12}, "Single bottle": {0, 1},
	} {
		got, err := ParseFormat(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, [2]int{got.BottleML, got.Pack}, text)
	}
	_, err := ParseFormat("Large")
	assert.Error(t, err)
}

func TestCutFormat(t *testing.T) {
	for title, want := range map[string]struct {
		rest   string
		format [2]int
	}{
		"Elm 2015 (1.5 Liter Magnum)":   {"Elm 2015", [2]int{1500, 0}},
		"Elm 2015 - Case of 6":          {"Elm 2015", [2]int{0, 6}},
		"Elm (3 bottles) 2015":          {"Elm 2015", [2]int{0, 3}},
		"6 x 75cl Elm Brut":             {"Elm Brut", [2]int{750, 6}},
		"Elm 750ml, 2015":               {"Elm, 2015", [2]int{750, 0}},
		"Elm Bin 6 / 750ml":             {"Elm Bin 6", [2]int{750, 0}},
		"99 Bottles Red":                {"99 Bottles Red", [2]int{}},
		"Elm 20 Year Tawny (Douro)":     {"Elm 20 Year Tawny (Douro)", [2]int{}},
		"Magnum Hill 2015 Syrah (Lodi)": {"Magnum Hill 2015 Syrah (Lodi)", [2]int{}},
	} {
		rest, format := CutFormat(title)
		assert.Equal(t, want.rest, rest)
		assert.Equal(t, want.format, [2]int{format.BottleML, format.Pack}, title)
	}
}

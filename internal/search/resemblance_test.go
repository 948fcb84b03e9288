package search

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

func TestAReasonSaysOnlyWhatIsTrueOfBothWines(t *testing.T) {
	wine := func(style kg.Style, price, sweetness, body float64) *kg.Wine {
		return &kg.Wine{WineFacts: kg.WineFacts{Title: "Elm 2020", Style: style}, Price: &price, Taste: kg.Taste{Sweetness: &sweetness, Body: &body}}
	}
	rose, plum := wine(kg.Rose, 20, 0.05, 0.3), []*kg.Term{{Name: "plum"}}
	provence := index.Common{Place: &kg.Term{Name: "Provence"}, Grapes: []*kg.Term{{Name: "Grenache"}, {Name: "Rosé", IsBlend: true}}}
	for want, c := range map[string]struct {
		match  Match
		common index.Common
	}{
		"Also a dry, light rosé from Provence, made with Grenache, at a similar price; both have plum.": {Match{Wine: rose, Shared: plum}, provence},
		"Also a dry rosé.":                             {match: Match{Wine: wine(kg.Rose, 40, 0.1, 0.8)}},
		"Like Elm 2020, a light wine; both have plum.": {match: Match{Wine: wine(kg.White, 9, 0.3, 0.2), Shared: plum, NamesLike: true}},
		"It shares plum.":                              {match: Match{Wine: &kg.Wine{}, Shared: plum}},
		"It has little in common with Elm 2020, but is among the nearest.": {match: Match{Wine: &kg.Wine{}}},
	} {
		assert.Equal(t, want, c.match.resemblance(rose, c.common))
	}
	fortified := &kg.Wine{WineFacts: kg.WineFacts{Style: kg.Fortified}}
	assert.Equal(t, "Also an oloroso.", (&Match{Wine: fortified}).resemblance(fortified, index.Common{Type: "oloroso"}))
}

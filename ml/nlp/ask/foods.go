package ask

import (
	"cmp"
	"maps"
	"slices"

	"github.com/winegraph/winegraph/kg/index"
)

// FoodsFor lists a few foods that suit most of some wines, first those for which they are the classic choice.
func (p *Parser) FoodsFor(wines *index.Selection) []string {
	const most = 4
	share := func(c condition) float64 {
		having, err := wines.FilterWines(new(c.filter()))
		if err != nil {
			return 0
		}
		return float64(having.Count()) / float64(max(wines.Count(), 1))
	}
	scores := map[string]float64{}
	for food, pairing := range p.pairings {
		if suited := share(pairing.condition); pairing.condition.typed == food && suited > 0.5 {
			scores[food] = suited + 2*share(pairing.wishes[0])
		}
	}
	foods := slices.SortedFunc(maps.Keys(scores), func(a, b string) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) })
	return foods[:min(len(foods), most)]
}

// Package mltest holds invented reviews and the checks that every model family must pass.
package mltest

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/winegraph/winegraph/kg"
)

// Reviews invents reviews in which each task can be learnt: praise follows the points, fruit the
// grape, and tannin the drinking window.
func Reviews(count int, seed uint64) []kg.Record {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	grapes := []struct {
		name, country string
		style         kg.Style
		fruits        []string
	}{
		{"Nebbiolo", "Italy", kg.Red, []string{"cherry", "tar", "rose"}},
		{"Riesling", "Germany", kg.White, []string{"lime", "peach", "slate"}},
		{"Malbec", "Argentina", kg.Red, []string{"plum", "blackberry", "violet"}},
	}
	records := make([]kg.Record, count)
	for i := range records {
		grape := grapes[random.IntN(len(grapes))]
		points, praise := 84+random.IntN(4), pick("simple", "thin", "dull")
		if random.IntN(5) < 2 {
			points, praise = 91+random.IntN(6), pick("complex", "elegant", "concentrated")
		}
		vintage := 2005 + random.IntN(12)
		from, feel := vintage+2+random.IntN(2), pick("soft", "juicy")
		if random.IntN(2) == 0 {
			from, feel = vintage+7+random.IntN(3), pick("tannic", "dense")
		}
		winery := fmt.Sprintf("Estate %c", 'A'+random.IntN(20))
		records[i] = kg.Record{
			WineFacts: kg.WineFacts{Title: fmt.Sprintf("%s %d %s", winery, vintage, grape.name), Vintage: &vintage, Style: grape.style},
			ReviewFacts: kg.ReviewFacts{
				Text: fmt.Sprintf("Lot x%x is %s and %s, with %s, %s and %s. Best from %d through %d.", random.Uint32(), praise, feel,
					pick(grape.fruits...), pick(grape.fruits...), pick("vanilla", "smoke", "mint", "clove"), from, from+8),
				Points: &points,
				Price:  new(math.Round(10 * math.Pow(1.2, float64(points-84)+random.Float64()))),
			},
			Winery:    winery,
			Varieties: []string{grape.name},
			Origin:    []kg.Place{{Name: grape.country, Level: kg.Country}},
			Taster:    pick("Sample A", "Sample B"),
		}
	}
	return records
}

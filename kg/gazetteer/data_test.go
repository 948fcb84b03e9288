package gazetteer_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest"
)

// With -v this lists what the gazetteer lacks, and where it and a source disagree.
func TestRealPathsAndGrapesAreInTheGazetteer(t *testing.T) {
	g := gazetteer.BuiltIn()
	var placed, located int
	findings := map[string]int{}
	for _, name := range []string{"wine-enthusiast.csv.gz", "wine-enthusiast-2019", "wine-spectator-top100", "wine-com-critics.csv", "as-saved/kaggle-layout.json", "as-saved/scrape-2022.json"} {
		files, err := ingest.Files([]string{shared.Path(t, "data/"+name)})
		require.NoError(t, err)
		for _, file := range files {
			_, err := ingest.Read(t.Context(), file, ingest.Options{DateOrder: "mdy"}, func(row ingest.Row) error {
				if path := row.Record.Origin; len(path) > 0 {
					placed++
					if noteFindings(g, path, findings) {
						located++
					}
				}
				for _, grape := range row.Record.Varieties {
					if g.GrapeNamed(grape) == nil {
						findings["unknown grape: "+grape]++
					}
				}
				return nil
			})
			require.NoError(t, err)
		}
	}
	for _, finding := range slices.SortedFunc(maps.Keys(findings), cmp.Compare) {
		t.Logf("%s (%d)", finding, findings[finding])
	}
	t.Logf("%d of %d paths end in the gazetteer", located, placed)
	assert.GreaterOrEqual(t, float64(located)/float64(placed), 0.99)
}

func noteFindings(g *gazetteer.Gazetteer, path []kg.Place, findings map[string]int) (located bool) {
	var names []string
	for _, step := range path {
		names = append(names, step.Name)
	}
	spelled, location := strings.Join(names, " > "), g.Locate(path)
	if location.Place == nil || len(location.Below) > 0 {
		findings["unknown place: "+spelled]++
		return false
	}
	for _, name := range names {
		if !slices.ContainsFunc(g.PlacesNamed(name), location.Place.IsIn) && name != names[len(names)-1] {
			findings[fmt.Sprintf("not within: %s: %s is not in %s", spelled, location.Place.Name, name)]++
		}
	}
	return true
}

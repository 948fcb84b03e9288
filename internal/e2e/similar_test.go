package e2e_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/search/similarity"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/kg"
)

func similarTo(c apptest.Client, id string, more vars) gjson.Result {
	more["id"] = id
	return c.Query(`query($id: ID!, $filter: WineFilter, $first: Int! = 10, $options: SimilarityOptions) { node(id: $id) { ... on Wine {
		similar(filter: $filter, first: $first, options: $options) { score reason shared { name } wine { id title } } } } }`, more).Get("node.similar")
}

// compareSimilar has Cypher say which wines are candidates. The index's own tests hold the scores to a plain reference.
func compareSimilar(t *testing.T, g *apptest.Graph, c apptest.Client, replicas ...apptest.Client) {
	plain, cheap := vars{"repeatWineries": true}, vars{"price": vars{"lte": 40}}
	for _, id := range column(g.Cypher(`MATCH (w:Wine) WHERE w.style IS NOT NULL RETURN w.id ORDER BY w.id LIMIT 5`, nil)) {
		candidates := column(g.Cypher(`
			MATCH (own:Wine {id: $id}), (w:Wine) WHERE w <> own AND w.style = own.style AND w.price <= 40
				AND NOT EXISTS { (w)-[:VINTAGE_OF]->()<-[:VINTAGE_OF]-(own) } RETURN w.id`, vars{"id": id}))
		all := apptest.Strings(similarTo(c, id, vars{"first": 1000, "options": plain}), "#.wine.id")
		want := slices.DeleteFunc(all, func(other string) bool { return !slices.Contains(candidates, other) })
		require.ElementsMatch(t, candidates, want)
		assert.Equal(t, want[:min(len(want), 10)], apptest.Strings(similarTo(c, id, vars{"filter": cheap, "options": plain}), "#.wine.id"))
		for _, replica := range replicas {
			assert.JSONEq(t, similarTo(c, id, vars{}).Raw, similarTo(replica, id, vars{}).Raw)
		}
	}
}

const shortList = `title,winery,variety,country,region,price,points,description
Alder 2020 Rosé (Côtes de Provence),Alder,Grenache,France,Côtes de Provence,20,90,"Strawberry and melon. Elegant and superb."
Alder 2021 Rosé (Côtes de Provence),Alder,Grenache,France,Côtes de Provence,20,90,"Strawberry and melon, again."
Birch 2020 Rosé (Côtes de Provence),Birch,Grenache,France,Côtes de Provence,21,88,"Melon and strawberry. Elegant."
Cedar 2020 Rosé (Côtes de Provence),Cedar,Cinsault,France,Côtes de Provence,20,88,"Strawberry and peach."
Damson 2020 Rosado (Navarra),Damson,Grenache,Spain,Navarra,18,88,"Strawberry and cherry."
Elm 2020 Red (Côtes de Provence),Elm,Grenache,France,Côtes de Provence,20,90,"Strawberry and melon. Elegant and superb."
Fir 2020 Rosé (Bandol),Fir,,France,Bandol,,,
`

func TestSimilarWines(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.File(t, "list.csv", shortList))
	idOf := func(start string) string {
		return column(g.Cypher(`MATCH (w:Wine) WHERE w.title STARTS WITH $start RETURN w.id`, vars{"start": start}))[0]
	}
	own := idOf("Alder 2020")
	wineries := func(id string, more vars) (names []string) {
		for _, title := range apptest.Strings(similarTo(s.Client, id, more), "#.wine.title") {
			names = append(names, strings.Fields(title)[0])
		}
		return names
	}
	with := func(option string) []string { return wineries(own, vars{"options": vars{option: true}}) }

	best := similarTo(s.Client, own, vars{}).Get("0")
	assert.Equal(t, "Also a dry, light rosé from Côtes de Provence, made with Grenache, at a similar price; both have melon and strawberry.", best.Get("reason").Str)
	assert.Equal(t, []string{"melon", "strawberry"}, apptest.Strings(best, "shared.#.name"), "praise is no flavour")
	assert.ElementsMatch(t, []string{"Birch", "Cedar", "Damson", "Fir"}, wineries(own, vars{}))
	assert.Contains(t, with("anyStyle"), "Elm")
	assert.Equal(t, []string{"Elm"}, wineries(own, vars{"filter": vars{"not": vars{"style": []string{"ROSE"}}}}))
	assert.Equal(t, "Alder", with("otherVintages")[0])
	assert.Equal(t, "Cedar", with("otherGrapes")[0])
	assert.Equal(t, "Damson", with("otherPlaces")[0])
	assert.Equal(t, "Damson", wineries(idOf("Fir"), vars{})[4], "a wine with no note or price has its neighbours first")

	hit := callTool(t, s.Client, "similar_wines", `{"wineId": "`+own+`", "otherPlaces": true}`).Get("structuredContent.hits.0")
	assert.Contains(t, hit.Get("reason").Str, "made with Grenache")
	assert.Contains(t, hit.Get("wine.title").Str, "Damson")

	t.Run("the graph learns its own weights, once", func(t *testing.T) {
		// Here a cuvée keeps its flavour over the years, and its price tells nothing.
		flavours, rows := strings.Fields("plum cherry cedar smoke leather violet tobacco fig"), []string{"title,winery,variety,region,price,description"}
		for n := range 2200 {
			rows = append(rows, fmt.Sprintf("Maker%dx %d Merlot,Maker%[1]dx,Merlot,Napa Valley,%[3]d,Tastes of %s.", n/2, 2010+n%2, 20+n*n*7%31, flavours[n/2%8]))
		}
		file := apptest.File(t, "vintages.csv", strings.Join(rows, "\n"))
		assert.Contains(t, g.MustRun("evaluate", "--similar", file), "validation")
		builtIn := s.Mirror.View().Weights()
		g.MustRun("import", file)
		require.Eventually(t, func() bool { return s.Mirror.View().Weighting().Pairs > 0 }, time.Minute, 100*time.Millisecond)
		learned := s.Mirror.View().Weighting()
		assert.Greater(t, learned.Weights[kg.PartFlavours], 2*builtIn[kg.PartFlavours])
		assert.Less(t, learned.Weights[kg.PartPrice], builtIn[kg.PartPrice]/2)
		assert.Equal(t, [][]any{{1101.0, learned.Weights[kg.PartPlace]}}, g.Cypher(`MATCH (w:Weighting) RETURN w.pairs, w.place`, nil))
		assert.Equal(t, learned, g.Serve().Mirror.View().Weighting(), "a replica")
		// With no store, a write would panic.
		assert.NoError(t, similarity.Relearn(t.Context(), nil, s.Mirror.View().Snapshot))
	})
}

package e2e_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/kg"
)

// countEveryRegion goes by the names that facets show, which have a wider place for namesakes.
func countEveryRegion(t *testing.T, g *apptest.Graph, c apptest.Client) {
	rows := g.Cypher(`
		MATCH (r:Region) OPTIONAL MATCH (r)<-[:WITHIN*0..]-(:Region)<-[:FROM_REGION]-(w:Wine)
		RETURN r.id, r.name, r.level, count(DISTINCT w)`, nil)
	require.Greater(t, len(rows), 1000)
	for _, row := range rows {
		id, name, field, want := row[0].(string), row[1].(string), "region", row[3].(int64)
		if row[2] == string(kg.Country) {
			field = "country"
		}
		facets := c.Query(`query($id: String!) { wines(filter: {region: [$id]}) { totalCount facets { `+field+`(first: 1000) { name count filter } } } }`,
			vars{"id": id}).Get("wines")
		assert.Equal(t, want, facets.Get("totalCount").Int(), "%s by ID", name)
		if want > 0 {
			facet := facets.Get(`facets.` + field + `.#(filter.` + field + `.0=="` + id + `")`)
			assert.Equal(t, want, facet.Get("count").Int(), "the facet of %s", name)
			name = facet.Get("name").String()
		}
		counts := c.Query(`query($filter: WineFilter, $question: String!) {
			wines(filter: $filter) { totalCount } ask(question: $question, first: 0) { totalCount understood ignored } }`,
			vars{"filter": vars{field: []string{name}}, "question": "wines from " + name})
		assert.Equal(t, want, counts.Get("wines.totalCount").Int(), "%s by name", name)
		assert.Equal(t, want, counts.Get("ask.totalCount").Int(), "wines from %s: %s", name, counts.Get("ask").Raw)
	}
}

func findByAliases(t *testing.T, c apptest.Client) {
	assert.Equal(t, "Sicily", c.Query(`{ suggest(prefix: "sic") { label } }`, nil).Get("suggest.0.label").String(), "before its grouping")
	for alias, term := range map[string]struct{ field, name string }{
		"CdP": {"region", "Châteauneuf-du-Pape"}, "St Emilion": {"region", "Saint-Émilion"}, "Shiraz": {"variety", "Syrah"},
		"Mt Veeder": {"region", "Mount Veeder"}, "Napa": {"region", "Napa Valley"},
	} {
		suggested := c.Query(`query($text: String!) { suggest(prefix: $text) { label node { id } } }`, vars{"text": alias})
		assert.Equal(t, term.name, suggested.Get("suggest.0.label").String(), alias)
		ids := apptest.Strings(suggested, "suggest.#.node.id")
		assert.Len(t, kg.Distinct(ids), len(ids), alias)
		found := c.Query(`query($text: String!, $filter: WineFilter) {
			search(text: $text, filter: $filter) { totalCount partial } wines(filter: $filter) { totalCount } }`,
			vars{"text": alias, "filter": vars{term.field: []string{term.name}}})
		assert.False(t, found.Get("search.partial").Bool(), alias)
		assert.Equal(t, found.Get("wines.totalCount").Int(), found.Get("search.totalCount").Int(), alias)
	}
}

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
)

// specimen is a wine drawn at random. Parameters come from specimens, so that a country or a grape
// is asked for as often as it is stocked, and few answers are empty.
type specimen struct {
	id, title, country, variety, varietyID, countryID string
	review, note                                      string
	descriptors                                       []string
}

const specimenCount = 4000

func drawSpecimens(ctx context.Context, db *database) ([]specimen, error) {
	// IDs are hashes, so the first by ID are a fair draw, and the same one in every run.
	rows, err := db.rows(ctx, `
		MATCH (w:Wine) WHERE w.id > '' WITH w ORDER BY w.id LIMIT $count
		MATCH (v:Variety)<-[:OF_VARIETY]-(w)-[:FROM_REGION]->()-[:WITHIN*0..]->(c:Region {level: 'COUNTRY'})
		WITH DISTINCT w, v, c
		WITH w, v, c, COLLECT { MATCH (w)<-[:REVIEWS]-()-[:MENTIONS]->(d) RETURN DISTINCT d.name ORDER BY d.name } AS descriptors
		WHERE size(descriptors) > 1
		WITH *, COLLECT { MATCH (w)<-[:REVIEWS]-(r) RETURN [r.id, coalesce(r.text, '')] ORDER BY r.id }[0] AS review
		RETURN [w.id, w.title, c.name, v.name, v.id, c.id] + review + descriptors ORDER BY w.id, v.id`, map[string]any{"count": specimenCount})
	specimens := make([]specimen, len(rows))
	for i, row := range rows {
		var texts []string
		for _, value := range row.([]any) {
			texts = append(texts, value.(string))
		}
		specimens[i] = specimen{texts[0], texts[1], texts[2], texts[3], texts[4], texts[5], texts[6], texts[7], texts[8:]}
	}
	return specimens, err
}

type vars = map[string]any

// operation is one of those that clients are written against, for us and for the peer.
type operation struct {
	name, query string
	// peerForms are ways to ask the peer the same; it is timed with its fastest. No form, no comparison.
	peerForms []string
	// draw gives the variables for us, and for the peer.
	draw func(*rand.Rand, specimen) (ours, theirs vars)
	// search asks Meilisearch the same as our variables do, if it can.
	search func(ours vars) vars
	// same lists pairs of gjson paths, in our answer and in the peer's, that must hold equal values.
	same [][2]string
}

const (
	cardFields = `id title vintage points price winery { name } varieties { name } region { name path { name level } }`
	card       = ` fragment Card on Wine { ` + cardFields + ` }`
	pageFields = `reviews%s { %s text points taster { name } descriptors { name subcategory { name } category { name } }
		predictions { task value probability heldOut model { name version } } %s }`
)

// bothForms asks for wines as the library's own nodes, which it projects, and as maps that one
// hand-written statement returns.
func bothForms(format string) []string {
	return []string{fmt.Sprintf(format, "Nodes", cardFields), fmt.Sprintf(format, "Maps", cardFields)}
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func maxPrice(r *rand.Rand) int { return 20 + r.IntN(100) }

func operations() []operation {
	return []operation{{
		name: "Shelf",
		query: `query Shelf($filter: WineFilter, $after: String) {
			wines(filter: $filter, orderBy: {field: POINTS, direction: DESC}, first: 24, after: $after) {
				totalCount pageInfo { hasNextPage hasPreviousPage startCursor endCursor } nodes { ...Card } } }` + card,
		peerForms: bothForms(`query($country: String!, $variety: String!, $points: Int!, $price: Int!, $with: String!, $without: String!) {
			shelf: shelf%s(country: $country, variety: $variety, points: $points, price: $price, with: $with, without: $without) {
				totalCount nodes { %s } } }`),
		draw: func(r *rand.Rand, s specimen) (vars, vars) {
			points, price, with := 82+r.IntN(9), maxPrice(r), pick(r, s.descriptors)
			return vars{"filter": vars{
					"region": []string{s.country}, "variety": []string{s.variety}, "points": vars{"gte": points}, "price": vars{"lte": price},
					"descriptors": vars{"all": []string{with}, "none": []string{"oak"}},
				}},
				vars{"country": s.countryID, "variety": s.varietyID, "points": points, "price": price, "with": with, "without": "oak"}
		},
		search: searchShelf,
		same:   [][2]string{{"wines.totalCount", "shelf.totalCount"}, {"wines.nodes.#.id", "shelf.nodes.#.id"}, {"wines.nodes.#.region", "shelf.nodes.#.region"}},
	}, {
		name: "Facets",
		query: `query Facets($filter: WineFilter) { wines(filter: $filter) { facets {
			country(first: 10) { name count } variety(first: 10) { name count } descriptor(first: 10) { name count } } } }`,
		peerForms: []string{`query($variety: String!, $points: Int!) { facets(variety: $variety, points: $points) {
			country { name count } variety { name count } descriptor { name count } } }`},
		draw: func(r *rand.Rand, s specimen) (vars, vars) {
			points := 82 + r.IntN(9)
			return vars{"filter": vars{"variety": []string{s.variety}, "points": vars{"gte": points}}}, vars{"variety": s.varietyID, "points": points}
		},
		search: searchFacets,
		same:   [][2]string{{"wines.facets.country.#.count", "facets.country.#.count"}, {"wines.facets.variety", "facets.variety"}},
	}, {
		name: "WinePage",
		query: `query WinePage($id: ID!) { node(id: $id) { ... on Wine { ...Card ` + fmt.Sprintf(pageFields, "(first: 5)", "nodes {", "}") + `
			winery { wines(first: 5) { nodes { title points } } } } } }` + card,
		peerForms: []string{
			`query($id: ID!) { page: wines(where: {id: {eq: $id}}) { ` + cardFields + " " + fmt.Sprintf(pageFields, "(limit: 5)", "", "") + `
				winery { wines(limit: 5, sort: [{points: DESC}, {id: ASC}]) { title points } } } }`,
			`query($id: ID!) { page: pageMaps(id: $id) { ` + cardFields + " " + fmt.Sprintf(pageFields, "", "", "") + `
				winery { wines { title points } } } }`,
		},
		draw: func(_ *rand.Rand, s specimen) (vars, vars) { return vars{"id": s.id}, vars{"id": s.id} },
		same: [][2]string{
			{"node.title", "page.0.title"}, {"node.region", "page.0.region"},
			{"node.reviews.nodes.#", "page.0.reviews.#"}, {"node.winery.wines.nodes.#.title", "page.0.winery.wines.#.title"},
		},
	}, {
		name:      "Stats",
		query:     `query Stats($filter: ReviewFilter) { reviewStats(filter: $filter, groupBy: VARIETY, first: 20) { name count meanPoints medianPrice } }`,
		peerForms: []string{`query($country: String!, $points: Int!) { stats(country: $country, points: $points) { name count meanPoints medianPrice } }`},
		draw: func(r *rand.Rand, s specimen) (vars, vars) {
			points := 80 + r.IntN(9)
			return vars{"filter": vars{"points": vars{"gte": points}, "wine": vars{"region": []string{s.country}}}},
				vars{"country": s.countryID, "points": points}
		},
		same: [][2]string{{"reviewStats.#.count", "stats.#.count"}, {"reviewStats.0", "stats.0"}},
	}, {
		name: "Search",
		query: `query Search($text: String!, $filter: WineFilter) {
			search(text: $text, filter: $filter, first: 10) { totalCount hits { score snippet wine { ...Card } } } }` + card,
		peerForms: bothForms(`query($text: String!) { search%s(text: $text) { score snippet wine { %s } } }`),
		draw: func(r *rand.Rand, s specimen) (vars, vars) {
			a, b := lastWord(pick(r, s.descriptors)), lastWord(pick(r, s.descriptors))
			return vars{"text": a + " " + b}, vars{"text": "+" + a + " +" + b}
		},
		search: searchText,
	}, {
		name: "Similar",
		query: `query Similar($id: ID!, $filter: WineFilter) {
			node(id: $id) { ... on Wine { similar(first: 10, filter: $filter) { score shared { name } wine { ...Card } } } } }` + card,
		peerForms: bothForms(`query($id: ID!, $price: Int!) { similar: similar%s(id: $id, price: $price) { score shared { name } wine { %s } } }`),
		draw: func(r *rand.Rand, s specimen) (vars, vars) {
			price := maxPrice(r)
			return vars{"id": s.id, "filter": vars{"price": vars{"lte": price}}}, vars{"id": s.id, "price": price}
		},
	}, {
		name:  "Suggest",
		query: `query Suggest($prefix: String!) { suggest(prefix: $prefix, first: 10) { label node { id __typename } } }`,
		draw: func(r *rand.Rand, s specimen) (vars, vars) {
			name := []rune(pick(r, []string{s.title, s.variety, s.country, pick(r, s.descriptors)}))
			return vars{"prefix": string(name[:1+r.IntN(min(len(name), 16))])}, nil
		},
	}, {
		name:  "Ask",
		query: `query Ask($question: String!) { ask(question: $question, first: 10) { understood ignored hits { reason wine { ...Card } } } }` + card,
		draw: func(r *rand.Rand, s specimen) (vars, vars) {
			what := pick(r, []string{s.variety, "red", "white", "wine from " + s.country})
			return vars{"question": fmt.Sprintf("a %s %s under $%d, %d+, not oaky", pick(r, s.descriptors), what, maxPrice(r), 84+r.IntN(7))}, nil
		},
	}, {
		name: "Reviews",
		query: `query Reviews($filter: ReviewFilter, $after: String) { reviews(filter: $filter, first: 100, after: $after) {
			totalCount pageInfo { hasNextPage endCursor } edges { cursor node { id text points wine { title } } } } }`,
		draw: func(r *rand.Rand, s specimen) (vars, vars) {
			return vars{"filter": vars{"points": vars{"gte": 82 + r.IntN(9)}, "wine": vars{"region": []string{s.country}}}}, nil
		},
	}}
}

func lastWord(name string) string { return name[strings.LastIndexAny(name, " -'/")+1:] }

package main

// feature is one thing that users do, by each interface that offers it. A $name stands for a value
// of the specimen; see tour.value.
type feature struct {
	name              string
	graphQL, mcp, cli way
	// once marks work that is too slow to repeat, or that the next feature builds on.
	once bool
}

const (
	wineCard  = `{ title points price winery { name } region { name } }`
	addReview = `mutation { addReview(input: {wine: {title: $newTitle}, text: $note, points: 90}) { review { id } } }`
)

func readingFeatures() []feature {
	return []feature{
		{
			name:    "A wine and its reviews",
			graphQL: query(`{ node(id: $wine) { ... on Wine { title otherVintages { title } reviews { nodes { text predictions { value drivers { term } } } } } } }`),
			mcp:     tool("get_wine", `{"wineId": $wine}`),
		},
		{
			name:    "The best of a grape",
			graphQL: query(`{ wines(filter: {variety: [$variety]}) { totalCount nodes ` + wineCard + ` } }`),
			mcp:     tool("search_wines", `{"filter": {"varieties": [$variety]}}`),
		},
		{name: "All wines by title", graphQL: query(`{ wines(orderBy: {field: TITLE}) { nodes ` + wineCard + ` } }`)},
		{name: "All wines by value", graphQL: query(`{ wines(orderBy: {field: VALUE, direction: DESC}) { nodes ` + wineCard + ` } }`)},
		{name: "All reviews by date", graphQL: query(`{ reviews { totalCount nodes { text } } }`)},
		{name: "Ready to drink, by style", graphQL: query(`{ wines(filter: {style: [RED], review: {readyIn: 2020, polarity: [POSITIVE]}}) { totalCount nodes ` + wineCard + ` } }`)},
		{name: "Stored predictions", graphQL: query(`{ predictions(filter: {task: POINTS, value: {gte: 90}}) { totalCount nodes { value review { text } } } }`)},
		{name: "Twelve facets of all wines", graphQL: query(`{ wines { facets {
			country { count } region { count } winery { count } variety { count } style { count } vintage { count }
			priceBand { count } pointsBand { count } taster { count } food { count } descriptor { count } category { count } } } }`)},
		{name: "Wineries and tasters by size", graphQL: query(`{
			wineries(orderBy: {field: WINE_COUNT, direction: DESC}) { nodes { name } } tasters(orderBy: {field: WINE_COUNT, direction: DESC}) { nodes { name } } }`)},
		{
			name:    "Wineries by mean points",
			graphQL: query(`{ reviewStats(groupBy: WINERY, minCount: 3, orderBy: {field: MEAN_POINTS, direction: DESC}) { name meanPoints } }`),
			mcp:     tool("review_stats", `{"groupBy": "WINERY", "minReviews": 3, "sortBy": "MEAN_POINTS"}`),
		},
		{name: "What marks ten grapes", graphQL: query(`{ reviewStats(groupBy: VARIETY, first: 10) { distinctive { lift descriptor { name } } } }`)},
		{
			name:    "Search",
			graphQL: query(`{ search(text: $words) { totalCount hits { snippet wine ` + wineCard + ` } } }`),
			mcp:     tool("search_wines", `{"text": $words}`),
		},
		{name: "Search for a phrase, with a typo", graphQL: query(`{ search(text: "\"black cherry\" chocolote") { totalCount hits { snippet } } }`)},
		{name: "Suggest", graphQL: query(`{ suggest(prefix: $prefix) { label } }`), mcp: tool("find_names", `{"name": $prefix}`)},
		{
			name:    "Similar wines",
			graphQL: query(`{ node(id: $wine) { ... on Wine { similar { reason wine ` + wineCard + ` } } } }`),
			mcp:     tool("similar_wines", `{"wineId": $wine}`),
		},
		{name: "Recommend from five wines", graphQL: query(`{ recommend(liked: $wines) { reason wine ` + wineCard + ` } }`)},
		{
			name:    "Ask",
			graphQL: query(`{ ask(question: $question) { understood hits { reason wine ` + wineCard + ` } } }`),
			mcp:     tool("ask", `{"question": $question}`), cli: command("ask", "$question"),
		},
		{name: "Ask what a grape tastes like", graphQL: query(`{ ask(question: $explain) { text } }`), mcp: tool("ask", `{"question": $explain}`)},
		{name: "Ask for the like of a wine", graphQL: query(`{ ask(question: $like) { hits { reason } } }`), mcp: tool("ask", `{"question": $like}`)},
		{
			name:    "Match a name, or a file of 1,000",
			graphQL: query(`{ matchWine(wine: {title: $title}) { confidence wine { title } } }`),
			mcp:     tool("match_wine", `{"title": $title}`), cli: command("match", "--file", "$file"),
		},
		{name: "Doubtful wineries", once: true, graphQL: query(`{ duplicates(kind: WINERY) { reason } }`), cli: command("duplicates", "wineries")},
		{name: "Doubtful wines", once: true, graphQL: query(`{ duplicates(kind: WINE) { reason } }`), cli: command("duplicates", "wines")},
		{name: "Wines by taste", graphQL: query(`{ wines(filter: {variety: [$variety], taste: {body: {gte: 0.5}}}) { nodes { taste { tannin } consensus { points } } } }`)},
		{
			name:    "A vintage chart",
			graphQL: query(`{ reviewStats(groupBy: COUNTRY) { name groups(groupBy: VINTAGE) { name meanPoints } } }`),
			mcp:     tool("review_stats", `{"groupBy": "COUNTRY", "thenBy": "VINTAGE"}`),
		},
		{name: "Neighbourhood", graphQL: query(`{ neighbourhood(id: $wine, depth: 3) { nodes { label } cuts { omitted } } }`)},
		{name: "Path", graphQL: query(`{ path(from: $wine, to: $other) { nodes { label } } }`)},
		{
			name:    "Read a note",
			graphQL: query(`{ analyze(text: $note) { mentions { descriptor { name } } drinkingWindow { from } senses { smell } aspects { score } predictions { value } } }`),
			mcp:     tool("analyze_note", `{"text": $note}`), cli: command("notes", "--text", "$note"),
		},
		{name: "Predict: a note, or a file of 1,000", graphQL: query(`{ predict(review: {wine: {title: $title}, text: $note}) { value } }`), cli: command("predict", "$file")},
		{name: "Sense profile of a country", graphQL: query(`{ senseProfile(filter: {wine: {country: [$country]}}) { radar } }`), cli: command("senses", "--region", "$country")},
		{name: "Sense extremes", graphQL: query(`{ senseExtremes { kind profile { chances { smell } scores { smell } } } }`), cli: command("senses", "extremes")},
		{name: "Key attributes", graphQL: query(`{ insights { keyAttributes { descriptor } } }`), cli: command("insights", "attributes")},
		{name: "Association rules", graphQL: query(`{ insights { rules { lift } } }`), cli: command("insights", "rules")},
		{name: "Flavour clusters", graphQL: query(`{ insights { flavourClusters { count } } }`), cli: command("insights", "clusters")},
		{name: "Price bands", graphQL: query(`{ insights { priceBands { count } } }`), cli: command("insights", "prices")},
		{name: "Wheel coverage: a sample, or all", once: true, graphQL: query(`{ wheel { coverage { __typename } } }`), cli: command("wheel")},
		{name: "Prompts for a grape", graphQL: query(`{ composePrompts(input: {filter: {variety: [$variety]}}) { text } }`), cli: command("prompts", "--variety", "$variety")},
		{name: "Prompts as published", graphQL: query(`{ composePrompts(input: {published: {}}, first: 20) { text } }`), cli: command("prompts", "--published")},
		{name: "A poster", graphQL: query(`mutation { generateImage(input: {wine: $wine}) { image { url } } }`), cli: command("images", "--out", "", "$wine")},
		{
			name:    "Cypher: a wine's reviews",
			graphQL: query(`{ cypher(statement: $statement) { rows } }`),
			mcp:     tool("cypher", `{"statement": $statement}`), cli: command("cypher", "$statement"),
		},
		{name: "The graph's schema", graphQL: query(`{ __schema { types { name fields { name } } } }`), mcp: tool("graph_schema", `{}`), cli: command("doctor")},
		{name: "Changes", graphQL: query(`{ changes(after: 0, first: 10) { entries { added } } }`)},
		{name: "Models and imports", graphQL: query(`{ models { nodes { name } } imports { nodes { name } } jobs { nodes { state } } }`), cli: command("models")},
		{name: "Read the whole file, dry", once: true, cli: command("import", "--dry-run", "$corpus")},
		{name: "Export as CSV", once: true, graphQL: download("/export"), cli: command("export", "$scratch.csv")},
		{name: "Export as Parquet", once: true, cli: command("export", "$scratch.parquet")},
	}
}

func writingFeatures() []feature {
	return []feature{
		{name: "Add a review", graphQL: query(addReview)},
		{name: "Add one, until a subscriber hears", graphQL: hearing(`subscription { reviewAdded { text } }`, query(addReview))},
		{name: "Edit a review", graphQL: query(`mutation { updateReview(input: {id: $review, text: $otherNote}) { review { text } } }`)},
		{name: "Correct a wine", graphQL: query(`mutation { updateWine(id: $wine, wine: {alcohol: 13.5}) { wine { id } } }`)},
		{name: "Merge two wines", graphQL: query(`mutation { merge(keep: $wine, others: [$other]) { node { id } } }`)},
		{name: "Delete a review", graphQL: query(`mutation { deleteReview(id: $review) { id } }`)},
		{name: "Import 1,000 reviews", once: true, graphQL: upload, cli: command("import", "$file")},
		{name: "Undo that", once: true, graphQL: job(`undoImport(id: $import)`), cli: command("imports", "undo", "$import")},
		{name: "Train `linear`", once: true, graphQL: job(`trainModel(input: {model: "linear", store: false})`), cli: command("train", "--store=false")},
		{name: "Evaluate `linear`", once: true, cli: command("evaluate", "--model", "linear", "--split", "holdout")},
		{name: "Store its predictions", once: true, graphQL: job(`storePredictions(model: "linear")`)},
		{name: "Delete it", once: true, graphQL: job(`deleteModel(model: "linear")`)},
		{name: "Reindex", once: true, cli: reindex},
		{name: "Back up", once: true, cli: command("backup", "$scratch.zip")},
		{name: "Restore", once: true, cli: command("restore", "--data", "$scratch", "$scratch.zip")},
		{name: "Load a feed of every wine, up to 50,000", once: true, cli: command("import", "--seller", "Shop", "$feed")},
		{name: "Reprice that feed", once: true, cli: command("import", "--seller", "Shop", "$repricedFeed")},
		{name: "Send that feed unchanged", once: true, cli: command("import", "--seller", "Shop", "$repricedFeed")},
		{name: "A shop's shelf", graphQL: query(`{ wines(filter: {offer: {seller: ["Shop"], inStock: true, price: {lte: 30}}}) { totalCount nodes { offers { nodes { price } } } } }`)},
		{name: "Record a purchase", graphQL: query(`mutation { recordInteractions(input: [{customer: $country, wine: $wine, kind: PURCHASE}]) { recorded } }`)},
		{name: "Recommend to a customer", graphQL: query(`{ recommend(customer: $country) { reason wine { title } } }`)},
	}
}

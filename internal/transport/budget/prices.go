package budget

// DefaultMaxCost lets a page of 1,000 reviews through with all that is usually asked of each.
const DefaultMaxCost = 1_000_000

// A plain field costs 1, which is about a microsecond. Scans are priced at 130,000 reviews.
const (
	// selectionPrice is for a field that takes a filter or a page size.
	selectionPrice = 20
	// clausePrice is for each object in a filter, and orderPrice for an order that is asked for.
	clausePrice = 40
	orderPrice  = 100
	// oneNotePrice is the most that a figure of one note costs.
	oneNotePrice = 50
	// usualNoteBytes is the longest text that the prices and lengths of a note's fields allow for.
	usualNoteBytes = 1000
	// usualLength is taken for a list that has no page size.
	usualLength = 10
	// branching is taken for a list directly within itself, such as a region's children's
	// children: the tree is no larger for being walked downwards.
	branching = 3
)

// price is what a field costs each time that it is resolved, besides its subfields.
type price struct {
	call int
	// with names an argument that makes the call cost dearer, if it is given and not zero.
	with   string
	dearer int
	// each names an argument that is a list: the call is paid, and the result has an item, for each of its items.
	each string
	// length replaces usualLength.
	length int
	// item is the price of each item that it lists, if more than 1.
	item int
	// reads names an argument that is a text. The field and its subfields cost in step with its length.
	reads string
	// ofOneNote marks a field whose subfields, priced for many notes, here read one or a few.
	ofOneNote bool
}

// prices are by "Type.field", else "Type.*", else "*.field".
func prices() map[string]price {
	return map[string]price{
		"Query.nodes":     {call: 5, each: "ids"},
		"Query._entities": {call: 5, each: "representations"},
		"Query.radar":     {call: 10_000, each: "profiles"},

		"Facets.*":                 {call: 300},
		"*.stats":                  {call: 200},
		"*.distinctive":            {call: 500},
		"Query.reviewStats":        {call: 10_000},
		"Stats.medianPoints":       {call: 100},
		"Stats.medianPrice":        {call: 100},
		"Stats.pointsAt":           {call: 100},
		"Stats.priceAt":            {call: 100},
		"Query.suggest":            {call: 2000},
		"Query.search":             {call: 3000, with: "meaning", dearer: 30_000},
		"Query.ask":                {call: 4000, with: "meaning", dearer: 30_000},
		"Query.recommend":          {call: 10_000},
		"Wine.alsoChosen":          {call: 100},
		"Query.interactionImports": {call: 2000},
		"Query.matchWine":          {call: 10_000},
		"Query.duplicates":         {call: 900_000},
		"Duplicate.nodes":          {length: 2},
		"Wine.similar":             {call: 600, with: "meaning", dearer: 20_000},
		"Query.neighbourhood":      {call: 5000},
		"Query.path":               {call: 20_000},
		"Insights.*":               {call: 50_000},
		"Insights.rules":           {call: 200_000},
		"Insights.flavourClusters": {call: 500_000},
		"Wheel.coverage":           {call: 100_000},
		"Wheel.extraction":         {call: 100_000},
		"Wheel.file":               {call: 5000},
		"Query.cypher":             {call: 40_000},
		"Query.changes":            {call: 5000},
		"Query.jobs":               {call: 2000},
		"Query.imports":            {call: 2000},
		"Query.images":             {call: 2000},
		"Query.prompts":            {call: 2000},
		"Query._service":           {call: 2000},
		"Prompt.renderings":        {call: 500, length: 4},

		"Query.analyze":         {call: 500, reads: "text"},
		"Query.predict":         {call: 2000},
		"Query.composePrompts":  {call: 5000, item: 150},
		"Query.senseExtremes":   {call: 100_000, length: 6},
		"*.senseProfile":        {call: 500},
		"Analysis.senseProfile": {call: 30, ofOneNote: true},
		"Wine.senseProfile":     {call: 30, ofOneNote: true},
		"Review.senseProfile":   {call: 30, ofOneNote: true},
		"SenseProfile.scores":   {call: 8000},
		"SenseProfile.radar":    {call: 8000},
		"*.sentences":           {call: 30, length: 5},
		"*.aspects":             {call: 30, length: 5},
		"*.vader":               {call: 100},
		"*.mentions":            {call: 20},
		"*.attention":           {call: 5000, length: 5},
		"Review.predictions":    {call: 5, with: "model", dearer: 200, length: 4},
		"Prediction.drivers":    {call: 50},

		"Mutation.*":              {call: 3000},
		"Mutation.trainModel":     {call: 100_000},
		"Mutation.trainSenses":    {call: 100_000},
		"Mutation.evaluateModels": {call: 200_000},

		"Wine.varieties":           {length: 2},
		"Region.path":              {length: 4},
		"Region.children":          {length: 50},
		"Subcategory.descriptors":  {length: 40},
		"Descriptor.kinds":         {length: 20},
		"Descriptor.kindOf":        {length: 2},
		"Descriptor.subcategories": {length: 2},
		"AspectSentiment.opinions": {length: 2},
		"__Schema.types":           {length: 200},
		"__Field.args":             {length: 2},
	}
}

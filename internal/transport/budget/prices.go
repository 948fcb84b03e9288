package budget

// DefaultMaxCost lets a page of 1,000 reviews through with all that is usually asked of each.
const DefaultMaxCost = 1_000_000

// A plain field costs 1, which is about a microsecond.
const (
	// selectionPrice is for a field that takes a filter or a page size.
	selectionPrice = 20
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
}

// prices are by "Type.field", else "Type.*", else "*.field".
func prices() map[string]price {
	return map[string]price{
		"Query.nodes":     {call: 5, each: "ids"},
		"Query._entities": {call: 5, each: "representations"},
		"Query.radar":     {call: 1000, each: "profiles"},

		"Facets.*":            {call: 300},
		"*.stats":             {call: 200},
		"*.distinctive":       {call: 500},
		"Query.reviewStats":   {call: 3000},
		"Query.suggest":       {call: 500},
		"Query.search":        {call: 3000, with: "meaning", dearer: 30_000},
		"Query.ask":           {call: 4000, with: "meaning", dearer: 30_000},
		"Query.recommend":     {call: 3000},
		"Wine.similar":        {call: 600, with: "meaning", dearer: 8000},
		"Query.neighbourhood": {call: 5000},
		"Query.path":          {call: 20_000},
		"Insights.*":          {call: 50_000},
		"Query.cypher":        {call: 40_000},
		"Query.changes":       {call: 5000},

		"Query.analyze":        {call: 2000},
		"Query.predict":        {call: 2000},
		"Query.composePrompts": {call: 2000},
		"Query.senseExtremes":  {call: 20_000},
		"*.senseProfile":       {call: 2000},
		"Wine.senseProfile":    {call: 100},
		"Review.senseProfile":  {call: 30},
		"SenseProfile.radar":   {call: 50},
		"*.sentences":          {call: 30, length: 5},
		"*.aspects":            {call: 30, length: 5},
		"*.vader":              {call: 100},
		"*.mentions":           {call: 20},
		"*.attention":          {call: 5000, length: 5},
		"Review.predictions":   {call: 5, with: "model", dearer: 200, length: 4},
		"Prediction.drivers":   {call: 50},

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

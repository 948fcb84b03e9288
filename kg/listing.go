package kg

// Listing is a row that names a wine, and neither reviews nor sells it. It holds the wine in the graph.
type Listing struct {
	Identity
	// Key, Stated, ImportIDs and Rows are as a review's. Of several rows, the last one counts.
	Key       string
	Stated    string
	ImportIDs []ID
	Rows      string
	// Of ReviewFacts it has only those of the price.
	ReviewFacts
	Conversion

	WineID ID
}

var listingSchema = declare[Listing, struct{}](KindListing,
	field("key", func(l *Listing) *string { return &l.Key }),
	field("stated", func(l *Listing) *string { return &l.Stated }),
	field("imports", func(l *Listing) *[]ID { return &l.ImportIDs }),
	field("rows", func(l *Listing) *string { return &l.Rows }),
	field("price", func(l *Listing) **float64 { return &l.Price }),
	field("listPrice", func(l *Listing) **float64 { return &l.ListPrice }),
	field("currency", func(l *Listing) *string { return &l.Currency }),
	field("bottleMl", func(l *Listing) **int { return &l.BottleML }),
	field("converted", func(l *Listing) *bool { return &l.IsConverted }),
	field("convertedPrice", func(l *Listing) **float64 { return &l.ConvertedPrice }),
	edge("wine", "LISTS", KindWine, func(l *Listing) *ID { return &l.WineID }),
)

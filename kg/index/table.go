package index

import (
	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// table numbers the nodes of one kind as rows. A node keeps its row when it changes.
type table struct {
	// schema is nil for the terms.
	schema *kg.Schema
	ids    dictionary[kg.ID]
	live   *bitset.BitSet
	// text holds the words of a wine's names, a review's note, an offer's description or a term's name.
	text inverted
	// former has, for each row, those that the IDs of the nodes merged into it were given.
	former inverted
	// changed covers all that a row is sorted by, in its wine and its reviews too.
	changed stamps
}

func newTables() (tables []*table) {
	add := func(schema *kg.Schema) {
		tables = append(tables, &table{schema: schema, ids: newDictionary[kg.ID](), live: bitset.New(0)})
	}
	for _, schema := range kg.Schemas(kg.Indexed) {
		if !schema.IsTerm() {
			add(schema)
		}
	}
	add(nil)
	return tables
}

var tablePositions = func() map[kg.Kind]int {
	positions, tables := map[kg.Kind]int{}, newTables()
	for _, kind := range kg.TermKinds() {
		positions[kind] = len(tables) - 1
	}
	for i, t := range tables[:len(tables)-1] {
		positions[t.schema.Kind] = i
	}
	return positions
}()

// tableOf panics for a kind that is not indexed.
func (s *Snapshot) tableOf(kind kg.Kind) *table {
	position, indexed := tablePositions[kind]
	if !indexed {
		panic("the index holds no " + kind)
	}
	return s.tables[position]
}

// row is that of a node that exists, or of the one that it was merged into, or 0.
func (t *table) row(id kg.ID) uint32 {
	row := t.ids.find(id)
	if t.live.Test(uint(row)) {
		return row
	}
	if kept := t.former.rows.at(row); len(kept) > 0 {
		return kept[0]
	}
	return 0
}

func (t *table) id(row uint32) kg.ID { return t.ids.words.at(row) }

func (t *table) none() *bitset.BitSet { return bitset.New(uint(t.ids.size)) }

// column holds a number, a flag, a date or a label.
func (s *Snapshot) column(f *kg.Field) *numbers { return &s.columns[f.Position] }

// list holds the rows that an edge leads to, or the labels of a list of texts.
func (s *Snapshot) list(f *kg.Field) *inverted { return &s.lists[f.Position] }

// The fields that the index gives a meaning of their own.
var (
	winePoints    = kg.WineSchema.Field("points")
	winePrice     = kg.WineSchema.Field("price")
	wineVintage   = kg.WineSchema.Field("vintage")
	wineWinery    = kg.WineSchema.Field("winery")
	wineVarieties = kg.WineSchema.Field("varieties")
	wineRegion    = kg.WineSchema.Field("region")
	wineCuvee     = kg.WineSchema.Field("cuvee")
	wineStyle     = kg.WineSchema.Field("style")
	wineOrigins   = kg.WineSchema.Field("origins")

	offerPrice     = kg.OfferSchema.Field("price")
	offerCurrency  = kg.OfferSchema.Field("currency")
	offerTags      = kg.OfferSchema.Field("tags")
	offerWithdrawn = kg.OfferSchema.Field("withdrawn")
	offerWine      = kg.OfferSchema.Field("wine")
	offerMentions  = kg.OfferSchema.Field("descriptors")

	varietyBlendOf = kg.SchemaOf(&kg.Term{Kind: kg.KindVariety}).Field("blendOf")
	regionKnownFor = kg.SchemaOf(&kg.Term{Kind: kg.KindRegion}).Field("knownFor")

	weightingPairs, weightingParts = kg.WeightingSchema.Fields[0], kg.WeightingSchema.Fields[1:]

	reviewPoints       = kg.ReviewSchema.Field("points")
	reviewPrice        = kg.ReviewSchema.Field("price")
	reviewFlawed       = kg.ReviewSchema.Field("flawed")
	reviewDrinkFrom    = kg.ReviewSchema.Field("drinkFrom")
	reviewDrinkUntil   = kg.ReviewSchema.Field("drinkUntil")
	reviewDrinkFromNow = kg.ReviewSchema.Field("drinkFromNow")
	reviewImports      = kg.ReviewSchema.Field("imports")
	reviewWine         = kg.ReviewSchema.Field("wine")
	reviewTaster       = kg.ReviewSchema.Field("taster")
	reviewPublication  = kg.ReviewSchema.Field("publication")
	reviewMentions     = kg.ReviewSchema.Field("descriptors")
	reviewLacks        = kg.ReviewSchema.Field("lacks")
)

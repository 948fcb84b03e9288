package kg

import (
	"encoding/json"
	"reflect"
)

// Offer is one product of a shop: a wine in one size, at a price.
type Offer struct {
	Identity
	OfferFacts
	// ConvertedPrice is Price in the graph's currency. It is nil where there is no rate.
	ConvertedPrice *float64
	// Key is that of its title, as a review's is.
	Key string
	// ImportID is the last feed that changed it, and History, encoded, what the last few changed.
	ImportID ID
	History  string
	// Impression is what its description says of the scales of a Taste, encoded.
	Impression string

	SellerID   ID
	WineID     ID
	MentionIDs []ID
}

// OfferFacts is what a shop says of a product.
type OfferFacts struct {
	SKU string `json:"sku,omitempty"`
	// Price is as on the shelf, in Currency (ISO 4217), for Pack bottles of BottleML.
	Price    *float64 `json:"price,omitempty"`
	Currency string   `json:"currency,omitempty"`
	BottleML *int     `json:"bottleMl,omitempty"`
	Pack     *int     `json:"pack,omitempty"`
	Stock    *int     `json:"stock,omitempty"`
	InStock  bool     `json:"inStock,omitempty"`
	// Withdrawn marks one that the shop no longer lists.
	Withdrawn bool `json:"withdrawn,omitempty"`

	Barcode     string   `json:"barcode,omitempty"`
	URL         string   `json:"url,omitempty"`
	ImageURL    string   `json:"imageUrl,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	Description string   `json:"description,omitempty"`
	// Stated is the Statement of its row, encoded.
	Stated string `json:"stated,omitempty"`
}

// OfferPatch gives an offer some of its facts. The others stay as they are.
type OfferPatch struct {
	OfferFacts
	// Fields names those that it gives, as OfferSchema does. One that is named and unknown is cleared.
	Fields []string `json:"fields"`
}

// AsPatch gives all the facts.
func (o *OfferFacts) AsPatch() OfferPatch {
	return OfferPatch{OfferFacts: *o, Fields: append(OfferFactNames(), "stated")}
}

// OfferFactNames lists the fields of an offer that a shop gives as they are.
func OfferFactNames() []string {
	return []string{"sku", "price", "currency", "bottleMl", "pack", "stock", "inStock", "withdrawn", "barcode", "url", "imageUrl", "tags", "description"}
}

// Apply patches an offer, and returns the patch that takes that back. It names only what changed.
func (p *OfferPatch) Apply(offer *Offer) (undo OfferPatch) {
	for _, name := range p.Fields {
		f := OfferSchema.Field(name)
		if before, after := f.Value(offer), f.Value(&p.OfferFacts); !reflect.DeepEqual(before, after) {
			f.Set(offer, after)
			f.Set(&undo.OfferFacts, before)
			undo.Fields = append(undo.Fields, name)
		}
	}
	return undo
}

// Differences compares what an undo would restore with the offer as it is.
func (p *OfferPatch) Differences(offer *Offer) (all []Difference) {
	for _, name := range p.Fields {
		if name != "stated" {
			f := OfferSchema.Field(name)
			all = append(all, Difference{name, textOf(f.Value(&p.OfferFacts)), textOf(f.Value(offer))})
			continue
		}
		var records [2]Record
		for i, encoded := range []string{p.Stated, offer.Stated} {
			statement, _ := DecodeStatement(encoded)
			records[i].SetStatement(statement)
		}
		all = append(all, Differences(&records[0], &records[1])...)
	}
	return all
}

// OfferVersion says how to take back what one feed did to an offer.
type OfferVersion struct {
	// ImportID is the feed before that one.
	ImportID ID `json:"import,omitempty"`
	// Undo is nil if the feed added the offer.
	Undo *OfferPatch `json:"undo,omitempty"`
}

// OfferVersionsKept is how many feeds in a row can be undone.
const OfferVersionsKept = 5

// Versions lists what the last feeds changed, oldest first.
func (o *Offer) Versions() (versions []OfferVersion) {
	if o.History == "" || json.Unmarshal([]byte(o.History), &versions) != nil {
		return nil
	}
	return versions
}

// SetVersions keeps the newest of them.
func (o *Offer) SetVersions(versions []OfferVersion) {
	o.History = ""
	if len(versions) > 0 {
		encoded, _ := json.Marshal(versions[max(0, len(versions)-OfferVersionsKept):]) // Its numbers have been checked, and so are finite.
		o.History = string(encoded)
	}
}

// OfferFilter selects offers, by the same rules as WineFilter.
type OfferFilter struct {
	ID      []ID     `json:"id,omitempty"`
	Seller  []string `json:"seller,omitempty"`
	SKU     []string `json:"sku,omitempty"`
	Barcode []string `json:"barcode,omitempty"`
	Tags    []string `json:"tags,omitempty"`
	InStock *bool    `json:"inStock,omitempty"`
	// Withdrawn is false if it is unset.
	Withdrawn *bool `json:"withdrawn,omitempty"`
	// Price compares the shelf price in the graph's currency, or in its own where there is no rate.
	Price    *Range   `json:"price,omitempty"`
	Currency []string `json:"currency,omitempty"`
	BottleML *Range   `json:"bottleMl,omitempty"`
}

// Limits on an offer's facts.
const (
	MaxPack  = 1000
	MaxStock = 1e9
	MaxTags  = 250
)

// OfferSchema declares offers.
var OfferSchema = declare[Offer, OfferFilter](KindOffer,
	field("sku", func(o *OfferFacts) *string { return &o.SKU }).filters(),
	field("price", func(o *OfferFacts) **float64 { return &o.Price }).between(0, MaxPrice).filters().sorts(),
	field("currency", func(o *OfferFacts) *string { return &o.Currency }).filters(),
	field("convertedPrice", func(o *Offer) **float64 { return &o.ConvertedPrice }),
	field("bottleMl", func(o *OfferFacts) **int { return &o.BottleML }).between(MinBottleML, MaxBottleML).filters(),
	field("pack", func(o *OfferFacts) **int { return &o.Pack }).between(1, MaxPack),
	field("stock", func(o *OfferFacts) **int { return &o.Stock }).between(0, MaxStock),
	field("inStock", func(o *OfferFacts) *bool { return &o.InStock }).filters(),
	field("withdrawn", func(o *OfferFacts) *bool { return &o.Withdrawn }).filters(),
	field("barcode", func(o *OfferFacts) *string { return &o.Barcode }).filters(),
	field("url", func(o *OfferFacts) *string { return &o.URL }).upTo(MaxURLBytes),
	field("imageUrl", func(o *OfferFacts) *string { return &o.ImageURL }).upTo(MaxURLBytes),
	field("tags", func(o *OfferFacts) *[]string { return &o.Tags }).upTo(MaxTags).filters(),
	field("description", func(o *OfferFacts) *string { return &o.Description }).upTo(MaxTextBytes),
	field("stated", func(o *OfferFacts) *string { return &o.Stated }),
	field("key", func(o *Offer) *string { return &o.Key }),
	field("impression", func(o *Offer) *string { return &o.Impression }),
	field("importId", func(o *Offer) *string { return (*string)(&o.ImportID) }),
	field("history", func(o *Offer) *string { return &o.History }),

	edge("seller", "SELLS", KindSeller, func(o *Offer) *ID { return &o.SellerID }).incoming().filters(),
	edge("wine", "OFFERS", KindWine, func(o *Offer) *ID { return &o.WineID }),
	edge("descriptors", "DESCRIBED_AS", KindDescriptor, func(o *Offer) *[]ID { return &o.MentionIDs }),
)

package ingest

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

// field is something that a column can hold: a position in importable.
type field int

// ignored is the field of a column that is never read.
const ignored field = -1

// importable are the fields of a record that other people's files may have, then the columns that
// only help to make one, and then those of a shop's feed.
var importable = slices.Concat(reviewColumns, feedColumns)

var reviewColumns = append(slices.DeleteFunc(kg.RecordFields(), func(f *kg.Field) bool { return f.Columns == nil }),
	helper("country", "country, country name, country of origin, wine country, country code, country state, pays, pais, paese, land"),
	helper("province", "province, state, state province, provincia"),
	helper("region_2", "region 2"),
	helper("region", "region, region name, wine region, regione, regiao"),
	helper("region_1", "region 1"),
	helper("subregion", "subregion, district, area"),
	helper("appellation", "appellation, ava, denomination"),
	helper("vineyard", "vineyard"),
	helper("color", "color, colour, wine color, wine colour, couleur, farbe, colore"),
	helper("drinkingWindow", "drinking window, drink window, drink dates, drinking dates"),
	helper("ratedBy", "rated by, scored by, rating source, score source"),
	helper("productType", "product type, product category, categories, google product category"),
)

var feedColumns = []*kg.Field{
	helper("salePrice", "sale price, special price, offer price, discounted price"),
	helper("pack", "pack, pack size, multipack, case size, bottles per case"),
	helper("stock", "stock, variant inventory qty, inventory quantity, stock quantity, quantity in stock, inventory, quantity, qty, "+
		"on hand, stock level, bestand"),
	helper("availability", "availability, in stock, stock status, available"),
	helper("status", "status, published, published on online store, active, enabled"),
	helper("barcode", "barcode, variant barcode, variant barcodes, gtin, gtin upc ean or isbn, ean, ean13, upc"),
	helper("image", "variant image, variant image url, image link, image url, image src, product image url, image, images, picture"),
	helper("tags", "tags, tag, custom label 0, custom label 1, custom label 2, custom label 3, custom label 4"),

	// These are known only by the names that shops' software gives them.
	helper("", "body html, description, product description, desc, offer description, product highlights, short description, summary"),
	helper("", "vendor, brand, brands"),
	helper("", "sale price effective date"),
	helper("", "date sale price starts"),
	helper("", "date sale price ends"),
	helper("", "variant inventory tracker, inventory tracker"),
	helper("", "variant inventory policy, continue selling when out of stock, backorders allowed"),
	helper("", "gift card"),
	helper("", "handle, url handle"),
	helper("", "parent"),
	helper("", "post id"),
	helper("", "post type"),
	helper("", "producer title"),
}

func helper(name, columns string) *kg.Field {
	return &kg.Field{ImportName: name, Columns: strings.Split(columns, ", ")}
}

// The fields that are read by rules of their own. Any other is read by its type.
var (
	fieldTitle, fieldVintage, fieldWinery    = named("title"), named("vintage"), named("winery")
	fieldDesignation, fieldVarieties         = named("designation"), named("varieties")
	fieldCountry, fieldProvince, fieldOrigin = named("country"), named("province"), named("origin")
	fieldRegion2, fieldRegion, fieldRegion1  = named("region_2"), named("region"), named("region_1")
	fieldSubregion, fieldAppellation         = named("subregion"), named("appellation")
	fieldColor, fieldStyle                   = named("color"), named("style")
	fieldAlcohol, fieldSKU                   = named("alcohol"), named("sku")
	fieldText, fieldPoints, fieldScale       = named("text"), named("points"), named("scale")
	fieldPrice, fieldCurrency                = named("price"), named("currency")
	fieldBottleSize, fieldDate, fieldURL     = named("bottleSize"), named("date"), named("url")
	fieldTaster, fieldPublication            = named("taster"), named("publication")
	fieldDescriptors, fieldVineyard          = named("descriptors"), named("vineyard")
	fieldWindow, fieldSourceID               = named("drinkingWindow"), named("sourceId")
	fieldRatedBy, fieldProductType           = named("ratedBy"), named("productType")

	fieldSalePrice, fieldSaleDates     = named("salePrice"), named("sale price effective date")
	fieldSaleStart, fieldSaleEnd       = named("date sale price starts"), named("date sale price ends")
	fieldStock, fieldAvailability      = named("stock"), named("availability")
	fieldTracker, fieldBackorders      = named("variant inventory tracker"), named("variant inventory policy")
	fieldPack, fieldStatus, fieldTags  = named("pack"), named("status"), named("tags")
	fieldBarcode, fieldImage           = named("barcode"), named("image")
	fieldDescription, fieldVendor      = named("body html"), named("vendor")
	fieldHandle, fieldParent           = named("handle"), named("parent")
	fieldPostID, fieldPostType         = named("post id"), named("post type")
	fieldGiftCard, fieldProducersTitle = named("gift card"), named("producer title")

	// placeFields run from the widest to the narrowest.
	placeFields = []field{fieldCountry, fieldProvince, fieldOrigin, fieldRegion2, fieldRegion, fieldRegion1, fieldSubregion, fieldAppellation}
	hasOwnRules = []field{
		fieldTitle, fieldVintage, fieldWinery, fieldDesignation, fieldVarieties, fieldOrigin, fieldStyle, fieldAlcohol, fieldSKU,
		fieldText, fieldPoints, fieldScale, fieldPrice, fieldCurrency, fieldBottleSize, fieldDate, fieldURL, fieldTaster, fieldDescriptors,
	}
	// manyColumns are read from every column that has one of their names, and not only from the best.
	manyColumns = []field{fieldProductType, fieldStatus, fieldImage, fieldTags, fieldDescription}
)

func named(name string) field {
	return field(slices.IndexFunc(importable, func(f *kg.Field) bool { return nameOf(f) == name }))
}

// nameOf is a field's own name, or else that of its first column.
func nameOf(f *kg.Field) string {
	if f.ImportName == "" {
		return f.Columns[0]
	}
	return f.ImportName
}

func (f field) String() string { return nameOf(importable[f]) }

// isReadByType is true of a record's fields that need no more than their declaration.
func (f field) isReadByType() bool {
	return importable[f].Name != "" && !slices.Contains(hasOwnRules, f)
}

// Fields lists what Options.Map can name.
func Fields() (names []string) {
	for _, f := range importable {
		if f.ImportName != "" {
			names = append(names, f.ImportName)
		}
	}
	return names
}

// meaning is the field that a column's name stands for. Of several columns, the lowest rank wins.
type meaning struct {
	field field
	rank  int
	// name is the usual name that it goes by, or empty if the user mapped it.
	name string
}

// meanings are by columnKey.
type meanings map[string]meaning

// with gives fields more names, which outrank the usual ones if first is set.
func (m meanings) with(first bool, names map[field]string) meanings {
	m = maps.Clone(m)
	for f, list := range names {
		for rank, name := range strings.Split(list, ", ") {
			if first {
				rank -= lastResort
			} else {
				rank += lastResort
			}
			m[columnKey(name)] = meaning{f, rank, name}
		}
	}
	return m
}

func meaningsOf(fields []*kg.Field) meanings {
	found := meanings{}
	for f, declared := range fields {
		for rank, name := range declared.Columns {
			found[columnKey(name)] = meaning{field(f), rank, name}
		}
	}
	return found
}

var usualMeanings = sync.OnceValue(func() meanings { return meaningsOf(reviewColumns) })

// feedMeanings differ from the usual ones where a name has two uses: in a feed, "published" is no date.
var feedMeanings = sync.OnceValue(func() meanings {
	return meaningsOf(importable).with(false, map[field]string{
		fieldPrice:       "regular price, current price, selling price, unit price",
		fieldSKU:         "product code, item code, article number",
		fieldURL:         "permalink, external url, name link",
		fieldBottleSize:  "format",
		fieldProductType: "type, category",
		ignored:          "cost, customer rating, user rating, product rating, created at, published at, body",
	}).with(true, map[field]string{fieldURL: "offer url"})
})

// columnKey makes taster_name, "Taster Name" and tasterName equal.
func columnKey(name string) string { return strings.ReplaceAll(kg.Fold(name), " ", "") }

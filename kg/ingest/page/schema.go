package page

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/names"
)

// maxProperties bounds the additionalProperty values that are taken from one product.
const maxProperties = 64

// schemaReviews yields each schema.org Review of a product. A product or variant without one
// is yielded by itself.
func schemaReviews(document *goquery.Document) []Review {
	m := readMarkup(document)
	var products []*item
	reviewsOf, placed := map[*item][]*item{}, map[*item]bool{}
	attach := func(product *item, reviews ...*item) {
		if _, seen := reviewsOf[product]; !seen {
			products, reviewsOf[product] = append(products, product), nil
		}
		for _, review := range reviews {
			if !placed[review] {
				reviewsOf[product], placed[review] = append(reviewsOf[product], review), true
			}
		}
	}
	for _, it := range m.items {
		if isProduct(it) {
			attach(it, slices.Concat(m.children(it, "review"), m.children(it, "reviews"))...)
		}
	}
	for _, it := range m.items {
		if placed[it] || !it.is("Review", "CriticReview", "UserReview") {
			continue
		}
		if len(it.properties["itemReviewed"]) == 0 && len(products) == 1 {
			// One that stands beside the page's only product is about that.
			attach(products[0], it)
			continue
		}
		// A review of the shop itself is not one of a wine.
		if subject := m.child(it, "itemReviewed"); isProduct(subject) || subject.is("Thing") || len(subject.types) == 0 {
			if len(subject.properties) == 0 {
				subject.properties = map[string][]any{"name": it.properties["itemReviewed"]}
			}
			attach(subject, it)
		}
	}

	var found []Review
	reviewed, variantsOf, isVariant := map[string]bool{}, map[*item][]*item{}, map[*item]bool{}
	for _, product := range products {
		reviewed[m.text(product, "name")] = reviewed[m.text(product, "name")] || len(reviewsOf[product]) > 0
		for _, variant := range m.children(product, "hasVariant") {
			if !isVariant[variant] && variant != product {
				variantsOf[product], isVariant[variant] = append(variantsOf[product], variant), true
			}
		}
	}
	for _, product := range products {
		if group := m.child(product, "isVariantOf"); !isVariant[product] && isProduct(group) && group != product {
			variantsOf[group], isVariant[product] = append(variantsOf[group], product), true
		}
	}
	add := func(wine Review, reviews []*item) {
		if len(reviews) == 0 && len(found) <= MaxReviews {
			found = append(found, wine)
		}
		for _, review := range reviews[:min(len(reviews), MaxReviews+1-len(found))] {
			found = append(found, wine.with(m.review(review)))
		}
	}
	for _, product := range products {
		if isVariant[product] || len(found) > MaxReviews {
			continue
		}
		wine, reviews := m.wine(product), reviewsOf[product]
		variants, items := m.variants(product, wine, variantsOf[product])
		switch {
		case len(variants) == 0 && wine["title"] != "" && (len(reviews) > 0 || !reviewed[wine["title"]]):
			add(wine, reviews)
		case len(variants) > 0 && len(reviews) > 0 && !areOneWine(variants):
			// Nothing says which of the wines these are about. With a seller, the row is no offer.
			add(Review{"post type": "variable"}.with(wine), reviews)
			reviews = nil
		}
		for i, variant := range variants {
			add(variant, slices.Concat(reviews, reviewsOf[items[i]]))
			reviews = nil
		}
	}
	return found
}

// variants are those of a group, or else the offers of a product that has several, each with its own SKU.
func (m *markup) variants(product *item, wine Review, items []*item) (variants []Review, _ []*item) {
	read := m.wine
	if offers := m.offers(product); len(items) == 0 && len(offers) > 1 && m.text(offers[0], "sku") != m.text(offers[1], "sku") {
		items, read = offers, func(offer *item) Review { return m.offer(offer).with(Review{"title": m.text(offer, "name")}) }
	}
	shared := maps.Clone(wine)
	maps.DeleteFunc(shared, func(name, _ string) bool {
		return slices.Contains([]string{"sku", "gtin", "price", "availability"}, name)
	})
	// One with nothing but an address is described on a page of its own.
	items = slices.DeleteFunc(slices.Clone(items[:min(len(items), MaxReviews+1)]), func(it *item) bool {
		return m.text(it, "name", "sku") == "" && len(it.properties["offers"]) == 0
	})
	for _, it := range items {
		own := read(it)
		if name := strings.TrimSuffix(own["title"], "Default Title"); !strings.Contains(kg.Fold(name), kg.Fold(wine["title"])) {
			own["title"] = strings.TrimSpace(wine["title"] + " " + name)
		} else {
			own["title"] = strings.TrimRight(name, " -")
		}
		variants = append(variants, shared.with(own))
	}
	return variants, items
}

// areOneWine is true of variants that differ only in size.
func areOneWine(variants []Review) bool {
	wineOf := func(variant Review) string {
		title, _ := cell.CutFormat(variant["title"])
		return kg.Fold(title + " " + variant["vintage"])
	}
	return !slices.ContainsFunc(variants, func(other Review) bool { return wineOf(other) != wineOf(variants[0]) })
}

func isProduct(it *item) bool {
	return it.is("Product", "ProductGroup", "IndividualProduct", "ProductModel", "Wine")
}

func (m *markup) wine(product *item) Review {
	wine := Review{}
	properties := m.children(product, "additionalProperty")
	for _, property := range properties[:min(len(properties), maxProperties)] {
		if name := strings.ToLower(m.text(property, "name")); name != "" {
			wine[name] = m.text(property, "value")
		}
	}
	if offers := m.offers(product); len(offers) > 0 {
		wine = wine.with(m.offer(offers[0]))
	}
	// A shop's category is as often "Gifts" as "Red".
	category := m.text(product, "category")
	if names.ParseCategory(category).Holds == 0 {
		category = ""
	}
	return wine.with(Review{
		"title":        m.text(product, "name"),
		"winery":       m.text(product, "manufacturer"),
		"brand":        m.text(product, "brand"),
		"sku":          cmp.Or(m.text(product, "sku"), wine["sku"], m.text(product, "productID", "gtin13", "gtin")),
		"gtin":         m.text(product, gtins...),
		"country":      m.text(product, "countryOfOrigin"),
		"color":        m.text(product, "color"),
		"size":         m.text(product, "size"),
		"product type": category,
		OfferURL:       cmp.Or(wine[OfferURL], m.text(product, "url")),
		Image:          cmp.Or(m.text(m.child(product, "image"), "contentUrl", "url"), m.text(product, "image")),
		description:    m.text(product, "description"),
	})
}

var gtins = []string{"gtin", "gtin13", "gtin12", "gtin14", "gtin8"}

// offers looks inside an AggregateOffer that lists them.
func (m *markup) offers(product *item) []*item {
	offers := m.children(product, "offers")
	if len(offers) == 1 && len(m.children(offers[0], "offers")) > 0 {
		return m.children(offers[0], "offers")
	}
	return offers
}

func (m *markup) offer(offer *item) Review {
	priced := offer
	if m.text(offer, "price", "lowPrice") == "" {
		// One with a type is the price before a sale, which is shown struck through.
		prices := m.children(offer, "priceSpecification")
		if i := slices.IndexFunc(prices, func(price *item) bool { return m.text(price, "priceType") == "" }); i >= 0 {
			priced = prices[i]
		} else {
			priced = m.child(offer, "priceSpecification")
		}
	}
	return Review{}.with(Review{
		"sku":          m.text(offer, "sku"),
		"gtin":         m.text(offer, gtins...),
		"price":        m.text(priced, "price", "lowPrice"),
		"currency":     cmp.Or(m.text(priced, "priceCurrency"), m.text(offer, "priceCurrency")),
		"availability": m.text(offer, "availability"),
		"stock":        m.text(m.child(offer, "inventoryLevel"), "value"),
		OfferURL:       m.text(offer, "url"),
	})
}

func (m *markup) review(review *item) Review {
	taster, publication := m.text(review, "author"), m.text(review, "publisher")
	if m.child(review, "author").is("Organization") {
		taster, publication = "", cmp.Or(publication, taster)
	}
	return m.rating(m.child(review, "reviewRating")).with(Review{
		"text":        m.text(review, "reviewBody", "description", "text"),
		"taster":      taster,
		"publication": publication,
		"date":        m.text(review, "datePublished", "dateCreated"),
	})
}

func (m *markup) rating(rating *item) Review {
	value, scale := m.text(rating, "ratingValue"), m.text(rating, "bestRating")
	// schema.org takes a rating without a best one to be out of 5.
	if score, err := cell.ParseScore(value); err == nil && scale == "" && score.High <= 5 {
		scale = "5"
	}
	return Review{}.with(Review{"points": value, "scale": scale})
}

package page

import (
	"cmp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/names"
)

// maxProperties bounds the additionalProperty values that are taken from one product.
const maxProperties = 64

// schemaReviews yields each schema.org Review of a product. A product without one stands as its
// own review, with its description and its customers' average.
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
	reviewed := map[string]bool{}
	for _, product := range products {
		reviewed[m.text(product, "name")] = reviewed[m.text(product, "name")] || len(reviewsOf[product]) > 0
	}
	for _, product := range products {
		wine := m.wine(product)
		if wine["title"] == "" || len(found) > MaxReviews {
			continue
		}
		if !reviewed[wine["title"]] {
			found = append(found, wine.with(m.rating(m.child(product, "aggregateRating"))).with(Review{"text": m.text(product, "description")}))
		}
		for _, review := range reviewsOf[product][:min(len(reviewsOf[product]), MaxReviews+1)] {
			found = append(found, wine.with(m.review(review)))
		}
	}
	return found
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
	offer := m.child(product, "offers")
	if m.text(offer, "price", "lowPrice") == "" {
		offer = m.child(offer, "priceSpecification")
	}
	// A shop's category is as often "Gifts" as "Red".
	category := m.text(product, "category")
	if _, known := names.ParseStyle(category); !known {
		category = ""
	}
	return wine.with(Review{
		"title":    m.text(product, "name"),
		"winery":   m.text(product, "manufacturer", "brand"),
		"sku":      m.text(product, "sku", "productID", "gtin13", "gtin"),
		"country":  m.text(product, "countryOfOrigin"),
		"color":    m.text(product, "color"),
		"size":     m.text(product, "size"),
		"category": category,
		"price":    m.text(offer, "price", "lowPrice"),
		"currency": m.text(offer, "priceCurrency"),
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

package ingest

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

// offerParser reads what a shop says of a product. The patch names the facts that the file has columns for.
type offerParser struct {
	*rowParser
	*kg.OfferPatch
}

// parseOffer is given the size that the row's title stated, and the text that is the shop's own.
func (p *rowParser) parseOffer(inTitle cell.Format, description string) *kg.OfferPatch {
	o := offerParser{p, &kg.OfferPatch{Fields: []string{"withdrawn"}}}
	o.Withdrawn = p.isWithdrawn()
	if o.SKU = p.code(fieldSKU); o.SKU != "" {
		o.gives("sku")
	}
	o.parseSize(inTitle, o.parsePrice())
	o.parseStock()
	o.Barcode = o.checked("barcode", fieldBarcode, cell.Barcode(p.cell(fieldBarcode)), checkCode)
	o.URL = o.checked("url", fieldURL, p.cell(fieldURL), checkURL)
	// WooCommerce lists a product's pictures in one cell, the main one first.
	image, _, _ := strings.Cut(strings.ReplaceAll(p.first(fieldImage), "; ", ", "), ", ")
	o.ImageURL = o.checked("imageUrl", fieldImage, image, checkURL)
	if p.layout.has(fieldTags) {
		o.gives("tags")
		o.Tags = strings.FieldsFunc(cell.Plain(cell.Unbracket(strings.Join(p.all(fieldTags), ","))), isListMark)
	}
	if p.layout.has(fieldDescription) || description != "" || p.layout.has(fieldText) && !p.row.Record.IsReview() {
		o.gives("description")
		o.Description = description
	}
	return o.OfferPatch
}

func isListMark(r rune) bool { return r == ';' || r == ',' || r == '|' }

func (o offerParser) gives(names ...string) { o.Fields = append(o.Fields, names...) }

// checked gives a fact that has a column, unless its value makes no sense.
func (o offerParser) checked(name string, f field, value string, check func(string) error) string {
	if value != "" {
		if err := check(value); err != nil {
			o.warn(name, value, err)
			return ""
		}
	}
	if o.layout.has(f) {
		o.gives(name)
	}
	return value
}

func (p *rowParser) code(f field) string { return cell.Code(p.cell(f)) }

var withdrawnStatuses = []string{
	"draft", "archived", "unpublished", "private", "pending", "trash", "inactive", "disabled", "discontinued", "deleted", "combined",
	"false", "no",
}

func (p *rowParser) isWithdrawn() bool {
	return slices.ContainsFunc(p.all(fieldStatus), func(status string) bool {
		// WooCommerce writes 0 for private and -1 for a draft.
		number, _ := cell.ParseStock(status)
		return number.Count != nil && *number.Count == 0 || slices.Contains(withdrawnStatuses, strings.ToLower(status))
	})
}

// parsePrice clears a price that makes no sense, since the last one may no longer hold. It returns
// the size that the price is for, if the cell states one.
func (o offerParser) parsePrice() (bottleML int) {
	price := o.price(fieldPrice)
	if sale := o.price(fieldSalePrice); sale.Amount > 0 && o.isOnSale(time.Now()) {
		price = cell.Price{Amount: sale.Amount, Currency: cmp.Or(sale.Currency, price.Currency), BottleML: cmp.Or(sale.BottleML, price.BottleML)}
	}
	if o.layout.has(fieldPrice) || price.Amount > 0 {
		o.gives("price")
	}
	if price.Amount > 0 {
		o.Price, o.Currency = &price.Amount, price.Currency
	}
	if o.Currency != "" {
		o.gives("currency")
	}
	return price.BottleML
}

func (o offerParser) isOnSale(now time.Time) bool {
	start, end, _ := strings.Cut(o.cell(fieldSaleDates), "/")
	start, end = cmp.Or(start, o.cell(fieldSaleStart)), cmp.Or(end, o.cell(fieldSaleEnd))
	from, _, errStart := cell.ParseMoment(start, o.dateOrder)
	_, until, errEnd := cell.ParseMoment(end, o.dateOrder)
	if start != "" && errStart != nil || end != "" && errEnd != nil {
		o.warn("the sale's dates", start+"/"+end, errors.New("cannot be read, so the regular price is used"))
		return false
	}
	return (start == "" || !now.Before(from)) && (end == "" || !now.After(until))
}

func (o offerParser) parseSize(inTitle cell.Format, ofPrice int) {
	format := cell.Format{BottleML: ofPrice}.Or(o.format()).Or(inTitle)
	// Where there is a title, it is the whole product that the row describes.
	whole := o.cell(fieldTitle) != ""
	if format.BottleML != 0 {
		o.BottleML = &format.BottleML
	}
	if whole || o.layout.has(fieldBottleSize) || o.BottleML != nil {
		o.gives("bottleMl")
	}
	// A single bottle is no pack.
	if format.Pack > 1 {
		o.Pack = &format.Pack
	}
	if whole || o.layout.has(fieldBottleSize) || o.layout.has(fieldPack) || o.Pack != nil {
		o.gives("pack")
	}
}

func (o offerParser) parseStock() {
	available, stated := parseCell(o.rowParser, fieldAvailability, cell.ParseStock)
	counted, isCounted := parseCell(o.rowParser, fieldStock, cell.ParseStock)
	// Shopify sells without limit what it does not track, whatever quantity it exports.
	untracked := o.layout.has(fieldTracker) && o.cell(fieldTracker) == ""
	if !untracked {
		o.Stock = cmp.Or(counted.Count, available.Count)
	}
	if o.layout.has(fieldStock) || o.Stock != nil || untracked {
		o.gives("stock")
	}
	policy := strings.ToLower(o.cell(fieldBackorders))
	switch backorders, _ := cell.Bool(policy); {
	case untracked, backorders, policy == "continue", policy == "notify":
		o.InStock = true
	case stated:
		o.InStock = available.InStock
	case isCounted:
		o.InStock = counted.InStock
	default:
		return
	}
	o.gives("inStock")
}

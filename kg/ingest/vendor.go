package ingest

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest/table"
	"github.com/winegraph/winegraph/kg/title"
)

// A product's vendor or brand is its producer in some shops, and the importer or the shop itself in others.

var titleParser = sync.OnceValue(func() *title.Parser { return title.NewParser(gazetteer.BuiltIn()) })

var (
	tradePattern = regexp.MustCompile(`\b(import\w*|distribut\w*|wholesale\w*|merchants?|selections|agenc\w+|trading|brands|` +
		`beverages?|liquors?|spirits|shop|store)\b`)
	// commonWords do not tell one producer from another.
	commonWords = strings.Fields("and bodega bodegas cantina casa cave caves cellar cellars champagne chateau company del della des domaine " +
		"domaines estate estates family famille fine les maison saint san santa tenuta the vina vineyard vineyards weingut wine winery wines")
)

// vendorsRange is what the titles of one vendor's products say of their producers.
type vendorsRange struct {
	// own counts those that name the vendor or no producer, and others the rest.
	own, others int
	// producers has the first word of some of those others' producers.
	producers []string
	reported  bool
}

// manyProducers is more names than a producer's own brands usually go by.
const manyProducers = 3

// producingVendor is the row's vendor, if that made the wine.
func (p *rowParser) producingVendor(wine string) string {
	vendor := strings.TrimSpace(p.text(fieldVendor))
	if vendor == "" || wine == "" || mentions(wine, vendor) {
		return vendor
	}
	sold := p.vendorsRanges()[kg.Fold(vendor)]
	if sold == nil {
		return vendor
	}
	isSeller := mentions(vendor, p.opts.Seller) || columnKey(vendor) == columnKey(p.opts.Seller)
	if !tradePattern.MatchString(kg.Fold(vendor)) && (sold.own >= sold.others || !isSeller && len(sold.producers) < manyProducers) {
		return vendor
	}
	if !sold.reported {
		sold.reported = true
		p.warn("vendor", vendor, errors.New("seems to sell others' wines, and so is not taken for their winery; --map winery=COLUMN overrules that"))
	}
	return ""
}

// mentions reports whether a text has a name, or the first of its words that tells it from others.
func mentions(text, name string) bool {
	word := firstDistinctWord(name)
	return word != "" && strings.Contains(" "+kg.Fold(text)+" ", " "+word+" ")
}

func firstDistinctWord(name string) string {
	folded := kg.Fold(name)
	for word := range strings.FieldsSeq(folded) {
		if len(word) > 2 && !slices.Contains(commonWords, word) {
			return word
		}
	}
	return folded
}

// maxVendors is far more than any shop has. Those beyond it are taken for producers.
const maxVendors = 100_000

// vendorsRanges takes a pass of its own, so it is done only when a title does not name its vendor.
func (p *rowParser) vendorsRanges() map[string]*vendorsRange {
	if p.vendors != nil {
		return p.vendors
	}
	p.vendors = map[string]*vendorsRange{}
	p.err = cmp.Or(p.err, p.lookAhead(func(row table.Row) bool {
		l := p.layoutOf(row)
		vendor, wine := l.cell(row, fieldVendor), l.cell(row, fieldTitle)
		if vendor == "" || wine == "" || len(vendor) > kg.MaxNameBytes {
			return false
		}
		key := kg.Fold(vendor)
		if p.vendors[key] == nil {
			p.vendors[key] = &vendorsRange{}
		}
		p.vendors[key].add(vendor, wine)
		return len(p.vendors) == maxVendors
	}))
	return p.vendors
}

func (r *vendorsRange) add(vendor, wine string) {
	producer := ""
	if !mentions(wine, vendor) {
		producer = firstDistinctWord(titleParser().Parse(wine, title.Hints{}).Producer)
	}
	if producer == "" {
		r.own++
		return
	}
	if r.others++; len(r.producers) < manyProducers && !slices.Contains(r.producers, producer) {
		r.producers = append(r.producers, producer)
	}
}

package ingest

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/ingest/table"
)

// maxColumnNameBytes spares the search for a header from folding whole notes.
const maxColumnNameBytes = 200

// lastResort ranks a column below any that has one of the usual names.
const lastResort = 100

// columnFinder knows what a column's name means, by Options.Map or else by custom.
type columnFinder struct {
	// mapped holds the column that the user named for a field.
	mapped map[field]string
	byKey  map[string]field
	// isFeed is set for a seller's file.
	isFeed bool
	// exporter is that of the header at hand, or nil.
	exporter *exporter
}

func (f columnFinder) isMapped(to field) bool {
	_, mapped := f.mapped[to]
	return mapped
}

// under is the finder for the names of one header.
func (f columnFinder) under(header []string) columnFinder {
	if f.exporter = exporterOf(header); f.exporter != nil && f.isFeed && !f.exporter.isShop {
		// A seller's list is read as a feed, whatever wrote it.
		f.exporter = &exporter{name: f.exporter.name, meanings: f.exporter.inFeed()}
	}
	return f
}

func (f columnFinder) meanings() meanings {
	switch {
	case f.exporter != nil:
		return f.exporter.meanings
	case f.isFeed:
		return feedMeanings()
	}
	return usualMeanings()
}

func newColumnFinder(mapping map[string]string) (columnFinder, error) {
	finder := columnFinder{mapped: map[field]string{}, byKey: map[string]field{}}
	isField := func(name string) bool {
		return slices.ContainsFunc(Fields(), func(f string) bool { return columnKey(f) == columnKey(name) })
	}
	for _, name := range slices.Sorted(maps.Keys(mapping)) {
		column := mapping[name]
		_, usual := usualMeanings()[columnKey(name)]
		if _, reversed := usualMeanings()[columnKey(column)]; !isField(name) && (isField(column) || reversed && !usual) {
			// COLUMN=FIELD is as natural to write.
			name, column = column, name
		}
		meant, known := usualMeanings()[columnKey(name)]
		if !known && isField(name) {
			meant, known = feedMeanings()[columnKey(name)]
		}
		if !known {
			return finder, kg.InvalidField("map", "%.40q is not a field; the fields are %s", name, strings.Join(Fields(), ", "))
		}
		finder.mapped[meant.field] = column
		if column != "" {
			finder.byKey[mapKey(column)] = meant.field
		}
	}
	return finder, nil
}

// mapKey keeps apart names that are all punctuation, such as "#" and "€".
func mapKey(column string) string {
	if key := columnKey(column); key != "" {
		return key
	}
	return strings.TrimSpace(column)
}

// unitPattern parts "Price (€)", "price_eur", "Score /20" or "Alcohol %" into a name and a unit.
var unitPattern = regexp.MustCompile(`(?i)^(.+?)[\s_]*(?:[(\[](.*)[)\]]|((?:/|out[ _]of|\bsur)[\s_]*\d+)|[\s_](?:in[\s_])?([a-z]{3}|ml|cl)|([$€£]))\s*$`)

// metafieldPattern finds the label and key in Shopify's "Grape (product.metafields.custom.grape)", or the
// key in WooCommerce's "Meta: grape".
var metafieldPattern = regexp.MustCompile(`(?i)^(?:(.*?) ?\((?:product|variant)\.metafields\.[^.]+\.(.+)\)|Meta(?:field)?: (?:\w+\.)?([\w -]+?)(?: \[.*\])?)$`)

// meaningOf also returns the unit that the name states, if any.
func (f columnFinder) meaningOf(name string) (meant meaning, unit string, known bool) {
	if len(name) > maxColumnNameBytes {
		return meaning{}, "", false
	}
	bare := name
	if parts := unitPattern.FindStringSubmatch(name); parts != nil {
		bare, unit = parts[1], strings.Join(parts[2:], "")
	}
	if mapped, ok := f.byKey[mapKey(name)]; ok {
		return meaning{field: mapped, rank: -2 * lastResort}, unit, true
	}
	m := f.meanings()
	if parts := metafieldPattern.FindStringSubmatch(name); parts != nil {
		if meant, known = m.of(parts[1]); !known {
			meant, known = m.of(parts[2] + parts[3])
		}
		meant.rank, unit = meant.rank+2*lastResort, ""
	} else if meant, known = m.of(name); !known && unit != "" {
		if meant, known = m.of(bare); (meant.name == "note" || meant.name == "nota") && scaleIn(unit) > 0 {
			meant = meaning{field: fieldPoints}
		}
		known = known && takesUnit(meant.field, unit, strings.ContainsAny(name, "(["))
		meant.rank += lastResort
	}
	overruled := f.isMapped(meant.field) || meant.field == fieldVendor && f.isMapped(fieldWinery) ||
		meant.field == fieldDescription && f.isMapped(fieldText)
	return meant, unit, known && !overruled && meant.field != ignored
}

// takesUnit keeps "price_avg" and "Price (case)" from being taken for the price.
func takesUnit(f field, unit string, bracketed bool) bool {
	switch f {
	case fieldPrice, fieldSalePrice:
		_, known := cell.Currency(unit)
		return known
	case fieldPoints:
		return scaleIn(unit) > 0
	case fieldBottleSize:
		return true
	}
	return bracketed
}

// of sees through the nesting of JSON: review.author.name is the author.
func (m meanings) of(name string) (meaning, bool) {
	if meant, known := m[columnKey(name)]; known {
		return meant, true
	}
	outer, inner, nested := strings.Cut(name, ".")
	if !nested {
		return m.qualified(columnKey(name))
	}
	switch columnKey(outer) {
	case "review":
		// A review's title and ID are its own. They are the wine's only if there is no other.
		meant, known := m.of(inner)
		if meant.field == fieldTitle {
			meant.rank += lastResort
		}
		return meant, known && columnKey(inner) != "id"
	case "wine", "node", "data", "attributes", "fields", "product", "origin", "location", "details", "source", "row", "properties":
		return m.of(inner)
	}
	switch columnKey(inner) {
	case "name", "value", "amount":
		return m.of(outer)
	}
	return meaning{}, false
}

// qualifiers are the words that people put before a usual name, each with the fields that it leaves
// as they are: a review's score is the score, but its year is not the vintage. The surest come first.
var qualifiers = []struct {
	words  []string
	fields []field
}{
	{[]string{"wine", "product"}, []field{
		fieldVintage, fieldWinery, fieldDesignation, fieldVarieties, fieldCountry, fieldProvince, fieldOrigin, fieldSubregion, fieldAppellation,
		fieldStyle, fieldAlcohol, fieldText, fieldPoints, fieldPrice, fieldBottleSize, fieldURL, fieldImage, fieldTags,
	}},
	{[]string{"review"}, []field{fieldTitle, fieldText, fieldPoints, fieldTaster, fieldPublication, fieldURL}},
	{[]string{"my", "your", "critic", "critics", "expert", "taster", "tasting"}, []field{fieldText, fieldPoints}},
	{[]string{"user", "customer"}, []field{fieldText, fieldPoints}},
}

func (m meanings) qualified(key string) (meaning, bool) {
	for i, qualifier := range qualifiers {
		for _, word := range qualifier.words {
			rest, found := strings.CutPrefix(key, word)
			if meant, known := m[rest]; found && known && slices.Contains(qualifier.fields, meant.field) {
				meant.rank += (i + 1) * lastResort
				return meant, true
			}
		}
	}
	return meaning{}, false
}

func (f columnFinder) recognise(names []string) table.Match {
	columns := f.find(names, nil)
	facts := []field{fieldWinery, fieldVintage, fieldVarieties, fieldCountry, fieldRegion, fieldAppellation, fieldPrice}
	return table.Match{
		Known:     columns.count(),
		Complete:  columns.areOfUse(),
		Reviews:   columns.holdsReview(),
		Describes: columns.has(fieldTitle) && slices.ContainsFunc(facts, columns.has),
	}
}

// columns says where a header has each field.
type columns struct {
	// index is -1 for a field that has no column.
	index []int
	unit  []string
	// all has every column of the fields that may have several, the best first.
	all map[field][]int
	// critics are the columns that are named after one.
	critics []criticsColumn
	finder  columnFinder
	// isFeed is set if the rows are a shop's products, and callsItWine if the titles are known to be of wines.
	isFeed, callsItWine bool
}

// find picks the best column for each field, leaving out those that skip marks.
func (f columnFinder) find(names []string, skip map[int]bool) columns {
	found := columns{index: slices.Repeat([]int{-1}, len(importable)), unit: make([]string, len(importable))}
	f = f.under(names)
	found.finder, found.isFeed, found.all = f, f.isFeed || f.exporter != nil && f.exporter.isShop, map[field][]int{}
	ranks := make([]int, len(names))
	for i, name := range names {
		meant, unit, known := f.meaningOf(name)
		switch ranks[i] = meant.rank; {
		case skip[i]:
		case !known:
			if critic := criticNamed(name); critic != "" && !f.isMapped(fieldPoints) {
				found.critics = append(found.critics, criticsColumn{i, critic})
			}
		default:
			if !found.has(meant.field) || meant.rank < ranks[found.index[meant.field]] {
				found.index[meant.field], found.unit[meant.field] = i, unit
			}
			if slices.Contains(manyColumns, meant.field) {
				found.all[meant.field] = append(found.all[meant.field], i)
			}
		}
	}
	for _, several := range found.all {
		slices.SortStableFunc(several, func(a, b int) int { return ranks[a] - ranks[b] })
	}
	// A row of data may have a cell that says "Wine", but has no other name of a column beside it.
	found.callsItWine = found.has(fieldTitle) && (f.isMapped(fieldTitle) || f.exporter != nil ||
		strings.Contains(columnKey(names[found.index[fieldTitle]]), "wine") && (found.count() > 1 || len(names) == 1))
	return found
}

func (c *columns) count() (known int) {
	for _, index := range c.index {
		if index >= 0 {
			known++
		}
	}
	return known
}

func (c *columns) has(f field) bool            { return c.index[f] >= 0 }
func (c *columns) hasAny(fields ...field) bool { return slices.ContainsFunc(fields, c.has) }
func (c *columns) namesWine() bool             { return c.hasAny(fieldTitle, fieldWinery) }
func (c *columns) holdsReview() bool {
	return c.hasAny(fieldText, fieldPoints, fieldDescriptors) || len(c.critics) > 0
}

// areOfUse is true of reviews, wines and offers. A list of names alone may be of anything.
func (c *columns) areOfUse() bool {
	isWine := c.hasAny(fieldVintage, fieldVarieties, fieldDesignation) ||
		c.has(fieldTitle) && (c.callsItWine || c.hasAny(fieldWinery, fieldAppellation, fieldColor, fieldAlcohol, fieldPrice))
	isOffer := c.finder.isFeed && c.hasAny(fieldTitle, fieldSKU) &&
		c.hasAny(fieldPrice, fieldSalePrice, fieldStock, fieldAvailability, fieldStatus, fieldBarcode, fieldURL, fieldImage, fieldTags, fieldDescription)
	return isOffer || c.namesWine() && (isWine || c.holdsReview() || c.finder.isMapped(fieldText))
}

var scalePattern = regexp.MustCompile(`(?i)^(?:/|out[ _]of|of|sur|max\.?|\d+\s*[-–]|\d+ to)?[\s_]*(\d{1,3})(?:[ -]?(?:pts?|points?|stars?)(?: scale)?)?$`)

// scaleIn is the top score that a unit such as "/20" or "0-100" states, or 0.
func scaleIn(unit string) float64 {
	parts := scalePattern.FindStringSubmatch(strings.TrimSpace(unit))
	if parts == nil {
		return 0
	}
	score, _ := cell.ParseScore(parts[1]) // the pattern admits only digits
	return score.High
}

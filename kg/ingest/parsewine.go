package ingest

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/names"
)

// parseWine returns the size and pack that the title states. A product's title loses them, since they are not the wine's.
func (p *rowParser) parseWine(r *kg.Record) cell.Format {
	r.Title = cell.Squeeze(p.text(fieldTitle))
	bare, format := cell.CutFormat(r.Title)
	if p.layout.isFeed && hasWord(bare) {
		r.Title = bare
	}
	if r.Winery = cell.Squeeze(p.text(fieldWinery)); r.Winery == "" {
		r.Winery = cell.Squeeze(p.producingVendor(r.Title))
	} else {
		r.Winery = joinNames(p.text(fieldProducersTitle), r.Winery)
	}
	r.Designation = joinNames(p.text(fieldDesignation), p.text(fieldVineyard))
	if sku := p.code(fieldSKU); sku != "" {
		r.SKUs = []string{sku}
	}
	if varieties := p.text(fieldVarieties); varieties != "" {
		r.Varieties = []string{withoutShares(withoutBlend(cell.Unbracket(varieties)))}
	}
	if r.Origin = p.parseOrigin(); len(r.Origin) == 0 && p.layout.isFeed && r.Title != "" {
		r.Origin = p.originOfCategories(r.Title, r.Winery)
	}
	r.Style = p.parseStyle()
	if alcohol, ok := parseCell(p, fieldAlcohol, cell.ParseAlcohol); ok {
		r.Alcohol = &alcohol
	}
	vintage := p.parseVintage(r)
	if r.NonVintage = vintage.NonVintage; vintage.Year != 0 {
		r.Vintage = &vintage.Year
	}
	switch {
	case p.layout.isFeed && r.Title == "" && len(r.SKUs) > 0 && (p.layout.has(fieldTitle) || r.Designation == "" && r.Varieties == nil):
		// The row only updates an offer.
	case p.layout.isFeed && (p.layout.wholeTitle || r.Winery == "" || mentions(r.Title, r.Winery)):
		r.Title = p.titleOfVariant(r)
	case !p.layout.wholeTitle:
		r.Title = p.titleOfVariant(r)
		r.Title = composeTitle(r, p.layout.has(fieldTitle))
	}
	return format
}

// joinNames leaves out one that the other has already.
func joinNames(first, second string) string {
	switch {
	case first == "" || second == "":
		return first + second
	case strings.Contains(kg.Fold(first), kg.Fold(second)):
		return first
	case strings.Contains(kg.Fold(second), kg.Fold(first)):
		return second
	}
	return first + " " + second
}

// titleOfVariant makes the product's title tell this variant's wine from the others'.
func (p *rowParser) titleOfVariant(r *kg.Record) string {
	title := r.Title
	if title == "" {
		return ""
	}
	for _, option := range p.variant {
		title = joinNames(title, option)
	}
	if p.overrides[fieldVintage] == "" || r.Vintage == nil {
		return title
	}
	year := strconv.Itoa(*r.Vintage)
	if other := cell.VintageInTitle(title, r.Winery).Year; other != 0 {
		return strings.Replace(title, strconv.Itoa(other), year, 1)
	}
	return title + " " + year
}

// withoutBlend leaves the grapes of CellarTracker's "Sémillon-Sauvignon Blanc Blend".
func withoutBlend(label string) string {
	g := gazetteer.BuiltIn()
	if grapes, found := strings.CutSuffix(label, " Blend"); found && g.GrapeNamed(label) == nil && len(g.Varieties(grapes)) > 1 {
		return grapes
	}
	return label
}

var sharePattern = regexp.MustCompile(`(?:\band\s+)?\(?\d+(?:[.,]\d+)?\s*%\)?`)

// withoutShares leaves the grapes of "60% Merlot 40% Malbec" or "Merlot (60%), Malbec (40%)".
func withoutShares(blend string) string {
	if !strings.Contains(blend, "%") {
		return blend
	}
	return sharePattern.ReplaceAllString(blend, ",")
}

// parseVintage prefers the vintage's column to the title, except where the column is known to mislead.
func (p *rowParser) parseVintage(r *kg.Record) cell.Vintage {
	stated, _ := parseCell(p, fieldVintage, cell.ParseVintage)
	if stated.Year == 0 {
		return stated
	}
	inTitle := cell.VintageInTitle(r.Title, r.Winery)
	// Whoever cut the column from the title was fooled by the brand's year.
	fooled := strings.Contains(r.Winery, strconv.Itoa(stated.Year))
	// A column called "year" can be the review's, which is no earlier than the vintage.
	ofReview := p.layout.bareYear && (inTitle.NonVintage || inTitle.Year <= stated.Year && stated.Year-inTitle.Year <= maxAgeAtReview)
	if fooled || ofReview && p.layout.wholeTitle {
		return cmp.Or(inTitle, stated)
	}
	return stated
}

const maxAgeAtReview = 50

// composeTitle makes "Winery 2013 Name" where the source gives those apart.
func composeTitle(r *kg.Record, hasName bool) string {
	name := r.Title
	if r.Winery == "" || strings.HasPrefix(kg.Fold(name)+" ", kg.Fold(r.Winery)+" ") {
		return name
	}
	if !hasName {
		name = r.Designation + " " + strings.Join(r.Varieties, " ")
		if len(r.Origin) > 0 {
			name += " (" + strings.TrimSpace(r.Origin[len(r.Origin)-1].Name) + ")"
		}
	}
	vintage := ""
	if r.NonVintage {
		vintage = "NV"
	} else if r.Vintage != nil {
		vintage = strconv.Itoa(*r.Vintage)
	}
	if slices.Contains(strings.Fields(name), vintage) {
		vintage = ""
	}
	return r.Winery + " " + vintage + " " + name
}

func (p *rowParser) parseStyle() kg.Style {
	var style kg.Style
	if p.layout.has(fieldProductType) {
		style = p.styleOfCategories()
	}
	for _, f := range []field{fieldColor, fieldStyle} {
		stated, _ := parseCell(p, f, func(label string) (kg.Style, error) {
			if stated, known := names.ParseStyle(label); known {
				return stated, nil
			}
			return "", errors.New("is not red, white, rosé, sparkling, dessert or fortified")
		})
		style = stronger(style, stated)
	}
	return style
}

func (p *rowParser) parseOrigin() []kg.Place {
	origin := make([]kg.Place, 0, 4)
	paths := 0
	for _, f := range placeFields {
		text := p.text(f)
		if text == "" {
			continue
		}
		path := splitPath(text)
		switch {
		case len(path) > 1 && f != fieldRegion1:
			// A whole path knows the order of its places better than the columns beside it do.
			origin, paths = slices.Insert(origin, paths, path...), paths+len(path)
			continue
		case f == fieldCountry:
			path[0].Level, paths = kg.Country, paths+1
		case f == fieldProvince:
			path[0].Level, paths = kg.Province, paths+1
		case f != fieldOrigin && f != fieldRegion:
			for i := range path {
				path[i].Level = kg.Area
			}
		}
		origin = append(origin, path...)
	}
	return origin
}

// splitPath reads "from Chianti, Tuscany, Italy" or "Italy > Tuscany", widest first.
func splitPath(text string) []kg.Place {
	text = strings.TrimPrefix(strings.TrimPrefix(text, "from "), "From ")
	if !strings.ContainsAny(text, ",;>|/·") {
		return []kg.Place{{Name: text}}
	}
	var path []kg.Place
	parts := strings.Split(strings.NewReplacer(" / ", ",", ">", ",", ";", ",", "|", ",", "·", ",").Replace(text), ",")
	for _, name := range parts {
		path = append(path, kg.Place{Name: name})
	}
	startsWide, endsWide := isCountry(parts[0]), isCountry(parts[len(parts)-1])
	if endsWide || !startsWide && strings.Contains(text, ",") {
		slices.Reverse(path)
	}
	return path
}

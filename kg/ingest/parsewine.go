package ingest

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/names"
)

func (p *rowParser) parseWine(r *kg.Record) {
	r.Title = cell.Squeeze(p.text(fieldTitle))
	r.Winery = cell.Squeeze(p.text(fieldWinery))
	r.Designation = p.text(fieldDesignation)
	if sku := p.cell(fieldSKU); sku != "" {
		r.SKUs = []string{sku}
	}
	if varieties := p.text(fieldVarieties); varieties != "" {
		r.Varieties = []string{withoutShares(cell.Unbracket(varieties))}
	}
	r.Origin = p.parseOrigin()
	r.Style = p.parseStyle()
	if alcohol, ok := parseCell(p, fieldAlcohol, cell.ParseAlcohol); ok {
		r.Alcohol = &alcohol
	}
	vintage := p.parseVintage(r)
	if r.NonVintage = vintage.NonVintage; vintage.Year != 0 {
		r.Vintage = &vintage.Year
	}
	if !p.layout.wholeTitle {
		r.Title = composeTitle(r, p.layout.has(fieldTitle))
	}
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
	// A sparkling white is sparkling, so the wider column comes last.
	for _, f := range []field{fieldColor, fieldStyle} {
		stated, _ := parseCell(p, f, func(label string) (kg.Style, error) {
			if stated, known := names.ParseStyle(label); known {
				return stated, nil
			}
			return "", errors.New("is not red, white, rosé, sparkling, dessert or fortified")
		})
		if slices.Index(kg.Styles(), stated) > slices.Index(kg.Styles(), style) {
			style = stated
		}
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

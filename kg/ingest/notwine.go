package ingest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/names"
	"github.com/winegraph/winegraph/kg/title"
)

// categories lists the row's types and categories, each of which may be a path.
func (p *rowParser) categories() (found []string) {
	for _, text := range append(p.all(fieldProductType), p.cell(fieldStyle)) {
		if p.layout.has(fieldPostType) {
			// WooCommerce puts commas between categories, and escapes those within one.
			text = strings.NewReplacer(`\,`, ",", ",", ";").Replace(text)
		}
		if text != "" {
			found = append(found, strings.Split(cell.Plain(text), ";")...)
		}
	}
	return found
}

// whyNotWine goes by the row's categories. Only a product that none of them settles is judged by its name.
func (p *rowParser) whyNotWine() string {
	if isCard, _ := cell.Bool(p.cell(fieldGiftCard)); isCard {
		return "it is a gift card"
	}
	// Lists of wines have grappas among their dessert wines. Beside a note, such a strength is more likely a slip.
	if text := p.cell(fieldAlcohol); text != "" && p.cell(fieldText) == "" && cell.IsSpirit(text) {
		return fmt.Sprintf("it is not wine: its alcohol is %.20q", text)
	}
	cause := ""
	for _, category := range p.categories() {
		switch names.ParseCategory(category).Holds {
		case names.Wine:
			return ""
		case names.OtherGoods:
			cause = fmt.Sprintf("it is not wine: its category is %.100q", strings.TrimSpace(category))
		}
	}
	if cause != "" || !p.layout.isFeed || p.cell(fieldVintage) != "" || p.cell(fieldVarieties) != "" {
		return cause
	}
	name, _ := cell.CutFormat(p.cell(fieldTitle))
	what, isDrink := names.Goods(name)
	if what == "" {
		return ""
	}
	parts := titleParser().Parse(name, title.Hints{})
	if parts.Vintage != nil || parts.NonVintage || isDrink && (len(parts.Grapes) > 0 || parts.Colour != "" || parts.Method != "") {
		return ""
	}
	return fmt.Sprintf("it is not wine: its name says %q", what)
}

// styleOfCategories is the one that they agree on. A sparkling wine may also be listed by its colour.
func (p *rowParser) styleOfCategories() (style kg.Style) {
	var colours []kg.Style
	for _, category := range p.categories() {
		switch stated := names.ParseCategory(category).Style; stated {
		case "":
		case kg.Red, kg.White, kg.Rose:
			colours = append(colours, stated)
		default:
			style = stronger(style, stated)
		}
	}
	if colours = slices.Compact(colours); style == "" && len(colours) == 1 {
		return colours[0]
	}
	return style
}

// stronger prefers what says more: a sparkling white is sparkling.
func stronger(a, b kg.Style) kg.Style {
	if slices.Index(kg.Styles(), b) > slices.Index(kg.Styles(), a) {
		return b
	}
	return a
}

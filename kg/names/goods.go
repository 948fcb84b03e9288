package names

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

//go:embed goods.txt
var goodsList string

// goods has the heading that each is listed under.
var goods = sync.OnceValue(func() map[string]string {
	headings := map[string]string{}
	for heading, item := range items(goodsList) {
		headings[kg.Fold(item)] = heading
	}
	return headings
})

// goodsAtEnd finds the goods that some words end in. Those of "Champagne with two glasses" only come with it.
func goodsAtEnd(words []string) (what, heading string) {
	if i := slices.IndexFunc(words, func(word string) bool { return slices.Contains([]string{"with", "for", "in", "by", "set"}, word) }); i > 0 {
		words = words[:i]
	}
	for from := max(len(words)-2, 0); from < len(words); from++ {
		if what = strings.Join(words[from:], " "); goods()[what] != "" {
			return what, goods()[what]
		}
	}
	return "", ""
}

// afterName is the "(set of 2)" or "$50" that follows what a product is.
var afterName = regexp.MustCompile(`(?:\s*\([^()]*\)|[\s,-]+[$€£]?\d[\d.,]*[$€£%]?)+$`)

// Goods is the words of a product's name that show it to be something other than wine, if any.
func Goods(name string) (what string, isDrink bool) {
	if len(name) > kg.MaxNameBytes || strings.Contains(name, "+") {
		return "", false
	}
	words := strings.Fields(kg.Fold(afterName.ReplaceAllString(name, "")))
	if len(words) > 0 && goods()[words[0]] == "makers" {
		return words[0], false
	}
	what, heading := goodsAtEnd(words)
	if heading != "things" && heading != "drinks" {
		return "", false
	}
	return what, heading == "drinks"
}

// Contents is what a category of products holds. It is 0 for one that may hold anything, such as "Gifts".
type Contents int

// The contents that a name can tell.
const (
	Wine Contents = iota + 1
	OtherGoods
)

// Category is what the name of a shop's category says of its products.
type Category struct {
	Holds Contents
	Style kg.Style
}

var conjunctions = strings.NewReplacer(" & ", ",", " and ", ",", "/", ",")

// ParseCategory reads "Red Wine", "Wine Glasses" or a path such as "Beverages > Wine".
func ParseCategory(path string) (category Category) {
	if len(path) > kg.MaxNameBytes {
		return category
	}
	for step := range strings.SplitSeq(strings.ToLower(path), ">") {
		var wine, other, drinks bool
		var styles []kg.Style
		for part := range strings.SplitSeq(conjunctions.Replace(step), ",") {
			words := strings.Fields(kg.Fold(part))
			style, _ := ParseStyle(part)
			if what, _ := goodsAtEnd(words); what != "" {
				other = true
			} else if style != "" || slices.ContainsFunc(words, isWordForWine) {
				wine, styles = true, append(styles, style)
			} else {
				drinks = drinks || slices.Contains(words, "beverages") || slices.Contains(words, "drinks")
			}
		}
		switch {
		case other && !wine && !drinks:
			category = Category{Holds: OtherGoods}
		// "Glassware > Red Wine" holds glasses, but "Food > Wine" wine.
		case wine && !other && (category.Holds != OtherGoods || isWordForWine(kg.Fold(step))):
			if category.Holds = Wine; len(slices.Compact(styles)) == 1 && slices.Index(kg.Styles(), styles[0]) > slices.Index(kg.Styles(), category.Style) {
				category.Style = styles[0]
			}
		}
	}
	return category
}

// isWordForWine also knows the number that Google's product taxonomy gives it.
func isWordForWine(word string) bool {
	return slices.Contains([]string{"wine", "wines", "vin", "vins", "vino", "vini", "vinos", "vinho", "wein", "weine", "421"}, word)
}

// Package prose words lists, numbers and tastes for the sentences that answers are made of.
package prose

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/winegraph/winegraph/kg"
)

// List is "a, b and c".
func List(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

// Count is "1 wine" or "1,200 wines".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return message.NewPrinter(language.English).Sprintf("%d %s", n, noun)
}

// Money has cents only if there are any.
func Money(amount float64, currency string) string {
	return kg.CurrencySign(currency) + strings.TrimSuffix(fmt.Sprintf("%.2f", amount), ".00")
}

// Points has at most one decimal.
func Points(points float64) string { return fmt.Sprintf("%.4g points", math.Round(points*10)/10) }

// A puts the article before a phrase.
func A(phrase string) string {
	if strings.IndexAny(phrase, "aeiouAEIOU") == 0 {
		return "an " + phrase
	}
	return "a " + phrase
}

// Capital begins a sentence.
func Capital(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	return string(unicode.ToUpper(first)) + phrase[size:]
}

// Style is a noun, such as "red" or "sparkling wine".
func Style(style kg.Style) string {
	return map[kg.Style]string{
		kg.Red: "red", kg.White: "white", kg.Rose: "rosé", kg.Sparkling: "sparkling wine", kg.Dessert: "dessert wine", kg.Fortified: "fortified wine", "": "wine",
	}[style]
}

var bandWords = map[kg.Scale][3]string{
	kg.Sweetness: {"dry", "off-dry", "sweet"},
	kg.Body:      {"light", "medium-bodied", "full-bodied"},
	kg.Tannin:    {2: "tannic"},
	kg.Acidity:   {2: "crisp"},
	kg.Oak:       {2: "oaky"},
}

// Taste is what a person would say of a value on a scale, or empty. That a red is dry, or a dessert
// wine sweet, goes without saying.
func Taste(style kg.Style, scale kg.Scale, value float64) string {
	if math.IsNaN(value) {
		return ""
	}
	word := bandWords[scale][kg.WineSchema.Field(scale.Name()).Bands.Of(value)]
	if slices.Contains(map[kg.Style][]string{kg.Red: {"dry", "crisp"}, kg.Dessert: {"sweet"}}[style], word) {
		return ""
	}
	return word
}

package cell

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

var exponentPattern = regexp.MustCompile(`^\d(?:[.,]\d+)?[eE]\+\d+$`)

// HasExponent reports whether a number is written as 8.5E+11. A long one has then lost its last digits.
func HasExponent(number string) bool {
	return strings.Contains(number, "+") && exponentPattern.MatchString(number)
}

// withoutExponent writes 9.0E+01 as 90, and leaves any other text as it is.
func withoutExponent(text string) string {
	if !HasExponent(text) {
		return text
	}
	number, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64) // One too large is infinite, which no caller takes.
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// Code is a SKU or an ID without what keeps a spreadsheet from taking it for a number, '0123 or ="0123",
// and without the .0 of a program that did.
func Code(text string) string {
	text = strings.TrimPrefix(text, "'")
	if quoted, found := strings.CutPrefix(text, "="); found && Unquote(quoted) != quoted {
		return Unquote(quoted)
	}
	if whole, found := strings.CutSuffix(text, ".0"); found && whole != "" && strings.Trim(whole, "0123456789") == "" {
		return whole
	}
	return text
}

var barcodePattern = regexp.MustCompile(`^\d{1,7}(?:[ ,.\x{a0}-]\d{1,7})+$`)

// Barcode is Code without the marks that group its digits.
func Barcode(text string) string {
	if text = Code(width.Fold.String(text)); barcodePattern.MatchString(text) {
		return strings.NewReplacer(" ", "", ",", "", ".", "", "\u00a0", "", "-", "").Replace(text)
	}
	return text
}

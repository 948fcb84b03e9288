package index

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// wineType is a division of a style that neither grape nor place tells, and that a title does.
type wineType struct {
	style kg.Style
	// name is what a sentence calls such a wine.
	name string
	// phrases are folded.
	phrases []string
}

// wineTypes are tried in order. Model-written.
var wineTypes = []wineType{
	{kg.Sparkling, "sparkling rosé", []string{"rose", "rosado", "rosato", "rosat", "pink"}},
	{kg.Sparkling, "blanc de blancs", []string{"blanc de blancs", "blanc de blanc"}},
	{kg.Sparkling, "blanc de noirs", []string{"blanc de noirs", "blanc de noir"}},
	{kg.Fortified, "white Port", []string{"white port", "branco"}},
	{kg.Fortified, "tawny", []string{"tawny", "colheita"}},
	{kg.Fortified, "late bottled vintage", []string{"late bottled", "lbv"}},
	{kg.Fortified, "cream Sherry", []string{"cream"}},
	{kg.Fortified, "amontillado", []string{"amontillado"}},
	{kg.Fortified, "palo cortado", []string{"palo cortado"}},
	{kg.Fortified, "oloroso", []string{"oloroso"}},
	{kg.Fortified, "fino or manzanilla", []string{"fino", "manzanilla"}},
	{kg.Dessert, "ice wine", []string{"eiswein", "ice wine", "icewine"}},
	{kg.Dessert, "Vin Santo", []string{"vin santo", "vinsanto"}},
	{kg.Dessert, "Trockenbeerenauslese", []string{"trockenbeerenauslese", "tba"}},
	{kg.Dessert, "Beerenauslese", []string{"beerenauslese"}},
	{kg.White, "Kabinett", []string{"kabinett"}},
	{kg.White, "Spätlese", []string{"spatlese", "spaetlese"}},
	{kg.White, "Auslese", []string{"auslese"}},
	{kg.White, "Federspiel", []string{"federspiel"}},
	{kg.White, "Smaragd", []string{"smaragd"}},
	{kg.Red, "Gran Reserva", []string{"gran reserva"}},
	{kg.Red, "Crianza", []string{"crianza"}},
}

// typeOf is a position in wineTypes, from 1, or 0 for a plain wine of its style. The title is folded.
func typeOf(style kg.Style, title string) uint32 {
	says := func(phrase string) bool {
		return strings.Contains(title, phrase) && strings.Contains(" "+title+" ", " "+phrase+" ")
	}
	return uint32(1 + slices.IndexFunc(wineTypes, func(t wineType) bool { return t.style == style && slices.ContainsFunc(t.phrases, says) }))
}

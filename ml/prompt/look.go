package prompt

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

type colour struct{ name, hex string }

var (
	ruby     = colour{"ruby red", "#7d1230"}
	paleRuby = colour{"clear pale ruby", "#9c1c34"}
	garnet   = colour{"garnet red", "#8f2526"}
	deepRed  = colour{"deep dark red", "#5c0f28"}
	purple   = colour{"inky purple", "#4c0f38"}
	straw    = colour{"pale straw", "#ebdf98"}
	greenish = colour{"pale green-gold", "#dfe09c"}
	paleGold = colour{"pale gold", "#ebd27c"}
	deepGold = colour{"deep gold", "#e5b043"}
	amber    = colour{"amber", "#d98e32"}
	tawny    = colour{"tawny", "#96411c"}
	mahogany = colour{"dark mahogany", "#4f2213"}
	salmon   = colour{"salmon pink", "#f2a58f"}
	pink     = colour{"bright pink", "#ee8494"}
)

// hint gives a wine this colour if one of the comma-separated phrases applies to it.
type hint struct {
	phrases string
	colour  colour
}

// look is how a style is served.
type look struct {
	noun   string
	glass  imagegen.Glass
	colour colour
	// seen goes by the descriptors, which outrank named, which goes by grapes, title and place.
	seen, named []hint
}

const (
	paleRedGrapes = "pinot noir, pinot nero, spatburgunder, gamay, schiava, nerello mascalese"
	garnetGrapes  = "nebbiolo, xinomavro"
	darkRedGrapes = "cabernet, merlot, zinfandel, syrah, shiraz, malbec, petite sirah, corvina, grenache noir, touriga nacional"
)

var (
	seenInReds   = []hint{{"inky, opaque, purple", purple}, {"garnet, brick", garnet}, {"ruby, crimson", ruby}}
	seenInWhites = []hint{{"amber, orange color", amber}, {"golden", deepGold}, {"straw color", straw}}
)

var looks = map[kg.Style]look{
	kg.Red: {"red wine", imagegen.Tall, ruby, seenInReds, []hint{
		{paleRedGrapes, paleRuby},
		{garnetGrapes, garnet},
		{"syrah, shiraz, malbec, petite sirah, durif, tannat, petit verdot, saperavi, alicante bouschet, touriga nacional", purple},
		{"cabernet, merlot, bordeaux, meritage, carmenere, mourvedre, monastrell, aglianico, sagrantino", deepRed},
		{"sangiovese, tempranillo", garnet},
	}},
	kg.White: {"white wine", imagegen.Slender, straw, seenInWhites, []hint{
		{"chardonnay, viognier, gewurztraminer, semillon, marsanne, roussanne", paleGold},
		{"sauvignon, gruner veltliner, verdejo, vinho verde, albarino, muscadet", greenish},
	}},
	kg.Rose: {"rosé", imagegen.Slender, salmon, []hint{{"salmon pink, copper, pale", salmon}, {"pink, ruby", pink}}, []hint{
		{"tavel, cerasuolo", pink},
	}},
	kg.Sparkling: {"sparkling wine", imagegen.Flute, paleGold, []hint{{"pink, salmon pink", salmon}, {"golden", deepGold}}, []hint{
		{"rose, rosato, rosado, rosat", salmon},
		{"lambrusco, brachetto, shiraz, rosso, tinto", ruby},
		{"prosecco, glera, moscato, blanc de blancs", straw},
	}},
	kg.Dessert: {"sweet wine", imagegen.Copita, deepGold, slices.Concat(seenInReds, seenInWhites), []hint{
		{"vin santo, vinsanto, aszu", amber},
		{darkRedGrapes + ", banyuls, maury, valpolicella, red blend", deepRed},
	}},
	kg.Fortified: {"fortified wine", imagegen.Copita, deepRed, slices.Concat([]hint{{"tawny color", tawny}}, seenInWhites), []hint{
		{"pedro ximenez, px, cream", mahogany},
		{"fino, manzanilla", straw},
		{"white, branco, moscatel, muscat", deepGold},
		{"rose, pink", pink},
		{"amontillado, palo cortado, sercial, verdelho", amber},
		{"tawny, colheita, madeira, oloroso, marsala, sherry, jerez", tawny},
	}},
}

func firstHint(hints []hint, applies func(phrase string) bool) (colour, bool) {
	for _, hint := range hints {
		if slices.ContainsFunc(strings.Split(hint.phrases, ", "), applies) {
			return hint.colour, true
		}
	}
	return colour{}, false
}

// lookOf settles a wine's colour and glass. Redness decides where nothing else tells the style.
func lookOf(source Source, redness int) look {
	about := " " + kg.Fold(strings.Join(append([]string{source.Title, source.Place, source.Note}, source.Varieties...), " ")) + " "
	named := func(phrase string) bool { return strings.Contains(about, " "+phrase+" ") }
	seen := func(phrase string) bool {
		return slices.Contains(source.Descriptors, phrase) && !slices.Contains(source.Negated, phrase)
	}

	served, known := looks[source.Style]
	if !known {
		served = looks[kg.Red]
		_, redGrape := firstHint(served.named, named)
		_, whiteGrape := firstHint(looks[kg.White].named, named)
		if !redGrape && (whiteGrape || redness < 0) {
			served = looks[kg.White]
		}
	}
	if _, wide := firstHint([]hint{{phrases: paleRedGrapes}, {phrases: garnetGrapes}}, named); wide && served.glass == imagegen.Tall {
		served.glass = imagegen.Balloon
	}
	if hinted, ok := firstHint(served.seen, seen); ok {
		served.colour = hinted
	} else if hinted, ok := firstHint(served.named, named); ok {
		served.colour = hinted
	}
	return served
}

var glassWords = map[imagegen.Glass]string{
	imagegen.Tall:    "a tall stemmed glass",
	imagegen.Balloon: "a wide balloon glass",
	imagegen.Slender: "a slender stemmed glass",
	imagegen.Flute:   "a flute",
	imagegen.Copita:  "a small tulip glass",
}

// Package match says whether two names are one wine, or one winery. It compares their parts, since
// titles that are all but the same often name two wines. docs/matching.md says how well it does.
package match

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// Version is raised with any change to a key.
const Version = "2"

// Name is a wine's parts in comparable form.
type Name struct {
	key string
	// vintage is a year, nonVintage or undated.
	vintage string
	// words are the distinctive ones of the producer and the cuvée together.
	words set
	// producer has its distinctive words in order, and cuvee the others. Where the producer's end
	// is a guess, producer may have some of the cuvée's.
	producer        []string
	cuvee           set
	producerIsGuess bool
	// otherName is what the producer has in brackets, such as its owner.
	otherName set
	// estate is the producer's sort, such as "chateau".
	estate string
	// initials start the producer's name, and letters are the other words of one letter.
	initials, letters set
	// optional has all the optional words, and optionalInCuvee those known to be the cuvée's.
	optional, optionalInCuvee set
	// echoes is set if the cuvée only repeats the producer's name, but not as it is: Doña Paula's
	// Paula, Château du Cèdre's Le Cèdre.
	echoes bool
	// tier always sets a wine apart, and rank only one with no other name.
	tier, rank string

	place *gazetteer.Place
	// placeName is one for the places that sources mix up, such as Barsac and Sauternes.
	placeName string
	// isOnLabel is set if the title names the place, and not just a column.
	isOnLabel bool
	grapes    []*gazetteer.Grape
	// namesGrapes is set if they are the title's.
	namesGrapes bool
	// isBlend is set if a source calls it one, and namesColour if the title gives its colour.
	isBlend, namesColour bool
	style                kg.Style
	// colour is that of a sparkling or a fortified wine, if it is not the usual one.
	colour kg.Style

	spelled spelling
}

// spelling has the parts as a source wrote them.
type spelling struct{ producer, cuvee, tier string }

const (
	nonVintage = "nv"
	undated    = "undated"
)

// NameOf takes a wine's parts from its facts. It ignores what a model predicted.
func NameOf(f *facts.Facts) Name {
	n := Name{spelled: spelling{cmp.Or(f.Winery, f.Name.Producer), f.Name.Cuvee, f.Name.Tier}}
	n.setWords(f)
	n.setPlace(f)
	n.setGrapesAndStyle(f)
	n.setTier(f.Name.Tier)
	switch {
	case f.Vintage != nil:
		n.vintage = strconv.Itoa(*f.Vintage)
	case f.NonVintage || n.style == kg.Sparkling || n.style == kg.Fortified:
		n.vintage = nonVintage
	default:
		n.vintage = undated
	}
	if len(n.producer) > 0 {
		n.key = n.vintage + "|" + n.words.String() + "|" + n.tier
	}
	return n
}

func (n *Name) setWords(f *facts.Facts) {
	name, otherName := cutBrackets(n.spelled.producer)
	producer, cuvee := wordsOf(name), wordsOf(n.spelled.cuvee)
	if year := f.Name.Vintage; year != nil && f.Vintage != nil && *year != *f.Vintage {
		cuvee = append(cuvee, word{strconv.Itoa(*year), distinctive})
	}
	n.otherName = setOf(texts(wordsOf(otherName), distinctive))
	if i := slices.IndexFunc(producer, func(w word) bool { return w.class == estate }); i >= 0 {
		n.estate = producer[i].text
	}
	n.producer, n.producerIsGuess = texts(producer, distinctive, common), f.Name.ProducerIsGuess
	first := slices.IndexFunc(producer, func(w word) bool { return w.class == distinctive || w.class == common })
	switch {
	case first < 0:
		// K Vintners and Podere La Vigna have no other name.
		if n.producer = texts(producer, letter); n.producer == nil && !f.IsInferred(kg.FieldWinery) {
			n.producer = strings.Fields(kg.Fold(name))
		}
		producer = nil
	case first > 0 && producer[first-1].class == letter:
		n.initials, producer = setOf(texts(producer[:first], letter)), producer[first:]
	}
	inCuvee := setOf(texts(cuvee, distinctive, common))
	n.words, n.cuvee = setOf(n.producer, inCuvee), setOf(texts(cuvee, distinctive)).without(n.producer)
	if len(inCuvee) > 0 && len(inCuvee.without(n.producer)) == 0 {
		hasArticle := texts(cuvee, particle) != nil && texts(cuvee, estate) == nil
		n.echoes = len(inCuvee) < len(n.words) || hasArticle && (n.estate == "chateau" || n.estate == "domaine")
	}
	n.letters = setOf(texts(producer, letter), texts(cuvee, letter)).without(n.initials)
	n.optionalInCuvee = setOf(texts(cuvee, optional, estate)).without(set{"vintage"})
	n.optional = setOf(texts(producer, optional, estate), n.optionalInCuvee)
}

func (n *Name) setPlace(f *facts.Facts) {
	if f.OriginOf(kg.FieldCountry) != kg.Predicted {
		n.place = f.Location.Place
	}
	// A magazine's columns may be narrower than the label, but it is labels that two sources share.
	if onLabel := f.Name.Place; onLabel != nil && f.OriginOf(kg.FieldRegion) != kg.Curated {
		n.place, n.isOnLabel = onLabel, true
	}
	if n.place == nil {
		return
	}
	n.placeName = cmp.Or(listed().places[n.place.Name], n.place.Name)
	n.isOnLabel = n.isOnLabel && n.place.Parent != nil
}

func (n *Name) setGrapesAndStyle(f *facts.Facts) {
	grapes := f.Name.Grapes
	if n.namesGrapes = len(grapes) > 0; !n.namesGrapes && !f.IsInferred(kg.FieldVarieties) {
		grapes = f.Grapes
	}
	for _, grape := range grapes {
		if !grape.IsBlend {
			n.grapes = append(n.grapes, grape)
		}
	}
	n.isBlend, n.namesColour = len(n.grapes) < len(grapes), f.Name.Colour != ""
	n.namesGrapes = n.namesGrapes && len(n.grapes) > 0
	if f.OriginOf(kg.FieldStyle) != kg.Predicted {
		n.style = f.Style
	}
	switch colour := f.Name.Colour; {
	case n.style == kg.Sparkling && colour != kg.White, n.style == kg.Fortified && colour != kg.Red, n.style == kg.Dessert && colour == kg.Rose:
		n.colour = colour
	case n.style == kg.Dessert && f.Name.Method == "":
		// One source's dessert wine is another's white or red.
		n.style = kg.White
		if len(f.Grapes) > 0 && f.Grapes[0].Style == kg.Red {
			n.style = kg.Red
		}
	}
}

// ranks are the tiers that follow from a vineyard or a cuvée, so that sources leave them out.
var ranks = []string{"Grand Cru", "Premier Cru", "Grosse Lage", "Erste Lage", "1ÖTW", "Superiore"}

func (n *Name) setTier(tier string) {
	if tier == "" {
		return
	}
	for _, rank := range ranks {
		if before, after, has := strings.Cut(tier, rank); has {
			tier, n.rank = before+after, n.rank+rank
		}
	}
	if n.isIn("Austria") || strings.Contains(tier, "Gewächs") {
		tier = strings.Replace(tier+" ", "Trocken ", "", 1) // These are dry unless they say otherwise.
	}
	if n.rank == "Grand Cru" && n.isIn("Burgundy") && !n.isIn("Chablis") {
		n.rank = "" // Each is an appellation of its own.
	}
	n.tier = strings.ReplaceAll(kg.Fold(tier), "riserva", "reserva")
}

func (n *Name) isIn(name string) bool {
	for place := n.place; place != nil; place = place.Parent {
		if place.Name == name {
			return true
		}
	}
	return false
}

// Key is the blocking key: only wines with equal keys are ever joined at import. It is empty if
// the name is too vague to join on.
func (n Name) Key() string { return n.key }

// CuveeKey is equal for the vintages of one wine. It is empty if there is no producer.
func (n Name) CuveeKey() string {
	if n.key == "" {
		return ""
	}
	parts := []string{n.words.String(), n.letters.String(), n.tier, string(n.style), string(n.colour), setOf(gazetteer.GrapeNames(n.tellingGrapes())).String()}
	if n.place != nil {
		parts = append(parts, n.place.Country().Name, n.placeName)
	}
	if len(n.cuvee) == 0 {
		parts = append(parts, n.rank, n.optionalInCuvee.without(set{n.estate}).String())
	}
	if n.echoes {
		parts = append(parts, "echo")
	}
	if n.vintage == nonVintage {
		parts = append(parts, nonVintage)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "|")
}

// tellingGrapes are its grapes, unless the rest of its name implies them.
func (n *Name) tellingGrapes() []*gazetteer.Grape {
	if n.place == nil || len(n.grapes) == 0 {
		return n.grapes
	}
	if n.isOnLabel && !n.namesGrapes && len(n.cuvee) > 0 {
		return nil // The title says which wine it is, and sources differ on what is in it.
	}
	usual := n.place.GrapesOf(n.style)
	if len(usual) > 0 && (!n.namesGrapes || len(usual) == 1 && len(n.grapes) == 1 && n.grapes[0].Is(usual[0])) {
		return nil
	}
	return n.grapes
}

// CuveeName is a name for all its vintages, such as "Château Lynch-Bages Pauillac".
func (n Name) CuveeName() string {
	grapes := n.tellingGrapes()
	if n.namesGrapes {
		grapes = n.grapes
	}
	parts := []string{n.spelled.producer, n.spelled.cuvee, strings.Join(gazetteer.GrapeNames(grapes), "-")}
	if n.place != nil && n.place.Parent != nil {
		parts = append(parts, n.place.Name)
	}
	if n.place == nil || !strings.Contains(n.place.Name, n.spelled.tier) {
		parts = append(parts, n.spelled.tier)
	}
	colour := n.colour
	if n.style == kg.Rose || n.style == kg.White && len(grapes) == 0 && n.place != nil && n.place.Mostly == kg.Red {
		colour = n.style
	}
	parts = append(parts, map[kg.Style]string{kg.Red: "Red", kg.White: "White", kg.Rose: "Rosé"}[colour])
	if n.vintage == nonVintage {
		parts = append(parts, "NV")
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

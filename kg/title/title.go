// Package title reads a wine's name, in any source's order, into its parts. It knows the places and
// grapes of a gazetteer, and the other words in words.txt. docs/gazetteer.md says how well it does.
package title

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

// Parser is safe for concurrent use.
type Parser struct {
	vocabulary *vocabulary
	// bordeaux is where Grand Cru ranks an estate, and not one of its wines.
	bordeaux *term
	crus     uint64
}

// NewParser indexes a gazetteer, which takes some milliseconds.
func NewParser(g *gazetteer.Gazetteer) *Parser {
	v := newVocabulary(g)
	return &Parser{vocabulary: v, bordeaux: v.term("Bordeaux"), crus: v.term("Grand Cru").tiers | v.term("Premier Cru").tiers}
}

// Hints are what is known beside the title. Any may be missing.
type Hints struct {
	// Winery is the row's own winery column.
	Winery string
	// Within is where the row says that the wine is from. It settles namesakes and vague names.
	Within *gazetteer.Place
	// KnownWinery finds a winery by kg.Fold of its name. It is not asked if Winery is set.
	KnownWinery func(key string) (name string, known bool)
}

// Parts are what a title says. Nothing in them is inferred from a place or a grape.
type Parts struct {
	// Producer is the stated or known winery, or else is spelled as in the title.
	Producer string
	// ProducerIsGuess is set where nothing marks the end of its name, so it may hold the cuvée too.
	ProducerIsGuess bool
	// Cuvee is what is left that names this bottling, as spelled: a vineyard, a brand, a bin number.
	Cuvee string
	// Place is the narrowest that the title names.
	Place  *gazetteer.Place
	Grapes []*gazetteer.Grape
	// Tier is spelled as in words.txt, such as Riserva or Spätlese Trocken.
	Tier string
	// Colour is red, white or rosé, and Method sparkling, dessert or fortified, where a word says so.
	Colour, Method kg.Style
	Vintage        *int
	NonVintage     bool
	BottleML       int
}

// reading is the work on one title.
type reading struct {
	*Parser
	text
	Parts
	hints Hints
	// vintageFrom and vintageTo are the range of the vintage's words, or zeros.
	vintageFrom, vintageTo int
	// lastBracket is the first word in the brackets that end the title, or -1.
	lastBracket int
	// isMagazineOrder is "Producer 2013 Cuvée Grape (Place)".
	isMagazineOrder bool
	// rest is all but the producer and the vintage.
	rest []phrase
}

// Parse reads a title. One of more than kg.MaxNameBytes has no parts.
func (p *Parser) Parse(title string, hints Hints) Parts {
	r := p.newReading(title, hints)
	from, to := r.findProducer(hints.KnownWinery)
	// Brackets after a producer hold its other name.
	for to > 0 && to < r.vintageFrom && r.words[to].inBrackets {
		to++
	}
	r.rest = append(r.phrasesBeside(0, from), r.phrasesBeside(to, len(r.words))...)
	r.findGrapes()
	r.findPlace()
	r.findTierAndStyles()
	r.Cuvee = r.unread()
	return r.Parts
}

func (p *Parser) newReading(title string, hints Hints) *reading {
	if len(title) > kg.MaxNameBytes {
		title = ""
	}
	r := &reading{Parser: p, hints: hints, lastBracket: -1}
	title, r.BottleML = cell.CutSize(title)
	r.text = p.vocabulary.split(title)
	r.findVintage()
	for i := len(r.words) - 1; i > 0 && r.words[i].inBrackets; i-- {
		r.lastBracket = i
	}
	r.isMagazineOrder = r.vintageFrom > 0 && r.vintageTo < len(r.words) && r.vintageEndsProducer()
	return r
}

// vintageEndsProducer tells "Elm 2017 Merlot (Napa)" from a shop's "Elm Merlot 2017 (Napa)".
func (r *reading) vintageEndsProducer() bool {
	head, tail := r.vocabulary.phrases(&r.text, 0, r.vintageFrom), r.vocabulary.phrases(&r.text, r.vintageTo, len(r.words))
	endsInPlace := slices.ContainsFunc(tail, func(p phrase) bool { return p.from == r.lastBracket && len(p.places) > 0 })
	namesGrape := slices.ContainsFunc(tail, func(p phrase) bool { return p.grape != nil || p.colour != "" })
	for i, p := range head {
		// The wine's own place comes later in "Sierra Cantabria 2010 Rioja".
		isOverruled := slices.ContainsFunc(tail, func(later phrase) bool {
			return later.term == p.term || p.isFirmPlace() && later.isFirmPlace() && !later.holds(p.places[0].Place)
		})
		if i == 0 || isOverruled || r.isInName(head, i) {
			continue
		}
		if p.isFirmGrape() && !namesGrape || (p.isFirmPlace() || p.tiers != 0) && !endsInPlace {
			return false
		}
	}
	return endsInPlace || slices.ContainsFunc(tail, func(p phrase) bool {
		return !p.is(noise) && (!r.words[p.from].inBrackets || p.describes())
	})
}

func (r *reading) findVintage() {
	vintage := cell.VintageInTitle(r.spelled, r.hints.Winery)
	var spellings []string
	if r.NonVintage = vintage.NonVintage; r.NonVintage {
		spellings = []string{"nv", "n v", "non vintage"}
	} else if vintage.Year != 0 {
		year := strconv.Itoa(vintage.Year)
		r.Vintage, spellings = &vintage.Year, []string{year, year[2:]}
	}
	for _, spelling := range spellings {
		if r.vintageFrom, r.vintageTo = r.find(spelling, 1+strings.Count(spelling, " ")); r.vintageTo > 0 {
			return
		}
	}
}

// phrasesBeside divides a range of words, less the vintage.
func (r *reading) phrasesBeside(from, to int) []phrase {
	if r.vintageFrom < from || r.vintageTo > to {
		return r.vocabulary.phrases(&r.text, from, to)
	}
	return append(r.vocabulary.phrases(&r.text, from, r.vintageFrom), r.vocabulary.phrases(&r.text, r.vintageTo, to)...)
}

func (r *reading) findGrapes() {
	for i, p := range r.rest {
		if p.grape == nil || !r.isGrape(i) {
			continue
		}
		r.rest[i].isRead = true
		// Of a grape and its clone, the clone says more.
		if wider := slices.IndexFunc(r.Grapes, p.grape.Is); wider >= 0 {
			r.Grapes[wider] = p.grape
		} else if !slices.ContainsFunc(r.Grapes, func(g *gazetteer.Grape) bool { return g.Is(p.grape) }) {
			r.Grapes = append(r.Grapes, p.grape)
		}
	}
}

func (r *reading) isGrape(i int) bool {
	p, before, after := r.rest[i], r.before(r.rest, i), r.after(r.rest, i)
	// Of a grape and a place of one name, such as Prosecco, a magazine has the grape before the brackets.
	isBeforeBrackets := r.isMagazineOrder && p.to <= r.lastBracket
	if len(p.places) > 0 && r.isLastBracket(p) || p.isFirmPlace() && (p.grape.IsBlend || !isBeforeBrackets) || r.isInName(r.rest, i) {
		return false
	}
	if !p.isVagueGrape || before != nil && before.isFirmGrape() || after != nil && after.isFirmGrape() && r.words[p.to].isJoined {
		return true
	}
	return (after == nil || after.describes()) && !slices.ContainsFunc(r.rest, func(other phrase) bool { return other.isFirmGrape() })
}

func (r *reading) findTierAndStyles() {
	var tiers uint64
	for i, p := range r.rest {
		isWord := p.is(noise|appellation) || p.tiers != 0 && len(p.places) == 0
		tiers |= p.tiers
		if p.method != "" && (p.isRead || isWord || !r.isInName(r.rest, i) || p.is(name)) {
			if slices.Index(kg.Styles(), p.method) > slices.Index(kg.Styles(), r.Method) {
				r.Method = p.method
			}
			isWord = !p.is(name)
		}
		if p.colour != "" && r.isColour(r.rest, i) && (p.colour != kg.Red || len(r.Grapes) == 0 || r.Grapes[0].Style != kg.White) {
			if r.Colour != kg.Rose {
				r.Colour = p.colour
			}
			isWord = true
		}
		r.rest[i].isRead = p.isRead || isWord
	}
	if place := cmp.Or(r.Place, r.hints.Within); tiers&r.crus != 0 && place != nil && r.bordeaux.holds(place) {
		tiers &^= r.crus
	}
	r.Tier = r.vocabulary.tierNames(tiers)
}

// isColour tells a wine's colour from that in Red Shoulder, Cheval Blanc or La Rose.
func (t *text) isColour(phrases []phrase, i int) bool {
	p, before, after := phrases[i], t.before(phrases, i), t.after(phrases, i)
	isPlainRose := strings.EqualFold(t.spelling(p.from, p.to), "rose")
	switch {
	case p.to > p.from+1 || p.colour == kg.Rose && !isPlainRose && t.key(p.from, p.to) != "blush":
		return true
	case before != nil && before.describes():
		return after == nil || !after.is(site) && (after != unknown || before.grape == nil || p.colour == kg.Rose)
	case before != nil && before.is(noun), t.isInName(phrases, i):
		return false
	}
	return after == nil || after.describes()
}

// isCapital tells the D of Cuvée D from that of Nero d'Avola.
func (t *text) isCapital(p phrase) bool {
	spelled := t.spelling(p.from, p.to)
	return len(spelled) == 1 && spelled[0] <= 'Z' && !t.words[p.to].isJoined
}

// unread joins the phrases that no part has taken, less the prepositions that they leave hanging.
func (r *reading) unread() string {
	var runs []string
	for i := 0; i < len(r.rest); i++ {
		// A magazine's brackets hold a place, known or not, unless they hold a lot's number.
		if r.isMagazineOrder && r.lastBracket >= 0 && r.rest[i].from >= r.lastBracket && !strings.ContainsAny(r.key(r.lastBracket, len(r.words)), "0123456789") {
			break
		}
		if r.rest[i].isRead {
			continue
		}
		first := i
		for r.after(r.rest, i) != nil && !r.rest[i+1].isRead {
			i++
		}
		run := r.rest[first : i+1]
		for len(run) > 0 && run[len(run)-1].is(preposition) && r.after(r.rest, i) != nil && !r.isCapital(run[len(run)-1]) {
			run = run[:len(run)-1]
		}
		if len(run) > 0 {
			runs = append(runs, r.spelling(run[0].from, run[len(run)-1].to))
		}
	}
	return strings.Join(runs, " ")
}

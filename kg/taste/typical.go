// Package taste works out a wine's profile: what is typical of its grapes, place, label and alcohol,
// moved by what its notes say. The knowledge is in plain lists, which docs/taste.md describes.
package taste

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// The scales, as indexes in the order of kg.Scales.
const (
	sweetness = iota
	body
	tannin
	acidity
	oak
	scaleCount
)

// Wine is what a typical profile follows from. Any part may be unknown.
type Wine struct {
	Style  kg.Style
	Grapes []*gazetteer.Grape
	Place  *gazetteer.Place
	// Label is the words of its name, without its producer's.
	Label   string
	Alcohol *float64
}

// Profile is a wine's taste.
type Profile struct {
	style kg.Style
	// values has NaN for a scale that nothing tells of.
	values  [scaleCount]float64
	origins [scaleCount]kg.Origin
	// Flavours are those usual for such a wine, by their names on the wheel.
	Flavours []string
}

// Taste has the scales, rounded to hundredths.
func (p *Profile) Taste() (taste kg.Taste) {
	for i, value := range taste.Values() {
		if !math.IsNaN(p.values[i]) {
			*value = new(hundredths(min(max(p.values[i], 0), 1)))
		}
	}
	return taste
}

// Origins is the form of kg.Wine.TasteOrigins.
func (p *Profile) Origins() (origins []string) {
	for i, origin := range p.origins {
		if origin != "" {
			origins = append(origins, string(kg.Scales[i])+"="+string(origin))
		}
	}
	return origins
}

// Curate puts a curator's scales in place of the profile's own.
func (p *Profile) Curate(curated kg.Taste) {
	for i, value := range curated.Values() {
		if *value != nil {
			p.values[i], p.origins[i] = **value, kg.Curated
		}
	}
}

// Typical is the profile to expect of a wine that nobody has tasted.
func Typical(w Wine) Profile {
	book, nan := builtIn(), math.NaN()
	p := Profile{style: w.Style, values: [scaleCount]float64{nan, nan, nan, nan, nan}}
	if w.Style != "" || w.Place != nil || w.Alcohol != nil || len(w.Grapes) > 0 {
		p.apply(book.ofStyle(w.Style))
	}
	grapes := book.grapesOf(w)
	p.blend(book, w.Style, grapes)
	for _, r := range book.adjustmentsFor(w, grapes) {
		p.apply(r)
	}
	p.weighAlcohol(w)
	return p
}

func (p *Profile) apply(r *rule) {
	for i, e := range r.effects {
		if !e.sets {
			p.values[i] += e.amount
			continue
		}
		if p.values[i], p.origins[i] = e.amount, ""; r.conditions[0].kind == onLabel {
			p.origins[i] = kg.FromTitle
		}
	}
	if r.flavours != nil {
		p.Flavours = r.flavours
	}
}

func (b *ruleBook) ofStyle(style kg.Style) *rule {
	return b.usual[condition{kind: ofStyle, name: cmp.Or(string(style), anyStyle)}]
}

// ofGrape is the rule of a grape, or else of the one that it is a form of, or nil.
func (b *ruleBook) ofGrape(grape *gazetteer.Grape) (r *rule) {
	for ; grape != nil && r == nil; grape = grape.Parent {
		r = b.usual[condition{kind: ofGrape, name: grape.Name}]
	}
	return r
}

// grapesOf spells out a named blend. Where that tells no grapes, as with "Red Blend", it takes those
// of the wine's colour that its place is known for.
func (b *ruleBook) grapesOf(w Wine) (grapes []*gazetteer.Grape) {
	for _, grape := range w.Grapes {
		if grape.IsBlend && b.ofGrape(grape) == nil {
			grapes = append(grapes, grape.BlendOf...)
		} else {
			grapes = append(grapes, grape)
		}
	}
	// A country grows too much to tell.
	for place := w.Place; len(grapes) == 0 && place != nil && place.Parent != nil; place = place.Parent {
		grapes = slices.DeleteFunc(place.KnownFor(), func(g *gazetteer.Grape) bool { return g.Style != w.Style || b.ofGrape(g) == nil })
	}
	return grapes
}

// shareInOtherStyle is how much of a grape's body and acidity shows in a wine that is not of its own
// colour, such as a rosé or a sparkling wine.
const shareInOtherStyle = 0.35

// blend moves the profile by how its grapes differ from others of their colour. Sources name the main
// grape first, so the second counts a half, the third a third, and so on.
func (p *Profile) blend(b *ruleBook, style kg.Style, grapes []*gazetteer.Grape) {
	var (
		shift    [scaleCount]float64
		total    float64
		flavours [][]string
	)
	for n, grape := range grapes {
		weight, own := 1/float64(n+1), b.ofGrape(grape)
		if total += weight; own == nil {
			continue
		}
		if grape.Style == style && own.flavours != nil {
			flavours = append(flavours, own.flavours)
		}
		for i, colour := range b.ofStyle(grape.Style).effects {
			switch difference := own.effects[i].amount - colour.amount; {
			case grape.Style == style:
				shift[i] += weight * difference
			case i == body, i == acidity:
				shift[i] += weight * difference * shareInOtherStyle
			}
		}
	}
	for i := 0; i < scaleCount && total > 0; i++ {
		p.values[i] += shift[i] / total
	}
	if len(flavours) > 0 {
		p.Flavours = mingled(flavours)
	}
}

// MaxFlavours is how many flavours lead.
const MaxFlavours = 5

// mingled takes the first of each list, then the second of each, and so on.
func mingled(lists [][]string) (flavours []string) {
	for rank := range MaxFlavours {
		for _, list := range lists {
			if rank < len(list) && len(flavours) < MaxFlavours && !slices.Contains(flavours, list[rank]) {
				flavours = append(flavours, list[rank])
			}
		}
	}
	return flavours
}

// adjustmentsFor lists the rules that a wine meets, in order. Only its main grape counts.
func (b *ruleBook) adjustmentsFor(w Wine, grapes []*gazetteer.Grape) (rules []*rule) {
	met := appendPlaces([]condition{{kind: ofStyle, name: cmp.Or(string(w.Style), anyStyle)}}, w.Place)
	if len(grapes) > 0 {
		for grape := grapes[0]; grape != nil; grape = grape.Parent {
			met = append(met, condition{kind: ofGrape, name: grape.Name})
		}
	}
	met = appendPhrases(met, kg.Fold(w.Label))
	fails := func(c condition) bool {
		switch c.kind {
		case underAlcohol:
			return w.Alcohol == nil || *w.Alcohol >= c.percent || *w.Alcohol == 0
		case overAlcohol:
			return w.Alcohol == nil || *w.Alcohol <= c.percent
		default:
			return !slices.Contains(met, c)
		}
	}
	for _, c := range met {
		for _, r := range b.adjustments[c] {
			if !slices.ContainsFunc(r.conditions[1:], fails) {
				rules = append(rules, r)
			}
		}
	}
	slices.SortFunc(rules, func(a, b *rule) int { return a.order - b.order })
	return slices.Compact(rules)
}

func appendPlaces(met []condition, place *gazetteer.Place) []condition {
	for ; place != nil; place = place.Parent {
		met = append(met, condition{kind: inPlace, name: place.Name})
		for _, wider := range place.AlsoIn {
			met = appendPlaces(met, wider)
		}
	}
	return met
}

// maxLabelWords is the length of the longest phrase that the lists may look for on a label.
const maxLabelWords = 3

func appendPhrases(met []condition, label string) []condition {
	for rest := label; rest != ""; _, rest, _ = strings.Cut(rest, " ") {
		for end, words := 0, 0; end < len(rest) && words < maxLabelWords; words++ {
			word, _, _ := strings.Cut(rest[end:], " ")
			met = append(met, condition{kind: onLabel, name: rest[:end+len(word)]})
			end += len(word) + 1
		}
	}
	return met
}

// weighAlcohol moves a table wine's body towards what its strength suggests. A red is fuller than a
// white of the same strength.
func (p *Profile) weighAlcohol(w Wine) {
	const share, perPercent, usualPercent = 0.35, 0.13, 13.5
	if w.Alcohol == nil || *w.Alcohol == 0 || w.Style == kg.Dessert || w.Style == kg.Fortified || w.Style == kg.Sparkling {
		return
	}
	suggested := 0.52 + perPercent*(*w.Alcohol-usualPercent)
	if w.Style == kg.Red {
		suggested += 0.13
	}
	p.values[body] += share * (min(max(suggested, 0), 1) - p.values[body])
}

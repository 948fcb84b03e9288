package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/internal/search/prose"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/taste"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

func (e explainer) taste(s ask.Subject) []string {
	if s.Wines.Count() == 0 {
		return []string{e.identity(s), noWines(s)}
	}
	style, typical := mainStyle(s.Wines)
	which := "it"
	if 10*typical.Count() < 9*s.Wines.Count() {
		which = "the " + prose.Style(style)
	}
	identity, standing := e.identity(s), e.standing(typical)
	if identity == "" && which == "it" {
		which = titleOf(s)
	}
	return []string{identity, fmt.Sprintf("Across %s here, %s is typically %s%s.", wines(typical), which, e.character(s), when(standing != "", "; the medians are "+standing))}
}

// character is "dry, full-bodied and tannic, with tar, rose and leather".
func (e explainer) character(s ask.Subject) string {
	style, typical := mainStyle(s.Wines)
	var words []string
	for _, scale := range kg.Scales {
		value := e.median(typical, kg.OrderField(scale))
		switch word := prose.Taste("", scale, value); {
		case word == "crisp" && style == kg.Red:
			words = append(words, "high in acidity")
		case word != "":
			words = append(words, word)
		case scale == kg.Oak && style == kg.White && value < 0.2:
			words = append(words, "unoaked")
		case scale == kg.Tannin && style == kg.Red && value < 0.4:
			words = append(words, "low in tannin")
		}
	}
	flavours := e.flavours(s, style, typical)
	return cmp.Or(prose.List(words), "hard to describe") + when(len(flavours) > 0, ", with "+prose.List(flavours))
}

// flavours are those usual for its grapes and place, and then those that set its notes apart.
func (e explainer) flavours(s ask.Subject, style kg.Style, sel *index.Selection) (names []string) {
	const mostUsual = 3
	if s.Name == nil && (s.Place != nil || s.Grape != nil) {
		wine := taste.Wine{Style: style, Place: s.Place}
		if s.Grape != nil {
			wine.Grapes = []*gazetteer.Grape{s.Grape}
		}
		usual := taste.Typical(wine).Flavours
		names = slices.Clone(usual[:min(len(usual), mostUsual)])
	}
	for _, found := range sel.Typical(nil) {
		name := found.Descriptor.Name
		isRepeat := slices.ContainsFunc(names, func(other string) bool { return strings.Contains(name, other) || strings.Contains(other, name) })
		if len(names) < taste.MaxFlavours && !isRepeat && e.Graph.IsFlavour(found.Descriptor.ID) {
			names = append(names, name)
		}
	}
	return names
}

func (e explainer) scale(s ask.Subject) []string {
	if s.Wines.Count() == 0 || e.Asked == nil {
		return e.taste(s)
	}
	having := narrowed(s.Wines, e.Asked.Filter).Count()
	if e.Asked.Scale == "" {
		return []string{fmt.Sprintf("The notes of %s of the %s of %s here say “%s”.", percent(having, s.Wines.Count()), wines(s.Wines), titleOf(s), e.Asked.Word),
			"It is typically " + e.character(s) + "."}
	}
	var verdict string
	switch share := float64(having) / float64(s.Wines.Count()); {
	case e.Asked.IsOpen:
		verdict = titleOf(s) + " is typically " + e.character(s) + "."
	case share >= 0.9:
		verdict = "Yes, " + titleOf(s) + " is nearly always " + e.Asked.Word + "."
	case share < 0.1:
		verdict = "No, " + titleOf(s) + " is seldom " + e.Asked.Word + "."
	case e.Asked.IsAlways:
		verdict = "No, " + titleOf(s) + " is not always " + e.Asked.Word + "."
	case share >= 0.6:
		verdict = titleOf(s) + " is usually " + e.Asked.Word + ", but not always."
	default:
		verdict = titleOf(s) + " is sometimes " + e.Asked.Word + ", but often not."
	}
	var bands []string
	for _, band := range commonest(s.Wines, kg.Grouping{By: kg.Dimension(e.Asked.Scale)}, 3, 0.005) {
		bands = append(bands, percent(band.Count, s.Wines.Count())+" are "+band.Name+when(e.Asked.Scale != kg.Sweetness && e.Asked.Scale != kg.Oak, " in "+e.Asked.Scale.Name()))
	}
	return []string{verdict, when(len(bands) > 0, fmt.Sprintf("Of the %s here, %s.", wines(s.Wines), prose.List(bands)))}
}

func (e explainer) difference(first ask.Subject) (sentences []string) {
	second := e.Subjects[1]
	if first.Grape != nil && first.Grape == second.Grape && first.Label == second.Label {
		return e.synonyms(first, second)
	}
	for _, s := range e.Subjects {
		switch {
		case s.Gloss != "":
			sentences = append(sentences, when(!slices.Contains(sentences, s.Gloss), s.Gloss))
		case s.Wines.Count() == 0:
			sentences = append(sentences, cmp.Or(e.identity(s), noWines(s)))
		default:
			_, typical := mainStyle(s.Wines)
			is := cmp.Or(when(s.Grape == nil && s.Vintage == 0 && e.identity(s) != "", strings.TrimSuffix(e.identity(s), ".")+"; it"), titleOf(s))
			sentences = append(sentences, fmt.Sprintf("%s is %s (%s%s).", is, e.character(s), wines(typical), when(e.standing(typical) != "", ", typically "+e.standing(typical))))
		}
	}
	if first.Gloss != "" || second.Gloss != "" || len(e.Subjects) > 2 {
		return sentences
	}
	return append([]string{e.contrast(first, second)}, sentences...)
}

// synonyms compares the wines that go by each of a grape's names.
func (e explainer) synonyms(a, b ask.Subject) []string {
	sentences := []string{fmt.Sprintf("%s and %s are the same grape.", prose.Capital(a.Typed), prose.Capital(b.Typed))}
	for _, s := range []ask.Subject{a, b} {
		s.Wines = s.Wines.Titled(s.Typed)
		if countries := commonest(s.Wines, kg.Grouping{By: kg.PerCountry}, 2, 0.15); len(countries) > 0 {
			s.Grape = nil
			sentences = append(sentences, fmt.Sprintf("The %s labelled %s here are mostly from %s, and are %s.", wines(s.Wines), prose.Capital(s.Typed), prose.List(namesOf(countries)), e.character(s)))
		}
	}
	return sentences
}

var comparatives = map[kg.Scale][2]string{
	kg.Sweetness: {"drier", "sweeter"}, kg.Body: {"lighter", "fuller"}, kg.Tannin: {"softer", "more tannic"},
	kg.Acidity: {"lower in acidity", "higher in acidity"}, kg.Oak: {"less oaky", "oakier"},
}

// contrast says on which scales two subjects differ enough to taste. On the one that was asked about, less will do.
func (e explainer) contrast(a, b ask.Subject) string {
	const noticeable, least = 0.08, 0.02
	_, ofA := mainStyle(a.Wines)
	_, ofB := mainStyle(b.Wines)
	var words []string
	for _, scale := range kg.Scales {
		gap := e.median(ofA, kg.OrderField(scale)) - e.median(ofB, kg.OrderField(scale))
		if isAsked := e.Asked != nil && e.Asked.Scale == scale; math.Abs(gap) >= noticeable || isAsked && math.Abs(gap) >= least {
			words = append(words, comparatives[scale][int(max(math.Copysign(1, gap), 0))])
		}
	}
	if words == nil {
		return when(ofA.Count() > 0 && ofB.Count() > 0, titleOf(a)+" and "+titleOf(b)+" are much alike in weight and structure.")
	}
	return titleOf(a) + " is " + prose.List(words) + " than " + titleOf(b) + "."
}

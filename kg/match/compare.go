package match

import (
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// Compare says whether two names are one wine. Their order does not matter.
func Compare(a, b Name) Verdict {
	p := pair{&a, &b}
	return verdictOf(a.key != "" && a.key == b.key,
		p.vintages(), p.words(), p.producers(), p.lesserWords(), p.tiers(), p.styles(), p.grapes(), p.places())
}

type pair struct{ a, b *Name }

// hasCuvee reports whether the two share a name beside their producer's.
func (p pair) hasCuvee() bool {
	isShared := func(cuvee, words set) bool { return len(cuvee.without(words)) < len(cuvee) }
	inA, inB := isShared(p.a.cuvee, p.b.words), isShared(p.b.cuvee, p.a.words)
	return inA || inB
}

func (p pair) vintages() difference {
	switch a, b := p.a.vintage, p.b.vintage; {
	case a == b:
		return same
	case a == undated || b == undated:
		return difference{0.2, "a vintage in one only"}
	default:
		return difference{0.002, "vintage " + either(a, b)}
	}
}

func (p pair) words() difference {
	if len(p.a.producer) == 0 || len(p.b.producer) == 0 {
		return difference{0.3 * compareWords(p.a.words, p.b.words).probability, "no producer"}
	}
	d := compareWords(p.a.words, p.b.words)
	if p.isShortened() {
		d.probability = math.Sqrt(d.probability)
	}
	return d
}

// isShortened reports whether one only lacks a part of the other's producer, which sources drop far
// more often than a cuvée. But Figeac is not Cormeil-Figeac, nor Haut-Brion Larrivet Haut-Brion.
func (p pair) isShortened() bool {
	short, long := p.a, p.b
	if len(short.words) > len(long.words) {
		short, long = long, short
	}
	dropped := long.words.without(short.words)
	return len(short.words.without(long.words)) == 0 && len(dropped.without(long.producer)) == 0 &&
		(p.hasCuvee() || len(short.words) > 1 && !slices.Contains(dropped, long.producer[0]))
}

func (p pair) producers() difference {
	a, b := p.a, p.b
	switch {
	case a.estate != b.estate && a.estate != "" && b.estate != "":
		return difference{0.4, either(a.estate, b.estate)}
	case len(a.initials) > 0 && len(b.initials) > 0 && !slices.Equal(a.initials, b.initials):
		return difference{0.2, "other initials"}
	case len(a.otherName) > 0 && len(b.otherName) > 0 && len(a.otherName.without(b.otherName)) == len(a.otherName):
		return difference{0.2, either(a.otherName.String(), b.otherName.String())}
	case a.producerIsGuess || b.producerIsGuess:
	case !slices.Equal(a.producer, b.producer) && slices.Equal(setOf(a.producer), setOf(b.producer)) && len(a.producer) == len(b.producer):
		return difference{0.6, "the producer's names in another order"}
	}
	return same
}

func (p pair) lesserWords() difference {
	a, b := p.a, p.b
	if inA, inB := a.letters.without(b.initials), b.letters.without(a.initials); !slices.Equal(inA, inB) {
		return difference{0.15, strings.ToUpper(setOf(inA.without(inB), inB.without(inA)).String()) + " in one only"}
	}
	if a.echoes != b.echoes && !a.producerIsGuess && !b.producerIsGuess {
		return difference{0.25, "a cuvée named after the producer in one only"}
	}
	extra := setOf(a.optionalInCuvee.without(b.optional), b.optionalInCuvee.without(a.optional))
	switch {
	case len(extra) == 0:
		return same
	case p.hasCuvee():
		return difference{0.95, either(extra.String(), "")}
	}
	return difference{0.45, either(extra.String(), "")}
}

func (p pair) tiers() difference {
	switch a, b := p.a, p.b; {
	case a.tier != b.tier && a.tier != "" && b.tier != "", a.rank != b.rank && a.rank != "" && b.rank != "":
		return difference{0.03, either(a.spelled.tier, b.spelled.tier)}
	case a.tier != b.tier && p.hasCuvee():
		return difference{0.18, either(a.spelled.tier, b.spelled.tier)}
	case a.rank != b.rank && p.hasCuvee():
		return difference{0.95, either(a.rank, b.rank)}
	case a.tier != b.tier || a.rank != b.rank:
		return difference{0.08, either(a.spelled.tier, b.spelled.tier)}
	}
	return same
}

func (p pair) styles() difference {
	a, b := p.a, p.b
	if a.style == "" {
		a, b = b, a
	}
	switch {
	case a.colour != b.colour:
		return difference{0.02, either(inWords(a.colour), inWords(b.colour))}
	case a.style == b.style:
		return same
	case b.style != "":
		return difference{0.02, either(inWords(a.style), inWords(b.style))}
	case a.style == kg.Rose || a.style == kg.White && (a.place != nil && a.place.Mostly == kg.Red || a.namesColour && !a.isBlend):
		// A name that gives no colour means the usual one.
		return difference{0.15, either(inWords(a.style), "")}
	}
	return difference{0.98, "a style in one only"}
}

func inWords(style kg.Style) string {
	if style == kg.Rose {
		return "rosé"
	}
	return strings.ToLower(string(style))
}

func (p pair) grapes() difference {
	a, b := p.a, p.b
	if len(a.grapes) == 0 {
		a, b = b, a
	}
	isAmong := func(some, all []*gazetteer.Grape) bool {
		return !slices.ContainsFunc(some, func(g *gazetteer.Grape) bool {
			return !slices.ContainsFunc(all, func(other *gazetteer.Grape) bool {
				// One maker may bottle both a Zinfandel and a Primitivo, but a column may give either for one.
				return g.Name == other.Name || (!a.namesGrapes || !b.namesGrapes) && (g.Is(other) || other.Is(g))
			})
		})
	}
	aInB, bInA := isAmong(a.grapes, b.grapes), isAmong(b.grapes, a.grapes)
	if aInB && bInA {
		return same
	}
	reason := either(strings.Join(gazetteer.GrapeNames(a.grapes), "-"), strings.Join(gazetteer.GrapeNames(b.grapes), "-"))
	switch {
	case len(b.grapes) == 0 && (len(a.tellingGrapes()) == 0 || !a.namesGrapes):
		return same
	case len(b.grapes) == 0 && p.hasCuvee() && (!b.isBlend || len(a.grapes) > 1):
		return difference{0.93, reason}
	case len(b.grapes) == 0 && b.isBlend && len(a.grapes) == 1:
		return difference{0.15, reason}
	case len(b.grapes) == 0:
		return difference{0.45, reason}
	case aInB && !b.namesGrapes, bInA && !a.namesGrapes:
		return difference{0.95, reason} // A column lists a blend's lesser grapes too.
	case aInB || bInA:
		return difference{0.2, reason}
	case !a.namesGrapes && !b.namesGrapes:
		return difference{0.3, reason}
	}
	return difference{0.01, reason}
}

func (p pair) places() difference {
	narrow, wide := p.a, p.b
	if narrow.placeName == wide.placeName && (narrow.place == nil || narrow.place.Country() == wide.place.Country()) {
		return same
	}
	if narrow.place == nil || wide.place != nil && wide.place.IsIn(narrow.place) {
		narrow, wide = wide, narrow
	}
	if wide.place != nil && !narrow.place.IsIn(wide.place) {
		reason := either(narrow.place.Name, wide.place.Name)
		switch {
		case narrow.place.Country() != wide.place.Country():
			return difference{0.005, either(narrow.place.Country().Name, wide.place.Country().Name)}
		case p.hasCuvee():
			return difference{0.25, reason}
		}
		return difference{0.02, reason}
	}
	if wide.isOnLabel {
		reason := either(narrow.place.Name, wide.place.Name)
		switch {
		case !p.hasCuvee():
			return difference{0.15, reason}
		case len(narrow.place.Makes) > 0:
			return difference{0.18, reason} // It is an appellation or a vineyard, whose name its wine would bear.
		}
		return difference{0.9, reason}
	}
	// A château is its wine. Elsewhere a producer's name alone does not say which of its wines is meant.
	if !narrow.isOnLabel || p.hasCuvee() || narrow.isIn("Bordeaux") || narrow.namesGrapes && wide.namesGrapes ||
		wide.style == kg.Sparkling || wide.style == kg.Fortified || wide.style == kg.Rose && narrow.estate == "chateau" {
		return difference{0.95, either(narrow.place.Name, "")}
	}
	return difference{0.5, either(narrow.place.Name, "")}
}

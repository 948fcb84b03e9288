package palate

import (
	"strings"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// phrase is a mention at tokens[from:to].
type phrase struct {
	tokens   []text.Token
	from, to int
}

type wordSet map[string]bool

func words(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var (
	verbs      = words("is are feel feels seem seems remain remains stay stays was were")
	strongOnes = words("very extremely intensely hugely massively incredibly super heavily highly overly too seriously plenty lots loads " +
		"abundant much tons considerable pronounced strongly decidedly unabashedly")
	slightOnes = words("slightly slight lightly faintly faint barely mildly gently subtly delicately somewhat hint hints touch touches " +
		"whisper kiss trace bit tad little dash whiff smidgen minimal")
	fillers = words("of a an the quite rather fairly still so")
	// wineWords may follow or lead up to an adjective that is said of the wine.
	wineWords = words("wine wines style styled palate mouthfeel mouth texture body feel blend bottling version effort offering cuvee " +
		"white red rose sparkler bubbly riesling chardonnay chenin pinot cabernet cab merlot syrah shiraz zinfandel zin malbec " +
		"sauvignon gewurztraminer muscat moscato kabinett spatlese auslese champagne sherry dessert")
	// joiners end what an adjective may be said of.
	joiners = words("with in on at to this it its that the a an is are has offers shows without enough for as from though although while")
	linkers = words("and but yet or")
	// parts are what an adjective is often said of, in place of the wine.
	parts = words("fruit fruits tannin tannins oak wood spice spices nose aroma aromas bouquet scent scents color colour core berry berries " +
		"cherry cherries plum plums vanilla flavor flavors flavour flavours note notes")
	colours = words("in gold golden yellow straw ruby pink salmon copper garnet purple")
)

func (p phrase) has(at int, set wordSet) bool {
	return at >= 0 && at < len(p.tokens) && set[string(p.tokens[at].Word)]
}

// runsOn reports whether a token follows the one before it with no greater break than that.
func (p phrase) runsOn(at int, most text.Break) bool {
	return at > 0 && at < len(p.tokens) && p.tokens[at].Break <= most
}

// predicate has the words after "the tannins are", unless they deny something.
func (p phrase) predicate() []text.Token {
	const mostWords = 3
	if p.to-p.from > 1 || !p.runsOn(p.to, text.Space) || !p.has(p.to, verbs) {
		return nil
	}
	end := p.to + 1
	for end <= p.to+mostWords && p.runsOn(end, text.Space) {
		if word := string(p.tokens[end].Word); word == "not" || word == "never" {
			return nil
		}
		end++
	}
	return p.tokens[p.to+1 : end]
}

type degree int

const (
	plainly degree = iota
	slightly
	strongly
)

// degree reads "very sweet" and "a hint of oak".
func (p phrase) degree() degree {
	for at := p.from - 1; at >= p.from-3 && p.runsOn(at+1, text.Space); at-- {
		switch {
		case p.has(at, strongOnes):
			return strongly
		case p.has(at, slightOnes):
			return slightly
		case !p.has(at, fillers):
			return plainly
		}
	}
	return plainly
}

// isOfTheWine tells "sweet and simple" and "a sweet wine" from "sweet cherry", "sweet, ripe fruit" and "the fruit is sweet".
func (p phrase) isOfTheWine() bool { return !p.followsAPart() && !p.leadsToAPart() }

func (p phrase) followsAPart() bool {
	for at := p.from - 1; at >= p.from-4 && p.runsOn(at+1, text.Space); at-- {
		if p.has(at, parts) {
			return at == p.from-1 || p.has(at+1, verbs)
		}
	}
	return false
}

func (p phrase) leadsToAPart() bool {
	if next := p.to; p.runsOn(next, text.Space) && !p.has(next, linkers) {
		isColour := p.has(next, colours) && (!p.has(next, joiners) || p.has(next+1, parts))
		return isColour || !p.has(next, joiners) && !p.has(next, wineWords) || p.has(next+1, parts) && p.has(next, wineWords)
	}
	for at := p.to; at < p.to+4 && p.runsOn(at, text.Comma) && !p.has(at, joiners); at++ {
		if p.has(at, parts) {
			return true
		}
	}
	return false
}

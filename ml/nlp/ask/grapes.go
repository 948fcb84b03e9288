package ask

import (
	"regexp"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// grapesNamed lists what the gazetteer and the graph have of a name.
func (s *scanner) grapesNamed(phrase string) (m meanings) {
	g := s.question.Gazetteer
	if grape := g.GrapeNamed(phrase); grape != nil {
		// The first word of a grape's name needs no support in a question about wine: Pinot, Grüner.
		isShort := strings.HasPrefix(gazetteer.Key(grape.Name), phrase+" ")
		m.add(term{name: grape.Name, wines: wineCount(s.find(kg.KindVariety, grape.Name))}, grape.IsVague(phrase) && !isShort)
	} else if parts := blendOfPlace.FindStringSubmatch(phrase); parts != nil {
		for _, color := range []string{"red", "white"} {
			if blend := g.GrapeNamed(parts[1] + " style " + color + " blend"); blend != nil {
				m.add(term{name: blend.Name}, false)
			}
		}
	}
	m.addUnlisted(s.find(kg.KindVariety, phrase))
	return m
}

var (
	blendOfPlace = regexp.MustCompile(`^(.+?) (?:style|blend|style blend)$`)
	grapeAlone   = regexp.MustCompile(`^(?:pure|straight|unblended|100 %|100 percent|single variet(?:y|al)|varietal) (.+)$`)
	grapeInBlend = regexp.MustCompile(`^blends? (?:of|with) (.+)$|^(.+?) (?:based|(?:based )?blend)$`)
)

// grapeShare reads "pure Merlot" and "Merlot blend".
func (s *scanner) grapeShare(phrase string) (piece, bool) {
	match, parts := kg.Alone, grapeAlone.FindStringSubmatch(phrase)
	if parts == nil {
		match, parts = kg.InBlends, grapeInBlend.FindStringSubmatch(phrase)
	}
	if parts == nil {
		return piece{}, false
	}
	name := strings.Join(parts[1:], "")
	grape := s.question.Gazetteer.GrapeNamed(name)
	if grape == nil || grape.IsBlend || strings.Contains(name, ",") {
		return piece{}, false
	}
	// "Pure melon" is a flavor.
	if _, isFlavor := s.descriptor(name); isFlavor && grape.IsVague(name) {
		return piece{}, false
	}
	p := conditionPiece(named(facetVariety, grape.Name).matching(match))
	if match == kg.InBlends {
		p.wishes = []condition{p.condition.matching(kg.Alone).negation()}
	}
	return p, true
}

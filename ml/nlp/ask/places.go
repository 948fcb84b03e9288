package ask

import (
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// placesNamed lists what the gazetteer and the graph have of a name. A wider place after a comma
// picks among namesakes, as in a filter, and leaves no doubt that a place is meant.
func (s *scanner) placesNamed(phrase string) meanings {
	if name, after, isQualified := strings.Cut(phrase, " , "); isQualified {
		wider := namesOf(s.placesNamed(after).all())
		return meanings{sure: slices.DeleteFunc(s.placesNamed(name).all(), func(n term) bool { return !sharesAny(n.within, wider) })}
	}
	var m meanings
	for _, place := range s.question.Gazetteer.PlacesNamed(phrase) {
		m.add(s.inGraph(place), place.IsVague(phrase))
	}
	m.addUnlisted(s.find(kg.KindRegion, phrase))
	// Names are compared without their signs, but Napa/Sonoma is not the heading Napa-Sonoma.
	if i := strings.IndexAny(phrase, "/("); i >= 0 && !every(m.all(), func(n term) bool { return strings.Contains(n.name, phrase[i:i+1]) }) {
		return meanings{}
	}
	return m
}

// inGraph is a place as the graph has it, or else as the graph would.
func (s *scanner) inGraph(place *gazetteer.Place) term {
	name := term{name: place.Name, level: place.Level(), inGazetteer: true, place: place}
	for wider := place.Parent; wider != nil; wider = wider.Parent {
		name.within = append(name.within, wider.Name)
	}
	found := s.find(kg.KindRegion, place.Name)
	isIt := func(n term) bool {
		return n.inGazetteer && n.name == name.name && n.level == name.level && (place.Parent == nil || slices.Contains(n.within, place.Country().Name))
	}
	if i := slices.IndexFunc(found, isIt); i >= 0 {
		found[i].place = place
		return found[i]
	}
	return name
}

func (s *scanner) placePiece(places []term) piece {
	p := conditionPiece(countries(namesOf(places)...))
	p.place = slices.MaxFunc(places, func(a, b term) int { return a.wines - b.wines }).place
	if every(places, func(n term) bool { return n.level == kg.Country }) {
		return p
	}
	p.condition = named(facetPlace)
	for _, place := range places {
		p.condition = p.condition.withName(s.filterName(place, places))
		p.within = append(p.within, place.within...)
	}
	return p
}

// filterName names a place so that a filter finds no namesake but those that were meant.
func (s *scanner) filterName(place term, meant []term) string {
	name := place.name
	for _, wider := range slices.Backward(place.within) {
		if every(s.find(kg.KindRegion, name), func(n term) bool { return slices.ContainsFunc(meant, n.is) }) {
			break
		}
		name = place.name + ", " + wider
	}
	return name
}

// worldParts are made of the areas of the UN's M49 standard, and of single countries.
var worldParts = map[string]string{
	"europe": "150 CY", "european": "150 CY", "old world": "150 145", "new world": "019 009 ZA",
	"north america": "003", "north american": "003", "south america": "005", "south american": "005",
	"latin america": "419", "latin american": "419", "africa": "002", "african": "002",
}

// countriesIn lists those of a part of the world that have wines, or all of them if none has.
func (s *scanner) countriesIn(part string) (all []term) {
	for area := range strings.FieldsSeq(worldParts[part]) {
		for _, place := range s.question.Gazetteer.Places {
			if place.Parent != nil {
				continue
			}
			code, _, _ := strings.Cut(place.Code, "-")
			if country, err := language.ParseRegion(code); err == nil && language.MustParseRegion(area).Contains(country) {
				all = append(all, s.inGraph(place))
			}
		}
	}
	if wineCount(all) == 0 {
		return all
	}
	return slices.DeleteFunc(all, func(n term) bool { return n.wines == 0 })
}

func sharesAny(names, others []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(others, name) })
}

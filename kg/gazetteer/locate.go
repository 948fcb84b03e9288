package gazetteer

import (
	"regexp"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Location is where a source's path of places leads.
type Location struct {
	// Place is the narrowest that the gazetteer has, or nil if it has none.
	Place *Place
	// Below are the places after that one which it lacks, widest first.
	Below []kg.Place
	// Groupings are the headings that the source put Place under, and the gazetteer does not. One
	// that it lacks altogether gets a Place of its own, whose Parent is set.
	Groupings []*Place
}

// IsEmpty reports whether nothing is known.
func (l Location) IsEmpty() bool { return l.Place == nil && len(l.Below) == 0 }

// Path lists the places from the widest down.
func (l Location) Path() (path []kg.Place) {
	if l.Place != nil {
		for _, place := range l.Place.Path() {
			path = append(path, kg.Place{Name: place.Name, Level: place.Level()})
		}
	}
	return append(path, l.Below...)
}

// IsNarrowedBy reports whether a place says more than the location, and nothing against it.
func (l Location) IsNarrowedBy(place *Place) bool {
	if l.Place == nil || len(l.Below) > 0 {
		return l.IsEmpty()
	}
	return place != l.Place && place.IsIn(l.Place)
}

// Merged is the narrower of two locations of one wine, or else the first.
func (l Location) Merged(other Location) Location {
	switch {
	case l.IsEmpty():
		return other
	case other.Place == nil:
	case other.Place == l.Place && len(other.Below) > len(l.Below), other.Place != l.Place && l.IsNarrowedBy(other.Place):
		l.Place, l.Below = other.Place, other.Below
	}
	if other.Place == l.Place {
		l.Groupings = slices.Concat(l.Groupings, other.Groupings)
	}
	return l
}

// Locate reads a path, widest first. Namesakes are told apart by the other places on it.
func (g *Gazetteer) Locate(path []kg.Place) Location {
	candidates := g.candidatesFor(path)
	var location Location
	at, most := -1, 0
	for i := range candidates {
		place, support := bestOf(candidates[i], path[i].Name, candidates)
		if place != nil && (support > most || support == most && !location.Place.IsIn(place)) {
			location.Place, at, most = place, i, support
		}
	}
	var wider *Place
	for i, step := range path {
		container := slices.IndexFunc(candidates[i], func(p *Place) bool { return at >= 0 && location.Place.IsIn(p) })
		switch {
		case container >= 0:
			wider = candidates[i][container]
		case i > at && (at < 0 || len(candidates[i]) != 1):
			location.Below = append(location.Below, step)
		case len(candidates[i]) == 1 && candidates[i][0].IsGrouping && !candidates[i][0].IsIn(location.Place):
			location.Groupings = append(location.Groupings, candidates[i][0])
		case len(candidates[i]) == 0 && wider != nil && wider != location.Place:
			location.Groupings = append(location.Groupings, &Place{Names: Names{Name: step.Name}, Parent: wider})
		}
	}
	return location
}

// Has reports whether the place is one of the gazetteer's own.
func (g *Gazetteer) Has(place *Place) bool { return slices.Contains(g.PlacesNamed(place.Name), place) }

// candidatesFor lists what each step may be, within the country and the state that the path names.
func (g *Gazetteer) candidatesFor(path []kg.Place) [][]*Place {
	candidates := make([][]*Place, len(path))
	var bound *Place
	for i, step := range path {
		all := g.placesLike(step.Name)
		if step.Level == kg.Country && len(all) == 0 {
			return candidates
		}
		if country := g.CountryNamed(step.Name); country != nil && bound == nil && (step.Level == kg.Country || step.Level == "") {
			all = []*Place{country}
		}
		for _, place := range all {
			if bound == nil || place.IsIn(bound) || bound.IsIn(place) {
				candidates[i] = append(candidates[i], place)
			}
		}
		if len(candidates[i]) == 1 && candidates[i][0].Code != "" && (bound == nil || candidates[i][0].IsIn(bound)) {
			bound = candidates[i][0]
		}
	}
	return candidates
}

// classification is what a source may add to a place's name, in the form of a Key.
var classification = regexp.MustCompile(`^(aoc|aop|igp|igt|docg?|do|appellation) | ` +
	`(aoc|aop|ac|igp|igt|doc[ag]?|doq|dop|do|dac|ava|gi|wo|vqa|pdo|pgi|region|(1er|premier|grand) cru( .*)?|superiore|riserva)$`)

func (g *Gazetteer) placesLike(name string) []*Place {
	key := Key(name)
	for g.placesByKey[key] == nil && classification.MatchString(key) {
		key = classification.ReplaceAllString(key, "")
	}
	return g.placesByKey[key]
}

// bestOf picks the namesake that lies within the most steps of the path, and counts them. On a tie
// it is the one whose own name this is, or none.
func bestOf(namesakes []*Place, name string, steps [][]*Place) (best *Place, most int) {
	isTied, bestScore := false, 0
	for _, place := range namesakes {
		support := 0
		for _, step := range steps {
			if slices.ContainsFunc(step, place.IsIn) {
				support++
			}
		}
		score := 2 * support
		if len(namesakes) > 1 && Key(place.Name) == Key(name) && !slices.Contains(place.Vague, place.Name) {
			score++
		}
		if score > bestScore {
			best, most, bestScore, isTied = place, support, score, false
		} else if score == bestScore {
			isTied = true
		}
	}
	if isTied {
		return nil, 0
	}
	return best, most
}

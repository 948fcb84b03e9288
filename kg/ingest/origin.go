package ingest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

// cleanOrigin makes a path of at most one country, then at most one province, then areas. It drops
// placeholders and repeats, gives known places their usual names, and supplies their country and province.
func cleanOrigin(origin []kg.Place) ([]kg.Place, error) {
	steps, err := namedSteps(origin)
	if err != nil {
		return nil, err
	}
	var known []*gazetteer.Place
	country := statedAt(kg.Country, steps)
	if place := gazetteer.BuiltIn().Locate(steps).Place; place != nil {
		// Sources put states such as California in the country's column.
		known, country = place.Path(), place.Country().Name
		for i := range steps {
			steps[i].Name = usualName(steps[i].Name, place)
		}
	}
	steps = slices.DeleteFunc(steps, func(s kg.Place) bool { return s.Name == country || s.Level == kg.Country && isCountry(s.Name) })

	var path []kg.Place
	add := func(name string, level kg.Level) {
		isRepeat := slices.ContainsFunc(path, func(p kg.Place) bool { return gazetteer.Key(p.Name) == gazetteer.Key(name) })
		if name != "" && !isRepeat {
			path = append(path, kg.Place{Name: name, Level: level})
		}
	}
	add(country, kg.Country)
	add(provinceAmong(steps, country, known), kg.Province)
	for _, area := range steps {
		add(area.Name, kg.Area)
	}
	if len(path) > MaxPlaces {
		return nil, tooMany("origin", MaxPlaces)
	}
	return path, nil
}

// namedSteps drops placeholders, and spells out the codes of countries and states.
func namedSteps(origin []kg.Place) (steps []kg.Place, err error) {
	if len(origin) > 4*MaxPlaces {
		return nil, tooMany("origin", MaxPlaces)
	}
	g := gazetteer.BuiltIn()
	// If the source has a province, even a placeholder, no other place is taken for one.
	hasProvince := slices.ContainsFunc(origin, func(place kg.Place) bool { return place.Level == kg.Province })
	for _, place := range origin {
		if place.Level == "" && hasProvince {
			place.Level = kg.Area
		}
		if err := cleanText("origin", &place.Name, kg.MaxNameBytes); err != nil {
			return nil, err
		}
		if !slices.Contains([]kg.Level{"", kg.Country, kg.Province, kg.Area}, place.Level) {
			return nil, kg.InvalidField("origin", "%.40q is not a level of region", place.Level)
		}
		place.Name = placeName(place.Name)
		if place.Level == kg.Country && len(place.Name) <= len("ITA") && g.CountryCoded(place.Name) != nil {
			place.Name = g.CountryCoded(place.Name).Name
		}
		if hasWord(place.Name) {
			steps = append(steps, place)
		}
	}
	for i, step := range steps {
		if i == 0 && step.Level == kg.Country || len(step.Name) > len("NSW") {
			continue
		}
		if place := g.Locate(steps).Place; place != nil && g.StateCoded(place.Country(), step.Name) != nil {
			steps[i].Name = g.StateCoded(place.Country(), step.Name).Name
		}
	}
	return steps, nil
}

func isCountry(name string) bool { return gazetteer.BuiltIn().CountryNamed(name) != nil }

// usualName is the gazetteer's name for a step of the path that leads to a place.
func usualName(name string, narrowest *gazetteer.Place) string {
	namesakes := gazetteer.BuiltIn().PlacesNamed(name)
	if i := slices.IndexFunc(namesakes, narrowest.IsIn); i >= 0 {
		return namesakes[i].Name
	}
	if len(namesakes) == 1 && namesakes[0].Country() == narrowest.Country() {
		return namesakes[0].Name
	}
	return name
}

func statedAt(level kg.Level, steps []kg.Place) string {
	if i := slices.IndexFunc(steps, func(s kg.Place) bool { return s.Level == level }); i >= 0 {
		return steps[i].Name
	}
	return ""
}

func provinceAmong(steps []kg.Place, country string, known []*gazetteer.Place) string {
	switch stated := statedAt(kg.Province, steps); {
	case stated != "" || len(steps) == 0:
		return stated
	case len(known) > 1:
		return known[1].Name
	case steps[0].Level == "" && country != "US":
		// Every state is known by name.
		return steps[0].Name
	}
	return ""
}

// qualifier is the "(WA)" of "Columbia Valley (WA)", which the path says already.
var qualifier = regexp.MustCompile(` \(([^()]+)\)$`)

// placeName reads "California Other" and "Other California" as California, and "Other" as nothing.
func placeName(name string) string {
	name = strings.ReplaceAll(name, ";", ",")
	for before := ""; name != before; {
		before = name
		name = strings.TrimPrefix(strings.TrimSuffix(name, " Other"), "Other ")
		if !strings.HasSuffix(name, ")") {
			continue
		}
		if parts := qualifier.FindStringSubmatch(name); parts != nil {
			if isCountry(parts[1]) || len(parts[1]) == 2 {
				name = strings.TrimSuffix(name, parts[0])
			}
		}
	}
	if strings.EqualFold(name, "other") || cell.IsUnknown(name) {
		return ""
	}
	return name
}

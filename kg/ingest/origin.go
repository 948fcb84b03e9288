package ingest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/names"
)

// step is a place with what is known of it.
type step struct {
	names.Location
	// given is the level that the source stated, or empty.
	given kg.Level
}

// cleanOrigin makes a path of at most one country, then at most one province, then areas. It drops
// placeholders and repeats, and supplies the country and province of a well-known place.
func cleanOrigin(origin []kg.Place) ([]kg.Place, error) {
	if len(origin) > 4*MaxPlaces {
		return nil, tooMany("origin", MaxPlaces)
	}
	steps := make([]step, 0, 8)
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
		name := placeName(place.Name)
		if place.Level == kg.Country && len(name) <= 3 {
			if country, coded := names.CountryOfCode(name); coded {
				name = country
			}
		}
		if location := names.Locate(name); location.Key != "" {
			steps = append(steps, step{location, place.Level})
		}
	}

	var path []kg.Place
	var keys []string
	add := func(place names.Location, level kg.Level) {
		if place.Key != "" && !slices.Contains(keys, place.Key) {
			path, keys = append(path, kg.Place{Name: place.Name, Level: level}), append(keys, place.Key)
		}
	}
	country := countryAmong(steps)
	add(country, kg.Country)
	for i := range steps {
		if state, coded := names.StateOfCode(country.Name, steps[i].Name); coded {
			steps[i].Location = names.Locate(state)
		}
	}
	steps = slices.DeleteFunc(steps, func(s step) bool { return s.Key == country.Key })
	add(provinceAmong(steps, country.Name), kg.Province)
	for _, area := range steps {
		add(area.Location, kg.Area)
	}
	if len(path) > MaxPlaces {
		return nil, tooMany("origin", MaxPlaces)
	}
	return path, nil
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
			if _, country := names.Country(parts[1]); country || len(parts[1]) == 2 {
				name = strings.TrimSuffix(name, parts[0])
			}
		}
	}
	if strings.EqualFold(name, "other") || cell.IsUnknown(name) {
		return ""
	}
	return name
}

func countryAmong(steps []step) names.Location {
	for _, s := range steps {
		// Sources put states such as California in the country's column.
		if s.given == kg.Country && (s.Level == "" || s.Level == kg.Country) {
			return s.Location
		}
	}
	for _, s := range steps {
		// Georgia given as a province or an area is not the country.
		if s.Country != "" && (s.Name != "Georgia" || s.given == "") {
			return names.Locate(s.Country)
		}
	}
	return names.Location{}
}

func provinceAmong(steps []step, country string) names.Location {
	if i := slices.IndexFunc(steps, func(s step) bool { return s.given == kg.Province }); i >= 0 {
		return steps[i].Location
	}
	switch {
	case len(steps) == 0:
	case steps[0].Province != "" && steps[0].Country == country:
		return names.Locate(steps[0].Province)
	case steps[0].given == "" && (country != "US" || steps[0].Name == "Georgia"):
		// Every other state is known by name.
		return steps[0].Location
	}
	return names.Location{}
}

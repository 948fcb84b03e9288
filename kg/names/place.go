package names

import (
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Region is the canonical spelling of any place, or name itself if it is not known.
func Region(name string) string { return canonical(kg.KindRegion, name) }

// Country is the canonical name of a country, if name is one.
func Country(name string) (string, bool) {
	if known := lookUp(kg.KindRegion, name); known != nil && known.level == kg.Country {
		return known.name(), true
	}
	return "", false
}

// CountryOfDemonym is the country that an adjective such as "Italian" refers to.
func CountryOfDemonym(adjective string) (string, bool) {
	return nameOf(places().byDemonym[kg.Fold(adjective)])
}

// CountryOfCode is the country with an ISO 3166 code such as "IT".
func CountryOfCode(code string) (string, bool) {
	return nameOf(places().byCode[strings.ToUpper(code)])
}

// CountryOf is the country that a well-known state, province or area lies in.
func CountryOf(place string) (string, bool) {
	location := Locate(place)
	return location.Country, location.Country != "" && location.Level != kg.Country
}

func nameOf(known *entry) (string, bool) {
	if known == nil {
		return "", false
	}
	return known.name(), true
}

// Location is what is known of a place from its name alone.
type Location struct {
	// Name is the canonical spelling, and Key its identity.
	Name, Key string
	// Level, Country and Province are empty if the place is not well known.
	Level             kg.Level
	Country, Province string
}

// Locate looks a place up.
func Locate(name string) Location {
	known, key := find(kg.KindRegion, name)
	if known == nil {
		return Location{Name: name, Key: key}
	}
	location := Location{Name: known.name(), Key: known.key, Level: known.level}
	for place := known; place != nil; place = place.parent {
		switch place.level {
		case kg.Country:
			location.Country = place.name()
		case kg.Province:
			location.Province = place.name()
		}
	}
	return location
}

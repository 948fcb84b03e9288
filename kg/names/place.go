package names

import (
	"golang.org/x/text/language"

	"github.com/winegraph/winegraph/kg"
)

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

// CountryOfCode is the country with an ISO 3166 code such as "IT" or "ITA".
func CountryOfCode(code string) (string, bool) {
	region, _ := language.ParseRegion(code) // Anything else is ZZ, which no country has.
	return nameOf(places().byCode[region.String()])
}

// StateOfCode is the state of a country that has a postal code such as "CA" or "NSW".
func StateOfCode(country, code string) (string, bool) {
	if len(code) > len("NSW") {
		return "", false
	}
	return nameOf(places().byCode[country+" "+code])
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

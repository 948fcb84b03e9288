package curation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest"
)

// WineEdit changes what is curated of a wine. Set and Unset name its facts as GraphQL's WineInput and TasteInput do.
type WineEdit struct {
	// Statement has the values of those that are set.
	kg.Statement
	Set, Unset []string
}

// fact is one that can be curated.
type fact struct {
	// inputs name it, or its parts.
	inputs []string
	copy   func(to, from *kg.Statement)
	// spell is empty if the statement lacks it.
	spell func(*kg.Statement) string
}

var curatedFacts = append([]fact{
	{[]string{"title"}, func(to, from *kg.Statement) { to.Title = from.Title }, func(s *kg.Statement) string { return s.Title }},
	{[]string{"winery"}, func(to, from *kg.Statement) { to.Winery = from.Winery }, func(s *kg.Statement) string { return s.Winery }},
	{[]string{"designation"}, func(to, from *kg.Statement) { to.Designation = from.Designation }, func(s *kg.Statement) string { return s.Designation }},
	{[]string{"vintage", "nonVintage"}, func(to, from *kg.Statement) { to.Vintage, to.NonVintage = from.Vintage, from.NonVintage }, spellVintage},
	{[]string{"varieties"}, func(to, from *kg.Statement) { to.Varieties = from.Varieties }, func(s *kg.Statement) string { return strings.Join(s.Varieties, ", ") }},
	{[]string{"country", "regions"}, func(to, from *kg.Statement) { to.Origin = from.Origin }, spellOrigin},
	{[]string{"style"}, func(to, from *kg.Statement) { to.Style = from.Style }, func(s *kg.Statement) string { return string(s.Style) }},
	{[]string{"alcohol"}, func(to, from *kg.Statement) { to.Alcohol = from.Alcohol }, func(s *kg.Statement) string { return spellNumber(s.Alcohol) }},
	{[]string{"sku"}, func(to, from *kg.Statement) { to.SKUs = from.SKUs }, func(s *kg.Statement) string { return strings.Join(s.SKUs, ", ") }},
}, scaleFacts()...)

func scaleFacts() (all []fact) {
	for i, scale := range kg.Scales {
		all = append(all, fact{
			[]string{scale.Name()},
			func(to, from *kg.Statement) { *to.Taste.Values()[i] = *from.Taste.Values()[i] },
			func(s *kg.Statement) string { return spellNumber(*s.Taste.Values()[i]) },
		})
	}
	return all
}

// WineInputs lists the names that a WineEdit takes.
func WineInputs() (names []string) {
	for _, f := range curatedFacts {
		names = append(names, f.inputs...)
	}
	return names
}

func spellNumber[N int | float64](number *N) string {
	if number == nil {
		return ""
	}
	return fmt.Sprint(*number)
}

func spellVintage(s *kg.Statement) string {
	if s.NonVintage {
		return "NV"
	}
	return spellNumber(s.Vintage)
}

func spellOrigin(s *kg.Statement) string {
	names := make([]string, len(s.Origin))
	for i, place := range s.Origin {
		names[i] = place.Name
	}
	return strings.Join(names, ", ")
}

// among is the last of a fact's inputs that is among some names, or empty.
func (f fact) among(names []string) (input string) {
	for _, own := range f.inputs {
		if slices.Contains(names, own) {
			input = own
		}
	}
	return input
}

// encode is a statement as Wine.Curated holds it.
func encode(s kg.Statement) string {
	if encoded := s.Encode(); encoded != new(kg.Statement).Encode() {
		return encoded
	}
	return ""
}

// UpdateWine sets facts of a wine, whatever its rows say, or takes such facts back.
func (s *Service) UpdateWine(ctx context.Context, r Request, id kg.ID, edit WineEdit) (Done, error) {
	switch unknown := kg.Without(slices.Concat(edit.Set, edit.Unset), WineInputs()...); {
	case len(unknown) > 0:
		return Done{}, invalid(unknown[0], "%.40q cannot be curated; %s can", unknown[0], listed(WineInputs(), "and"))
	case len(edit.Set)+len(edit.Unset) == 0:
		return Done{}, kg.InvalidField("wine", "give a fact to set or to take back")
	case edit.Vintage != nil && edit.NonVintage:
		return Done{}, invalid("vintage", "a non-vintage wine has no vintage")
	}
	for _, scale := range kg.Scales {
		if err := kg.WineSchema.Field(scale.Name()).Check(&kg.Wine{Taste: edit.Taste}); err != nil {
			return Done{}, invalid(scale.Name(), "%v", err)
		}
	}
	return s.log(ctx, r, func(e editor) (*kg.Curation, error) {
		wine, err := e.state(ctx, id, kg.KindWine)
		if err != nil {
			return nil, err
		}
		if _, err := e.evidence(ctx, wine); err != nil {
			return nil, err
		}
		curated, _ := kg.DecodeStatement(wine.Curated)
		given, err := e.cleaned(ctx, wine.ID, edit.Statement, curated)
		if err != nil {
			return nil, err
		}
		given.Taste = edit.Taste
		changes, err := edit.apply(&curated, &given)
		if err != nil {
			return nil, err
		}
		wine.ReviewIDs = nil
		edited := wine
		edited.Curated = encode(curated)
		return before{Node: wine}.curation(kg.ActionUpdateWine, fmt.Sprintf("Corrected %s: %s", named(wine), strings.Join(changes, "; "))),
			e.restore(ctx, edited)
	})
}

func invalid(input, format string, args ...any) error {
	if slices.Contains(kg.Scales[:], kg.Scale(strings.ToUpper(input))) {
		return kg.InvalidField("taste."+input, format, args...)
	}
	return kg.InvalidField("wine."+input, format, args...)
}

// apply says in words what it changed.
func (edit WineEdit) apply(curated, given *kg.Statement) (changes []string, _ error) {
	for _, f := range curatedFacts {
		switch set, unset := f.among(edit.Set), f.among(edit.Unset); {
		case set != "" && set == unset:
			return nil, invalid(set, "%s is both set and taken back", set)
		case set != "" && f.spell(given) == "":
			return nil, invalid(set, "give %s a value", set)
		case set != "":
			f.copy(curated, given)
			changes = append(changes, fmt.Sprintf("set %s to %q", set, f.spell(given)))
		case unset != "" && f.spell(curated) == "":
			return nil, invalid(unset, "no curator has set this wine's %s, so there is nothing to take back; what its rows say can only be overruled", unset)
		case unset != "":
			f.copy(curated, &kg.Statement{})
			changes = append(changes, "took back "+unset)
		}
	}
	return changes, nil
}

// cleaned is a curator's statement as an import would store it. Its SKUs add to those that are curated, and a
// country leaves the curated regions within it.
func (e editor) cleaned(ctx context.Context, wine kg.ID, given, curated kg.Statement) (kg.Statement, error) {
	deriver, err := e.deriver(ctx)
	if err != nil {
		return given, err
	}
	record, err := e.tx.WineRecord(ctx, wine)
	if err != nil {
		return given, err
	}
	if given.Origin, err = withCountry(deriver.Gazetteer, given.Origin, record.PlaceAt(kg.Country)); err != nil {
		return given, err
	}
	given, err = ingest.CleanStatement(given)
	if refusal, ok := errors.AsType[*kg.Error](err); ok {
		return given, invalid(refusal.Field, "%v", refusal)
	}
	if len(given.Origin) == 1 && countryOf(given.Origin) == countryOf(curated.Origin) {
		given.Origin = curated.Origin
	}
	if len(given.SKUs) > 0 {
		given.SKUs = kg.Distinct(slices.Concat(given.SKUs, curated.SKUs))
	}
	return given, err
}

func countryOf(path []kg.Place) string {
	return new(kg.Record{Origin: path}).PlaceAt(kg.Country)
}

// withCountry puts regions that are given without a country in the wine's own, unless the gazetteer knows
// them only in another. It refuses a country that is given with such regions.
func withCountry(g *gazetteer.Gazetteer, path []kg.Place, own string) ([]kg.Place, error) {
	given, regions := countryOf(path), path
	if given != "" {
		regions = path[1:]
	}
	if len(regions) == 0 {
		return path, nil
	}
	within := append(kg.PathOf(cmp.Or(given, own), nil), regions...)
	there, anywhere := g.Locate(within).Place, g.Locate(regions).Place
	switch isElsewhere := there != nil && anywhere != nil && there.Parent == nil && anywhere.Country() != there; {
	case isElsewhere && given != "":
		return nil, invalid("regions", "%s is in %s, not in %s; `winegraph gazetteer` adds a namesake", anywhere.Name, anywhere.Country().Name, there.Name)
	case isElsewhere:
		return regions, nil
	}
	return within, nil
}

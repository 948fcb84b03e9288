package title_test

import (
	"crypto/sha256"
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/title"
)

var tuning = flag.Bool("tuning", false, "measure the half of the titles that is for tuning, and list its errors")

// wines reads a source's distinct titles. Those whose hash is even are for tuning, and the others for reporting.
func wines(t *testing.T, source string) (half []kg.Record, wineries []string) {
	files, err := ingest.Files([]string{shared.Path(t, "data/"+source)})
	require.NoError(t, err)
	seen, options := map[string]bool{}, ingest.Options{DateOrder: "mdy"}
	if source == "catalogues/shopify.csv" {
		options.Seller = "Shop"
	}
	for _, file := range files {
		_, err := ingest.Read(t.Context(), file, options, func(row ingest.Row) error {
			if wine := row.Record; !seen[wine.Title] {
				seen[wine.Title], wineries = true, append(wineries, wine.Winery)
				if isEven := sha256.Sum256([]byte(wine.Title))[sha256.Size-1]%2 == 0; isEven == *tuning {
					half = append(half, wine)
				}
			}
			return nil
		})
		require.NoError(t, err)
	}
	return half, wineries
}

// share counts how often something holds.
type share struct {
	name     string
	yes, all int
}

func (s *share) count(t *testing.T, holds bool, wine kg.Record, parts title.Parts) {
	s.all++
	if holds {
		s.yes++
	} else if *tuning {
		t.Logf("not %s: %s => %s <= %s %v %v", s.name, wine.Title, summary(parts), wine.Winery, wine.Varieties, wine.Origin)
	}
}

func (s *share) atLeast(t *testing.T, least float64) {
	t.Logf("%s: %.2f%% of %d", s.name, 100*float64(s.yes)/float64(s.all), s.all)
	assert.GreaterOrEqual(t, float64(s.yes)/float64(s.all), least, s.name)
}

// spells reports, with no help from the parser, whether a title has one of some spellings.
func spells(text string, spellings ...string) bool {
	text = " " + plain(text) + " "
	return slices.ContainsFunc(spellings, func(spelling string) bool { return strings.Contains(text, " "+plain(spelling)+" ") })
}

func plain(text string) string { return strings.ReplaceAll(" "+kg.Fold(text), " st ", " saint ")[1:] }

// namedPlace is the narrowest place on a row's withheld path that its title spells, or nil.
func namedPlace(wine kg.Record) *gazetteer.Place {
	place := gazetteer.BuiltIn().Locate(wine.Origin).Place
	for place != nil && !spells(strings.TrimPrefix(wine.Title, wine.Winery), place.Spellings()...) {
		place = place.Parent
	}
	return place
}

// onlyGrape is the grape that a title names, or else that of its appellation, if there is just one.
func onlyGrape(parts title.Parts) *gazetteer.Grape {
	grapes := parts.Grapes
	if len(grapes) == 0 && parts.Place != nil {
		style := parts.Place.Mostly
		for _, said := range []kg.Style{parts.Colour, parts.Method} {
			if parts.Place.GrapesOf(said) != nil || said != "" && said == parts.Colour && style != kg.Sparkling {
				style = said
			}
		}
		grapes = parts.Place.GrapesOf(style)
	}
	if len(grapes) != 1 || grapes[0].IsBlend {
		return nil
	}
	return grapes[0]
}

func TestGrapesAndCountriesFromTitlesAlone(t *testing.T) {
	g := gazetteer.BuiltIn()
	for _, source := range []string{"wine-enthusiast.csv.gz", "wine-enthusiast-2019", "wine-com-critics.csv"} {
		t.Run(source, func(t *testing.T) {
			grape, strict := share{name: "the right grape"}, share{name: "the right grape, where a source's blend counts against it"}
			country, harmless := share{name: "the right country"}, share{name: "free of a wrong country"}
			half, _ := wines(t, source)
			for _, wine := range half {
				parts, named := parser().Parse(wine.Title, title.Hints{}), namedPlace(wine)
				if stated := g.Varieties(wine.Varieties...); len(stated) > 0 {
					got, want := onlyGrape(parts), stated[0]
					isSingle := len(stated) == 1 && !want.IsBlend && g.GrapeNamed(want.Name) != nil
					if got != nil || isSingle && (spells(wine.Title, want.Spellings()...) || onlyGrape(title.Parts{Place: named}) != nil) {
						isRight := got != nil && (got.Is(want) || want.Is(got))
						strict.count(t, isRight, wine, parts)
						if !want.IsBlend {
							grape.count(t, isRight, wine, parts)
						}
					}
				}
				if stated := g.Locate(wine.Origin).Place; stated != nil {
					isRight := parts.Place != nil && parts.Place.Country() == stated.Country()
					harmless.count(t, isRight || parts.Place == nil, wine, parts)
					if named != nil || parts.Place != nil || spells(wine.Title, wine.Origin[len(wine.Origin)-1].Name) {
						country.count(t, isRight, wine, parts)
					}
				}
			}
			grape.atLeast(t, 0.97)
			strict.atLeast(t, 0.90)
			country.atLeast(t, 0.95)
			harmless.atLeast(t, 0.99)
		})
	}
}

func TestBordeauxAndTop100GetAProducerAndAPlace(t *testing.T) {
	for source, least := range map[string]float64{"BordeauxWines.zip": 0.95, "wine-spectator-top100": 0.90} {
		t.Run(source, func(t *testing.T) {
			found := share{name: "with a producer and a place below the country"}
			half, _ := wines(t, source)
			for _, wine := range half {
				var hints title.Hints
				if source != "BordeauxWines.zip" {
					hints = title.Hints{Winery: wine.Winery, Within: gazetteer.BuiltIn().Locate(wine.Origin).Place}
				}
				parts := parser().Parse(wine.Title, hints)
				found.count(t, parts.Producer != "" && parts.Place != nil && parts.Place.Parent != nil, wine, parts)
			}
			found.atLeast(t, least)
		})
	}
}

func TestProducerIsTheWithheldWinery(t *testing.T) {
	for source, least := range map[string]struct{ alone, withKnown float64 }{
		"wine-enthusiast.csv.gz":    {0.99, 0.99},
		"wine-spectator-top100":     {0.98, 0.99},
		"catalogues/total-wine.csv": {0.5, 0.7},
		"catalogues/shopify.csv":    {0.5, 0.7},
	} {
		t.Run(source, func(t *testing.T) {
			alone, withKnown := share{name: "the winery"}, share{name: "the winery, if it is known"}
			half, wineries := wines(t, source)
			known := knownWineries(wineries...)
			for _, wine := range half {
				if wine.Winery != "" {
					parts := parser().Parse(wine.Title, title.Hints{})
					alone.count(t, kg.Fold(parts.Producer) == kg.Fold(wine.Winery), wine, parts)
					parts = parser().Parse(wine.Title, title.Hints{KnownWinery: known})
					withKnown.count(t, kg.Fold(parts.Producer) == kg.Fold(wine.Winery), wine, parts)
				}
			}
			alone.atLeast(t, least.alone)
			withKnown.atLeast(t, least.withKnown)
		})
	}
}

// A shop's title has no brackets or vintage to set names apart from places, and often no place at all.
func TestNamesInAShopsOrderAreNotTakenForPlaces(t *testing.T) {
	harmless := share{name: "free of a wrong country"}
	half, _ := wines(t, "wine-enthusiast.csv.gz")
	for _, wine := range half {
		if stated := gazetteer.BuiltIn().Locate(wine.Origin).Place; stated != nil && len(wine.Varieties) == 1 {
			wine.Title = strings.Join([]string{wine.Winery, wine.Designation, wine.Varieties[0], "2015"}, " ")
			parts := parser().Parse(wine.Title, title.Hints{})
			harmless.count(t, parts.Place == nil || parts.Place.Country() == stated.Country(), wine, parts)
		}
	}
	harmless.atLeast(t, 0.99)
}

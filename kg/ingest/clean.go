package ingest

import (
	"errors"
	"math"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/names"
)

// MaxPlaces bounds a record's origin. Its other limits are declared with its fields.
const MaxPlaces = 16

const (
	standardML = 750
	usd        = "USD"
)

// Clean is the one normalisation that every review goes through. It trims, makes names canonical,
// and derives the wine's facts and the price per 750 ml where they follow from the rest.
// Cleaning twice changes nothing. Its errors blame a field by its JSON name in kg.Record.
func Clean(r kg.Record) (kg.Record, error) {
	if err := CleanWine(&r); err != nil {
		return kg.Record{}, err
	}
	if !r.IsReview() {
		return kg.Record{}, kg.InvalidField("text", noReview)
	}
	return r, nil
}

const noReview = "the review has no text, score or descriptors"

// CleanWine is Clean for a record that need hold no review.
func CleanWine(r *kg.Record) error {
	return inTurn(r, cleanFields, cleanNames, cleanLists, completeWine, cleanScore, cleanPrice, cleanURL)
}

// CleanStatement cleans some facts of a wine as Clean does, and infers nothing. The title may be missing.
func CleanStatement(s kg.Statement) (kg.Statement, error) {
	var r kg.Record
	r.SetStatement(s)
	if err := cleanFields(&r); err != nil {
		return kg.Statement{}, err
	}
	forgetWordless(&r.Title, &r.Winery, &r.Designation)
	err := cleanLists(&r)
	return r.Statement(), err
}

func inTurn(r *kg.Record, steps ...func(*kg.Record) error) error {
	for _, step := range steps {
		if err := step(r); err != nil {
			return err
		}
	}
	return nil
}

func cleanText(name string, text *string, limit int) error {
	if *text == "" {
		return nil
	}
	if !utf8.ValidString(*text) {
		return kg.InvalidField(name, "%s is not valid UTF-8", name)
	}
	if name == "text" {
		*text = cell.PartItems(*text)
	}
	if *text = cell.Squeeze(*text); len(*text) > limit {
		return kg.InvalidField(name, "%s is longer than %d bytes", name, limit)
	}
	return nil
}

var recordFields = kg.RecordFields()

// cleanFields holds each field to what its declaration says.
func cleanFields(r *kg.Record) (err error) {
	for _, f := range recordFields {
		switch value := f.Pointer(r).(type) {
		case *string:
			if *value != "" && f.Choices != nil && !slices.Contains(f.Choices, *value) {
				return kg.InvalidField(f.Name, "%.40q is not a %s", *value, f.Name)
			}
			err = cleanText(f.Name, value, f.Limit)
		case *[]string:
			*value, err = cleanList(f.ImportName, *value, f.Limit)
		default:
			err = f.Check(r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func cleanNames(r *kg.Record) error {
	// What an export marks as inferred is inferred again.
	r.SetStatement(r.Statement())
	forgetWordless(&r.Title, &r.Winery, &r.Designation, &r.Taster, &r.TasterHandle, &r.Publication)
	if r.Title == "" {
		return kg.InvalidField("title", "the wine has no title")
	}
	if r.Publication != "" {
		r.Publication = names.Publication(r.Publication)
	}
	return nil
}

func forgetWordless(names ...*string) {
	for _, name := range names {
		if !hasWord(*name) {
			*name = ""
		}
	}
}

// hasWord tells a name from punctuation, which would fold to nothing.
func hasWord(name string) bool { return strings.ContainsFunc(name, kg.IsWordRune) }

// cleanList returns a list of its own, with no semicolon in an item, as the flat layout needs.
func cleanList(name string, list []string, limit int) ([]string, error) {
	var cleaned []string
	for _, items := range list {
		for item := range strings.SplitSeq(items, ";") {
			if err := cleanText(name, &item, kg.MaxNameBytes); err != nil {
				return nil, err
			}
			if hasWord(item) {
				cleaned = append(cleaned, item)
			}
			if len(cleaned) > limit {
				return nil, tooMany(name, limit)
			}
		}
	}
	return cleaned, nil
}

func tooMany(name string, limit int) error {
	return kg.InvalidField(name, "%s has more than %d entries", name, limit)
}

func cleanLists(r *kg.Record) (err error) {
	if r.Varieties = gazetteer.GrapeNames(gazetteer.BuiltIn().Varieties(r.Varieties...)); len(r.Varieties) > kg.MaxVarieties {
		return tooMany("varieties", kg.MaxVarieties)
	}
	if len(r.Descriptors) > 1 {
		seen := make(map[string]bool, len(r.Descriptors))
		r.Descriptors = slices.DeleteFunc(r.Descriptors, func(descriptor string) bool {
			repeat := seen[descriptor]
			seen[descriptor] = true
			return repeat
		})
	}
	r.Origin, err = cleanOrigin(r.Origin)
	return err
}

func completeWine(r *kg.Record) error {
	if r.Vintage != nil && r.NonVintage {
		return kg.InvalidField("vintage", "a non-vintage wine has no vintage")
	}
	facts.BuiltIn().Complete(r)
	return nil
}

func cleanScore(r *kg.Record) error {
	switch {
	case (r.PointsLow == nil) != (r.PointsHigh == nil), r.PointsLow != nil && *r.PointsLow > *r.PointsHigh:
		return kg.InvalidField("pointsLow", "a range of points needs both ends, in order")
	case r.SourceDrinkFrom != nil && r.SourceDrinkUntil != nil && *r.SourceDrinkFrom > *r.SourceDrinkUntil:
		return kg.InvalidField("sourceDrinkFrom", "the drinking window ends before it starts")
	case r.Scale != nil && *r.Scale == 0:
		return kg.InvalidField("scale", "the scale must be above 0")
	case r.Score != nil && r.Scale != nil && *r.Score > *r.Scale:
		return kg.InvalidField("score", "the score must be from 0 to its scale")
	}
	if r.Points == nil && r.PointsLow != nil {
		r.Points = new((*r.PointsLow + *r.PointsHigh) / 2)
	}
	return nil
}

func cleanPrice(r *kg.Record) error {
	if r.Currency != "" && r.Currency != usd {
		code, known := cell.Currency(r.Currency)
		if !known {
			return kg.InvalidField("currency", "%.20q is not a currency code such as EUR", r.Currency)
		}
		r.Currency = settleCurrency(code)
	}
	if r.ListPrice == nil && r.Currency != "" && r.Currency != usd {
		// A price given with another currency is in that currency.
		r.Price, r.ListPrice = nil, r.Price
	}
	if r.ListPrice == nil {
		r.Currency = ""
		return nil
	}
	if r.Currency = settleCurrency(r.Currency); r.Currency != usd || r.Price != nil {
		return nil
	}
	if r.BottleML == nil || *r.BottleML == standardML {
		r.Price, r.ListPrice, r.Currency = r.ListPrice, nil, ""
	} else {
		r.Price = new(min(math.Round(*r.ListPrice*standardML/float64(*r.BottleML)*100)/100, kg.MaxPrice))
	}
	return nil
}

func cleanURL(r *kg.Record) error {
	if r.URL != "" {
		if err := checkURL(r.URL); err != nil {
			return kg.InvalidField("url", "url %v", err)
		}
	}
	return nil
}

// checkURL keeps out javascript: and the like, since clients will link to the address.
func checkURL(address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" ||
		len(address) > kg.MaxURLBytes || !utf8.ValidString(address) {
		return errors.New("is not an http or https address")
	}
	return nil
}

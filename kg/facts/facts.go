// Package facts works out what a wine is from what is said of it. Each fact comes from the first
// of these that tells it: a curator, its rows, its title, its appellation, a model that is sure.
package facts

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/taste"
	"github.com/winegraph/winegraph/kg/title"
)

// Deriver is safe for concurrent use.
type Deriver struct {
	Gazetteer *gazetteer.Gazetteer
	Titles    *title.Parser
	habits    taste.Habits
}

// New makes a Deriver that goes by a gazetteer.
func New(g *gazetteer.Gazetteer) *Deriver { return &Deriver{Gazetteer: g, Titles: title.NewParser(g)} }

// BuiltIn goes by the built-in gazetteer.
var BuiltIn = sync.OnceValue(func() *Deriver { return New(gazetteer.BuiltIn()) })

// rulesVersion is raised with any change that makes Derive answer otherwise.
const rulesVersion = "3"

// Version changes whenever wines may need to be derived again.
func (d *Deriver) Version() string {
	return rulesVersion + "/" + d.Gazetteer.Version + "/" + kg.Digest(taste.Version(), fmt.Sprint(d.habits))
}

// Evidence is all that is known of one wine.
type Evidence struct {
	// Statements has at least one. Their order does not matter.
	Statements []kg.Statement
	// Curated has the facts that a curator set, if any.
	Curated *kg.Statement
	// Predicted are the labels that promoted models are Sure of, for its reviews.
	Predicted []kg.Estimate
	// Notes are what its reviews and offers say of its taste.
	Notes []taste.Note
	// KnownWinery finds the graph's wineries by key, for a title that no row gave a winery. It may be nil.
	KnownWinery func(key string) (name string, known bool)
}

// Facts are what a wine is.
type Facts struct {
	kg.WineFacts
	Winery   string
	Grapes   []*gazetteer.Grape
	Location gazetteer.Location
	SKUs     []string
	// Name is its title in parts.
	Name title.Parts
}

// Derive is the one function from evidence to facts.
func (d *Deriver) Derive(e Evidence) Facts {
	statements := fullestFirst(e.Statements)
	f := d.stated(statements)
	d.curate(&f, e.Curated)
	hints := title.Hints{Winery: f.Winery, Within: f.Location.Place, KnownWinery: e.KnownWinery}
	f.Name = d.Titles.Parse(f.Title, hints)
	f.fillFromTitle(f.Name)
	for _, other := range otherTitles(statements, f.Title) {
		f.fillFromTitle(d.Titles.Parse(other, hints))
	}
	d.curateCountry(&f, e.Curated)
	f.settleStyle()
	if place := f.Location.Place; len(f.Grapes) == 0 && place != nil && len(place.GrapesOf(f.Style)) > 0 {
		f.Grapes = place.GrapesOf(f.Style)
		f.SetOrigin(kg.FieldVarieties, kg.FromAppellation)
	}
	f.fillFromPredictions(e.Predicted, d.Gazetteer)
	return f
}

func (f *Facts) fillFromTitle(name title.Parts) {
	if f.Winery == "" && name.Producer != "" {
		f.Winery = name.Producer
		f.SetOrigin(kg.FieldWinery, kg.FromTitle)
	}
	if f.Designation == "" && name.Cuvee != "" && f.Winery != "" {
		f.Designation = name.Cuvee
		f.SetOrigin(kg.FieldDesignation, kg.FromTitle)
	}
	if f.Vintage == nil && !f.NonVintage && (name.Vintage != nil || name.NonVintage) {
		f.Vintage, f.NonVintage = name.Vintage, name.NonVintage
		f.SetOrigin(kg.FieldVintage, kg.FromTitle)
	}
	if len(f.Grapes) == 0 && len(name.Grapes) > 0 {
		f.Grapes = name.Grapes
		f.SetOrigin(kg.FieldVarieties, kg.FromTitle)
	}
	f.Name.Colour, f.Name.Method = cmp.Or(f.Name.Colour, name.Colour), cmp.Or(f.Name.Method, name.Method)
	if name.Place != nil && f.OriginOf(kg.FieldRegion) != kg.Curated && (f.Location.IsNarrowedBy(name.Place) || isMisfiled(f.Location, name.Place)) {
		if f.Location.Place == nil {
			f.SetOrigin(kg.FieldCountry, kg.FromTitle)
		}
		f.Location.Place = name.Place
		f.SetOrigin(kg.FieldRegion, kg.FromTitle)
	}
}

// isMisfiled reports whether a source put an appellation in the wrong part of the right province.
// Such parts are loose: one magazine's South Coast has Paso Robles.
func isMisfiled(stated gazetteer.Location, onLabel *gazetteer.Place) bool {
	part := stated.Place
	return part != nil && len(stated.Below) == 0 && len(part.Path()) == 3 &&
		len(onLabel.Path()) > 3 && onLabel.IsIn(part.Parent) && !onLabel.IsIn(part)
}

// Complete gives a record the facts that follow from what it states, each with its origin. A path
// that it states stays as it is, though the title may name a narrower place.
func (d *Deriver) Complete(r *kg.Record) Facts {
	stated := r.Statement()
	f := d.Derive(Evidence{Statements: []kg.Statement{stated}})
	r.SetStatement(kg.Statement{WineFacts: f.WineFacts, Winery: f.Winery, Varieties: gazetteer.GrapeNames(f.Grapes), Origin: stated.Origin, SKUs: stated.SKUs})
	if len(stated.Origin) > 0 {
		r.SetOrigin(kg.FieldRegion, kg.Stated)
	} else {
		r.Origin = f.Location.Path()
	}
	return f
}

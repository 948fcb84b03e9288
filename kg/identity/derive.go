package identity

import (
	"context"
	"reflect"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/match"
)

// Reviewed is a wine with what its reviews say of it.
type Reviewed struct {
	Wine *kg.Wine
	// Evidence has no statements if the reviews are gone, or were made over Bolt.
	facts.Evidence
	Points, Price *float64
}

// Derive plans the wines to be what their reviews now say, where they are not. One that
// has none left is pruned.
func Derive(ctx context.Context, graph Graph, deriver *facts.Deriver, ids []kg.ID) (*Plan, error) {
	p := newPlanner(deriver, "")
	all, err := p.readReviewed(ctx, graph, ids)
	if err != nil {
		return nil, err
	}
	var w wanted
	for _, c := range all {
		if len(c.Statements) > 0 {
			p.wantFacts(&w, p.factsOf(c), p.nameOf(c))
		}
	}
	if err := p.readTerms(ctx, graph, &w); err != nil {
		return nil, err
	}
	for _, c := range all {
		wine := *c.Wine
		wine.Points, wine.Price = c.Points, c.Price
		if len(c.Statements) > 0 {
			p.setFacts(&wine, p.factsOf(c), p.nameOf(c))
			p.setTaste(&wine, p.factsOf(c), &c.Evidence)
		} else {
			p.Released, p.Respell = append(p.Released, wine.ID), append(p.Respell, wine.WineryID, wine.CuveeID)
		}
		p.repriced = append(append(p.repriced, pricePeersOf(c.Wine)...), pricePeersOf(&wine)...)
		if !reflect.DeepEqual(&wine, c.Wine) {
			p.Wines.update(&wine)
			p.release(c.Wine, &wine)
		}
	}
	return &p.Plan, nil
}

// release notes what a wine no longer links to.
func (p *Planner) release(before, after *kg.Wine) {
	for _, f := range kg.WineSchema.Fields {
		if f.Type == kg.TypeEdge && f.Target != kg.KindWine && !reflect.DeepEqual(f.Targets(before), f.Targets(after)) {
			p.Released = append(p.Released, f.Targets(before)...)
		}
	}
	if before.CuveeID != "" && (before.CuveeID != after.CuveeID || before.CuveeName != after.CuveeName) {
		p.Respell = append(p.Respell, before.CuveeID)
	}
	if before.WineryID != after.WineryID || before.RegionID != after.RegionID || before.WineryName != "" && before.WineryName != after.WineryName ||
		before.OriginOf(kg.FieldWinery) != after.OriginOf(kg.FieldWinery) {
		p.Respell = append(p.Respell, before.WineryID)
	}
}

func (p *Planner) wantFacts(w *wanted, f *facts.Facts, name match.Name) {
	w.cuvees = append(w.cuvees, cuveeID(name))
	p.wantLocation(w, f.Location)
	p.wantGrapes(w, f.Grapes...)
	if f.Winery != "" {
		w.wineries = append(w.wineries, f.Winery)
	}
}

// setFacts gives a wine its facts, and adds the terms that they name.
func (p *Planner) setFacts(wine *kg.Wine, f *facts.Facts, name match.Name) {
	wine.WineFacts, wine.SKUs, wine.Key = f.WineFacts, f.SKUs, name.Key()
	wine.CuveeID, wine.CuveeName = p.cuvee(name)
	wine.VarietyIDs = p.grapes(f.Grapes...)
	var country kg.ID
	wine.RegionID, country = p.locate(f.Location)
	if f.OriginOf(kg.FieldCountry) == kg.Predicted {
		country = ""
	}
	wine.WineryID, wine.WineryName = p.winery(f, country), f.Winery
}

func (p *Planner) setTaste(wine *kg.Wine, f *facts.Facts, e *facts.Evidence) {
	profile := p.deriver.Profile(f, e)
	wine.Taste, wine.TasteOrigins, wine.UsualFlavours = profile.Taste(), profile.Origins(), profile.Flavours
}

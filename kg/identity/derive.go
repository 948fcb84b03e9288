package identity

import (
	"context"
	"reflect"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
)

// Reviewed is a wine with what its reviews say of it.
type Reviewed struct {
	Wine *kg.Wine
	// Evidence has no statements if the reviews are gone, or were made over Bolt.
	facts.Evidence
	Points, Price *float64
}

// Derive plans the wines to be what their reviews now say, where they are not.
func Derive(ctx context.Context, graph Graph, deriver *facts.Deriver, ids []kg.ID) (*Plan, error) {
	p := newPlanner(deriver, "")
	all, err := graph.Reviewed(ctx, ids)
	if err != nil {
		return nil, err
	}
	evidence := make([]*facts.Evidence, len(all))
	for i := range all {
		evidence[i] = &all[i].Evidence
	}
	if err := p.readKnownWineries(ctx, graph, evidence); err != nil {
		return nil, err
	}
	var w wanted
	derived := make([]facts.Facts, len(all))
	for i, e := range evidence {
		if len(e.Statements) > 0 {
			derived[i] = deriver.Derive(*e)
			p.wantFacts(&w, &derived[i])
		}
	}
	if err := p.readTerms(ctx, graph, &w); err != nil {
		return nil, err
	}
	for i, reviewed := range all {
		wine := *reviewed.Wine
		wine.Points, wine.Price = reviewed.Points, reviewed.Price
		if len(reviewed.Statements) > 0 {
			p.setFacts(&wine, &derived[i])
		}
		if before := reviewed.Wine; !reflect.DeepEqual(&wine, before) {
			p.Wines.update(&wine)
			p.release(before, &wine)
		}
	}
	return &p.Plan, nil
}

func (p *Planner) release(before, after *kg.Wine) {
	for _, f := range kg.WineSchema.Fields {
		if f.Type == kg.TypeEdge && !reflect.DeepEqual(f.Targets(before), f.Targets(after)) {
			p.Released = append(p.Released, f.Targets(before)...)
		}
	}
}

// readKnownWineries lets the evidence that names no winery find the graph's in its titles.
func (p *Planner) readKnownWineries(ctx context.Context, graph Graph, evidence []*facts.Evidence) error {
	var w wanted
	for _, e := range evidence {
		for i := range e.Statements {
			if e.Statements[i].Winery == "" {
				w.wineries = append(w.wineries, p.deriver.Titles.WineryKeys(e.Statements[i].Title)...)
				e.KnownWinery = p.knownWinery
			}
		}
	}
	return p.readTerms(ctx, graph, &w)
}

// knownWinery passes over those that were read from titles, so that one misreading does not spread.
func (p *Planner) knownWinery(key string) (name string, known bool) {
	for _, winery := range p.termsByKey[termName{kg.KindWinery, key}] {
		if !winery.IsInferred {
			return winery.Name, true
		}
	}
	return "", false
}

func (p *Planner) wantFacts(w *wanted, f *facts.Facts) {
	p.wantLocation(w, f.Location)
	p.wantGrapes(w, f.Grapes...)
	if f.Winery != "" {
		w.wineries = append(w.wineries, p.key(kg.KindWinery, f.Winery))
	}
}

// setFacts gives a wine its facts, and adds the terms that they name.
func (p *Planner) setFacts(wine *kg.Wine, f *facts.Facts) {
	wine.WineFacts, wine.SKUs, wine.Key = f.WineFacts, f.SKUs, wineKey(&f.WineFacts)
	wine.VarietyIDs = p.grapes(f.Grapes...)
	var country kg.ID
	wine.RegionID, country = p.locate(f.Location)
	if f.OriginOf(kg.FieldCountry) == kg.Predicted {
		country = ""
	}
	wine.WineryID = p.winery(f.Winery, country, f.IsInferred(kg.FieldWinery))
}

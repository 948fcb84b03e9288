package identity

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/match"
)

func cuveeID(name match.Name) kg.ID {
	if key := name.CuveeKey(); key != "" {
		return kg.MintID(kg.KindCuvee, key)
	}
	return ""
}

// cuvee finds or adds the cuvée of a wine, if its name tells one.
func (p *Planner) cuvee(name match.Name) (id kg.ID, spelling string) {
	if id = cuveeID(name); id == "" {
		return "", ""
	}
	spelling = name.CuveeName()
	if cuvee := p.cuvees[id]; cuvee == nil {
		p.cuvees[id] = &kg.Cuvee{Identity: kg.Identity{ID: id}, Name: spelling}
		p.Cuvees.add(p.cuvees[id])
	} else if compareFullness(spelling, cuvee.Name) > 0 {
		cuvee.Name = spelling
		p.Cuvees.update(cuvee)
	}
	return id, spelling
}

// compareFullness ranks spellings: the longer, and then small letters above capitals.
func compareFullness(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// respellCuvees gives each the fullest spelling that its wines still have.
func (p *Planner) respellCuvees(ctx context.Context, graph Graph, ids []kg.ID) error {
	spellings, err := graph.CuveeSpellings(ctx, ids)
	for id, names := range spellings {
		p.Cuvees.update(&kg.Cuvee{Identity: kg.Identity{ID: id}, Name: slices.MaxFunc(names, compareFullness)})
	}
	return err
}

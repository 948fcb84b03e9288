package identity

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

func (p *Planner) key(kind kg.Kind, name string) string {
	key, known := p.keys[termName{kind, name}]
	if !known {
		key = keyOf(kind, name)
		p.keys[termName{kind, name}] = key
	}
	return key
}

// idOf is the ID of a term that its name identifies, whether or not the graph has it.
func (p *Planner) idOf(kind kg.Kind, name string) kg.ID {
	if name == "" {
		return ""
	}
	if p.minted[termName{kind, name}] == nil {
		p.minted[termName{kind, name}] = NewTerm(kind, name)
	}
	id := p.minted[termName{kind, name}].ID
	return cmp.Or(p.successors[id], id)
}

// readSuccessors reads the terms that stand for those of the IDs that the graph lacks.
func (p *Planner) readSuccessors(ctx context.Context, graph Graph, ids []kg.ID) error {
	successors, err := graph.Successors(ctx, slices.DeleteFunc(kg.Distinct(ids), p.knows))
	if err != nil || len(successors) == 0 {
		return err
	}
	terms, err := graph.TermsWithAncestors(ctx, slices.Collect(maps.Values(successors)))
	p.knowTerms(terms)
	for former, id := range successors {
		// Which places and grapes are one is for the gazetteer to say, and it may have changed.
		if term := p.terms[id]; term != nil && (term.IsRenamed() || term.Kind != kg.KindRegion && term.Kind != kg.KindVariety) {
			p.successors[former] = id
		}
	}
	for _, reviews := range p.retired {
		for _, r := range reviews {
			r.TasterID, r.PublicationID = cmp.Or(p.successors[r.TasterID], r.TasterID), cmp.Or(p.successors[r.PublicationID], r.PublicationID)
		}
	}
	return err
}

func (p *Planner) knows(id kg.ID) bool { return p.terms[id] != nil }

func (p *Planner) find(id kg.ID) *kg.Term { return p.terms[id] }

func (p *Planner) knowTerm(term *kg.Term) {
	p.terms[term.ID] = term
	for _, key := range append([]string{term.Key}, term.OtherKeys...) {
		name := termName{term.Kind, key}
		p.termsByKey[name] = append(p.termsByKey[name], term)
	}
}

// knowTerms leaves those that it knows as they are, since the plan may have changed them.
func (p *Planner) knowTerms(terms []*kg.Term) {
	for _, term := range sortedByID(terms) {
		if !p.knows(term.ID) {
			p.knowTerm(term)
		}
	}
}

// ensure adds a term unless the graph has it.
func (p *Planner) ensure(term *kg.Term) *kg.Term {
	if !p.knows(term.ID) {
		p.knowTerm(term)
		p.Terms.add(term)
	}
	return p.terms[term.ID]
}

// named is the ID of a term that its name identifies, which is added if need be.
func (p *Planner) named(kind kg.Kind, name string) kg.ID {
	if id := p.idOf(kind, name); id == "" || p.knows(id) {
		return id
	}
	return p.ensure(p.minted[termName{kind, name}]).ID
}

func (p *Planner) taster(record *kg.Record) kg.ID {
	id := p.named(kg.KindTaster, record.Taster)
	if taster := p.terms[id]; taster != nil && fill(&taster.Handle, record.TasterHandle) {
		p.Terms.update(taster)
	}
	return id
}

func (p *Planner) moveUnder(term *kg.Term, parent kg.ID) {
	term.ParentIDs = []kg.ID{parent}
	p.Terms.update(term)
}

// addUnder mints the ID from some content, and from more only if that is taken.
func (p *Planner) addUnder(term *kg.Term, parent kg.ID, content ...string) *kg.Term {
	if parent != "" {
		term.ParentIDs = []kg.ID{parent}
	}
	for term.ID = kg.MintID(term.Kind, content...); p.knows(term.ID); {
		term.ID = kg.MintID(term.Kind, string(term.ID), string(parent))
	}
	return p.ensure(term)
}

// fill sets a field that is unknown, and reports whether that changed it.
func fill[T comparable](field *T, value T) bool {
	var unknown T
	if *field != unknown || value == unknown {
		return false
	}
	*field = value
	return true
}

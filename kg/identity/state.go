package identity

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// State is what a curator can change of a wine or a term, and enough to make the node again after a
// merge. Curations store it, so its JSON names stay as they are.
type State struct {
	ID kg.ID `json:"id"`
	// Name is a term's name or a wine's title.
	Name           string  `json:"name"`
	FormerIDs      []kg.ID `json:"formerIds,omitempty"`
	DiffersFromIDs []kg.ID `json:"differsFrom,omitempty"`
	// ReviewIDs are those of a wine, a taster or a publication. A wine's offers and listings are among them.
	ReviewIDs []kg.ID `json:"reviews,omitempty"`

	Curated string `json:"curated,omitempty"`

	OriginalName    string   `json:"originalName,omitempty"`
	Aliases         []string `json:"aliases,omitempty"`
	Handle          string   `json:"handle,omitempty"`
	IsInferred      bool     `json:"inferred,omitempty"`
	CountryID       kg.ID    `json:"country,omitempty"`
	OtherCountryIDs []kg.ID  `json:"otherCountries,omitempty"`
}

// Names lists a term's name and its aliases.
func (s State) Names() []string { return append([]string{s.Name}, s.Aliases...) }

// States reads those of the wines and terms that exist.
func States(ctx context.Context, graph Graph, ids []kg.ID) (map[kg.ID]State, error) {
	wines, err := graph.Wines(ctx, kg.OfKind(ids, kg.KindWine))
	if err != nil {
		return nil, err
	}
	terms, err := graph.Terms(ctx, ids)
	if err != nil {
		return nil, err
	}
	reviews, err := graph.ReviewIDs(ctx, ids)
	states := map[kg.ID]State{}
	for _, w := range wines {
		states[w.ID] = State{ID: w.ID, Name: w.Title, FormerIDs: w.FormerIDs, DiffersFromIDs: w.DiffersFromIDs, ReviewIDs: reviews[w.ID], Curated: w.Curated}
	}
	for _, t := range terms {
		states[t.ID] = State{
			ID: t.ID, Name: t.Name, FormerIDs: t.FormerIDs, DiffersFromIDs: t.DiffersFromIDs, ReviewIDs: reviews[t.ID],
			OriginalName: t.OriginalName, Aliases: t.Aliases, Handle: t.Handle,
			IsInferred: t.IsInferred, CountryID: t.Parent(kg.KindRegion), OtherCountryIDs: t.OtherCountryIDs,
		}
	}
	return states, err
}

// Restore plans a wine or a term to take a state, and parts to come out of it as nodes of their own. A part
// takes its reviews with it; a winery's wines go where their spellings and countries lead. What the nodes
// differ from is not written.
func Restore(ctx context.Context, graph Graph, whole State, parts ...State) (*Plan, error) {
	p := newPlanner(nil, "")
	restore := p.restoreTerm
	if whole.ID.Is(kg.KindWine) {
		restore = p.restoreWine
	}
	if err := restore(ctx, graph, whole, parts); err != nil {
		return nil, err
	}
	for _, part := range parts {
		for _, kind := range kg.RowKinds() {
			nodes, err := graph.Nodes(ctx, kind, kg.OfKind(part.ReviewIDs, kind))
			if err != nil {
				return nil, err
			}
			for _, node := range nodes {
				p.relink(node, whole.ID, part.ID)
			}
		}
	}
	return &p.Plan, nil
}

// relink leads a review, an offer or a listing to another node.
func (p *Planner) relink(node kg.Node, from, to kg.ID) {
	switch n := node.(type) {
	case *kg.Offer:
		n.WineID = to
		p.Offers.update(n)
	case *kg.Listing:
		n.WineID = to
		p.Listings.update(n)
	case *kg.Review:
		for _, link := range []*kg.ID{&n.WineID, &n.TasterID, &n.PublicationID} {
			if *link == from {
				*link = to
				p.Reviews.update(n)
			}
		}
	}
}

func (s State) giveTo(wine *kg.Wine) { wine.FormerIDs, wine.Curated = s.FormerIDs, s.Curated }

func (p *Planner) restoreWine(ctx context.Context, graph Graph, whole State, parts []State) error {
	wines, err := graph.Wines(ctx, []kg.ID{whole.ID})
	for _, wine := range wines {
		whole.giveTo(wine)
		p.Wines.update(wine)
	}
	p.Derive = append(p.Derive, whole.ID)
	for _, part := range parts {
		wine := &kg.Wine{Identity: kg.Identity{ID: part.ID}, WineFacts: kg.WineFacts{Title: part.Name}}
		part.giveTo(wine)
		p.Wines.add(wine)
		p.Derive = append(p.Derive, part.ID)
	}
	return err
}

func (p *Planner) restoreTerm(ctx context.Context, graph Graph, whole State, parts []State) error {
	ids := []kg.ID{whole.ID, whole.CountryID}
	for _, part := range parts {
		ids = append(ids, part.CountryID)
	}
	terms, err := graph.Terms(ctx, kg.Distinct(ids))
	if err != nil {
		return err
	}
	p.knowTerms(terms)
	for _, state := range append([]State{whole}, parts...) {
		if !p.knows(state.CountryID) {
			state.CountryID = ""
		}
		term := NewTerm(state.ID.Kind(), state.Name)
		term.ID = state.ID
		p.setTerm(p.ensure(term), state)
	}
	if whole.ID.Is(kg.KindWinery) && len(parts) > 0 {
		p.Derive, err = graph.WinesOf(ctx, whole.ID)
	}
	return err
}

func (p *Planner) setTerm(term *kg.Term, s State) {
	term.Name, term.OriginalName, term.Aliases, term.FormerIDs, term.Handle = s.Name, s.OriginalName, s.Aliases, s.FormerIDs, s.Handle
	p.Terms.update(term)
	if term.Kind != kg.KindWinery {
		return
	}
	p.Released, p.Respell = append(p.Released, term.ParentIDs...), append(p.Respell, term.ID)
	term.IsInferred, term.OtherCountryIDs, term.ParentIDs = s.IsInferred, s.OtherCountryIDs, kg.Without([]kg.ID{s.CountryID}, "")
	p.spell(term, knownSpellings(term))
}

// UnusedID is the ID that an import would mint from some content or, if that is taken, one that follows from it.
func UnusedID(ctx context.Context, graph Graph, kind kg.Kind, content ...string) (kg.ID, error) {
	for id := kg.MintID(kind, content...); ; id = kg.MintID(kind, string(id), "split") {
		nodes, err := graph.Nodes(ctx, kind, []kg.ID{id})
		if err != nil {
			return "", err
		}
		successors, err := graph.Successors(ctx, []kg.ID{id})
		if err != nil || len(nodes)+len(successors) == 0 {
			return id, err
		}
	}
}

// HasName reports whether a name is among a term's, without regard to case or accents.
func (s State) HasName(name string) bool {
	return slices.ContainsFunc(s.Names(), func(own string) bool { return kg.Fold(own) == kg.Fold(name) })
}

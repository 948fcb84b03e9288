package identity

import (
	"cmp"
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// Graph is what planning reads. It must not change until the plan is written.
type Graph interface {
	Wines(ctx context.Context, ids []kg.ID) ([]*kg.Wine, error)
	WinesByKey(ctx context.Context, keys []string) ([]*kg.Wine, error)
	Reviewed(ctx context.Context, wines []kg.ID) ([]Reviewed, error)
	AllTerms(ctx context.Context, kind kg.Kind) ([]*kg.Term, error)
	Terms(ctx context.Context, ids []kg.ID) ([]*kg.Term, error)
	TermsByKey(ctx context.Context, kind kg.Kind, keys []string) ([]*kg.Term, error)
	Reviews(ctx context.Context, ids []kg.ID) ([]*kg.Review, error)
	ReviewsByFingerprint(ctx context.Context, byWine map[kg.ID][]string) ([]*kg.Review, error)
	Retired(ctx context.Context, fingerprints []string) ([]*kg.Review, error)
}

// Plan is what to write for some entries.
type Plan struct {
	Terms   Changes[kg.Term]
	Wines   Changes[kg.Wine]
	Reviews Changes[kg.Review]
	// Reimported are reviews whose only change is that one more import brought them.
	Reimported Changes[kg.Review]
	// Derive lists the wines that must be worked out from their reviews again, once this is written.
	Derive []kg.ID
	Merges []Merge
	// Released are terms that nothing may refer to any more.
	Released []kg.ID
	// Stated lists, for a review, the mentions that came with its source.
	Stated map[kg.ID][]kg.ID
	// Outcomes has one for each entry.
	Outcomes []Outcome
}

// Merge makes one node of two. From is deleted, and Into lists it among its former IDs.
type Merge struct{ From, Into kg.ID }

// Changes lists each node once: a new one is not also updated.
type Changes[N any] struct {
	Added, Updated []*N
	listed         map[*N]bool
}

func (c *Changes[N]) add(node *N)    { c.list(&c.Added, node) }
func (c *Changes[N]) update(node *N) { c.list(&c.Updated, node) }

func (c *Changes[N]) list(in *[]*N, node *N) {
	if c.listed == nil {
		c.listed = map[*N]bool{}
	}
	if !c.listed[node] {
		c.listed[node], *in = true, append(*in, node)
	}
}

// Outcome is what became of an entry.
type Outcome struct {
	Status   Status
	ReviewID kg.ID
}

// Status sorts outcomes.
type Status int

// The statuses.
const (
	Added   Status = iota
	Present        // the graph had the review from elsewhere
	Repeat         // this same import brought it before
	Retired        // it was deleted or edited, and an import does not undo that
)

// Planner makes one plan.
type Planner struct {
	Plan
	deriver  *facts.Deriver
	importID kg.ID

	terms      map[kg.ID]*kg.Term
	termsByKey map[termName][]*kg.Term
	// keys and minted spare folding and hashing the same names for every entry.
	keys     map[termName]string
	minted   map[termName]*kg.Term
	placeIDs map[*gazetteer.Place]kg.ID
	// outdated terms are rewritten from the gazetteer, though they came from it.
	outdated map[kg.ID]bool

	wines            map[kg.ID]*kg.Wine
	winesByKey       map[string][]*kg.Wine
	reviews, retired map[string][]*kg.Review
	// edited holds the retired reviews that still exist, as they are now.
	edited map[kg.ID]*kg.Review
}

type termName struct {
	kind kg.Kind
	name string
}

// NewPlanner reads what the graph has that the entries could be about. ImportID is empty for
// entries that no import brought.
func NewPlanner(ctx context.Context, graph Graph, deriver *facts.Deriver, importID kg.ID, entries []Entry) (*Planner, error) {
	p := newPlanner(deriver, importID)
	for _, read := range []func(context.Context, Graph, []Entry) error{p.readWines, p.readReviews, p.readNames} {
		if err := read(ctx, graph, entries); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func newPlanner(deriver *facts.Deriver, importID kg.ID) *Planner {
	return &Planner{
		Plan: Plan{Stated: map[kg.ID][]kg.ID{}}, deriver: deriver, importID: importID,
		placeIDs: map[*gazetteer.Place]kg.ID{}, outdated: map[kg.ID]bool{},
		terms: map[kg.ID]*kg.Term{}, termsByKey: map[termName][]*kg.Term{},
		keys: map[termName]string{}, minted: map[termName]*kg.Term{},
		wines: map[kg.ID]*kg.Wine{}, winesByKey: map[string][]*kg.Wine{},
		reviews: map[string][]*kg.Review{}, retired: map[string][]*kg.Review{},
	}
}

func (p *Planner) readWines(ctx context.Context, graph Graph, entries []Entry) error {
	var (
		keys   []string
		pinned []kg.ID
	)
	for i := range entries {
		keys = append(keys, entries[i].wineKey)
		if entries[i].WineID != "" {
			pinned = append(pinned, entries[i].WineID)
		}
	}
	byKey, err := graph.WinesByKey(ctx, kg.Distinct(keys))
	if err != nil {
		return err
	}
	byID, err := graph.Wines(ctx, kg.Distinct(pinned))
	for _, wine := range sortedByID(append(byKey, byID...)) {
		if p.wines[wine.ID] == nil {
			p.know(wine)
		}
	}
	return err
}

func (p *Planner) readReviews(ctx context.Context, graph Graph, entries []Entry) error {
	byWine, fingerprints := map[kg.ID][]string{}, make([]string, len(entries))
	for i := range entries {
		entry := &entries[i]
		fingerprints[i] = entry.fingerprint
		for _, wine := range p.winesByKey[entry.wineKey] {
			byWine[wine.ID] = append(byWine[wine.ID], entry.fingerprint)
		}
		if entry.WineID != "" {
			byWine[entry.WineID] = append(byWine[entry.WineID], entry.fingerprint)
		}
	}
	reviews, err := graph.ReviewsByFingerprint(ctx, byWine)
	if err != nil {
		return err
	}
	for _, review := range sortedByID(reviews) {
		p.reviews[review.Fingerprint] = append(p.reviews[review.Fingerprint], review)
	}
	retired, err := graph.Retired(ctx, kg.Distinct(fingerprints))
	if err != nil {
		return err
	}
	for _, review := range retired {
		p.retired[review.Fingerprint] = append(p.retired[review.Fingerprint], review)
	}
	edited, err := graph.Reviews(ctx, kg.Distinct(kg.IDsOf(retired)))
	p.edited = kg.ByNodeID(edited)
	return err
}

func (p *Planner) readNames(ctx context.Context, graph Graph, entries []Entry) error {
	evidence := make([]*facts.Evidence, len(entries))
	for i := range entries {
		evidence[i] = &entries[i].evidence
	}
	if err := p.readKnownWineries(ctx, graph, evidence); err != nil {
		return err
	}
	var w wanted
	for i := range entries {
		entry := &entries[i]
		if entry.evidence.KnownWinery != nil {
			entry.facts = p.deriver.Derive(entry.evidence)
		}
		p.wantFacts(&w, &entry.facts)
		w.ids = append(w.ids, p.idOf(kg.KindTaster, entry.Record.Taster), p.idOf(kg.KindPublication, entry.Record.Publication))
		w.ids = append(w.ids, kg.IDsOf(entry.Terms)...)
	}
	for _, wine := range p.wines {
		w.ids = append(w.ids, wine.WineryID)
	}
	for _, reviews := range p.reviews {
		for _, review := range reviews {
			w.ids = append(w.ids, review.TasterID)
		}
	}
	return p.readTerms(ctx, graph, &w)
}

func (p *Planner) readTerms(ctx context.Context, graph Graph, w *wanted) error {
	for _, read := range []func() ([]*kg.Term, error){
		func() ([]*kg.Term, error) { return graph.TermsByKey(ctx, kg.KindRegion, kg.Distinct(w.regions)) },
		func() ([]*kg.Term, error) { return graph.TermsByKey(ctx, kg.KindWinery, kg.Distinct(w.wineries)) },
		func() ([]*kg.Term, error) { return graph.Terms(ctx, slices.DeleteFunc(kg.Distinct(w.ids), p.knows)) },
	} {
		terms, err := read()
		if err != nil {
			return err
		}
		for _, term := range sortedByID(terms) {
			if !p.knows(term.ID) {
				p.knowTerm(term)
			}
		}
	}
	return nil
}

// sortedByID makes a choice among several candidates the same on every machine.
func sortedByID[N kg.Node](nodes []N) []N {
	slices.SortFunc(nodes, func(a, b N) int { return cmp.Compare(a.NodeID(), b.NodeID()) })
	return nodes
}

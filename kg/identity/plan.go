package identity

import (
	"cmp"
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/money"
)

// Graph is what planning reads. It must not change until the plan is written.
type Graph interface {
	Wines(ctx context.Context, ids []kg.ID) ([]*kg.Wine, error)
	Nodes(ctx context.Context, kind kg.Kind, ids []kg.ID) ([]kg.Node, error)
	Successors(ctx context.Context, ids []kg.ID) (map[kg.ID]kg.ID, error)
	ReviewIDs(ctx context.Context, of []kg.ID) (map[kg.ID][]kg.ID, error)
	WinesOf(ctx context.Context, winery kg.ID) ([]kg.ID, error)
	TermsWithAncestors(ctx context.Context, ids []kg.ID) ([]*kg.Term, error)
	WinesTitled(ctx context.Context, keys []string) (map[string][]kg.ID, error)
	WinesKeyed(ctx context.Context, keys []string) (map[string][]kg.ID, error)
	Spellings(ctx context.Context, wineries []kg.ID) (map[kg.ID][]Spelling, error)
	CuveeSpellings(ctx context.Context, cuvees []kg.ID) (map[kg.ID][]string, error)
	Reviewed(ctx context.Context, wines []kg.ID) ([]Reviewed, error)
	AllTerms(ctx context.Context, kind kg.Kind) ([]*kg.Term, error)
	Terms(ctx context.Context, ids []kg.ID) ([]*kg.Term, error)
	TermsByKey(ctx context.Context, kind kg.Kind, keys []string) ([]*kg.Term, error)
	Reviews(ctx context.Context, ids []kg.ID) ([]*kg.Review, error)
	ReviewsByFingerprint(ctx context.Context, byWine map[kg.ID][]string) ([]*kg.Review, error)
	CorrectableReviews(ctx context.Context, importID kg.ID, wines []kg.ID, sourceKeys []string) ([]*kg.Review, error)
	Existing(ctx context.Context, kind kg.Kind, ids []kg.ID) ([]kg.ID, error)
	Retired(ctx context.Context, fingerprints []string) ([]*kg.Review, error)
}

// Plan is what to write for some entries.
type Plan struct {
	Terms    Changes[kg.Term]
	Cuvees   Changes[kg.Cuvee]
	Wines    Changes[kg.Wine]
	Reviews  Changes[kg.Review]
	Offers   Changes[kg.Offer]
	Listings Changes[kg.Listing]
	// Deleted are offers, or else listings.
	Deleted []kg.ID
	// Sourced are reviews that have gained or lost a source.
	Sourced Changes[kg.Review]
	// Revised has what reviews must be rewritten to say, once this is written.
	Revised map[kg.ID]kg.Record
	// Restored are deleted reviews that are among the added ones again.
	Restored []kg.ID
	// Derive lists the wines that must be worked out from their reviews again, once this is written.
	Derive []kg.ID
	// Respell lists the wineries and cuvées that may have lost a spelling.
	Respell []kg.ID
	Merges  []Merge
	// Released are nodes that nothing may refer to any more.
	Released []kg.ID
	// Stated lists, for a review, the mentions that came with its source.
	Stated map[kg.ID][]kg.ID
	// repriced has the price peers of the wines that were derived, as they were and as they are.
	repriced []kg.ID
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
	Status Status
	// ReviewID is a listing's, for an entry that is no review.
	ReviewID kg.ID
	// Changes are what the entry changed in a review that was there.
	Changes []kg.Difference
}

// Status sorts outcomes.
type Status int

// The statuses.
const (
	Added   Status = iota
	Present        // the graph had the review from elsewhere
	Repeat         // this same import brought it before
	Retired        // it was deleted, edited or corrected, and an import does not undo that
)

// Planner makes one plan.
type Planner struct {
	Plan
	// RestoresDeleted has entries bring back the deleted reviews that they repeat.
	RestoresDeleted bool
	// IsFeed leaves a review untouched by an entry that changes nothing, since a shop sends it again every night.
	IsFeed bool
	Rates  money.Rates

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
	// successors has, for IDs that names would get, the terms that a curator has given those names.
	successors map[kg.ID]kg.ID

	placesByID   map[kg.ID]*gazetteer.Place
	wineryPlaces map[kg.ID][]*gazetteer.Place
	cuvees       map[kg.ID]*kg.Cuvee

	// wines are found by the keys of their reviews' titles, and by their own.
	wines                     map[kg.ID]*candidate
	winesByTitle, winesByName map[string][]*candidate
	reviews, retired          map[string][]*kg.Review
	// edited holds the retired reviews that still exist, as they are now.
	edited   map[kg.ID]*kg.Review
	listings map[kg.ID]*kg.Listing
	// takenReviewIDs are those that entries would get, and that the graph has.
	takenReviewIDs map[kg.ID]bool
	// correctable reviews are found by their wines' IDs, their URLs and their source IDs.
	correctable map[string][]*kg.Review
	// repeated marks the reviews that some entry repeats, and that no other may correct.
	repeated map[kg.ID]bool
	// sourceKeyUses counts the entries that have each URL and source ID.
	sourceKeyUses map[string]int
}

type termName struct {
	kind kg.Kind
	name string
}

// NewPlanner reads what the graph has that the entries could be about. ImportID is empty for
// entries that no import brought.
func NewPlanner(ctx context.Context, graph Graph, deriver *facts.Deriver, importID kg.ID, entries []Entry) (*Planner, error) {
	p := newPlanner(deriver, importID)
	for _, read := range []func(context.Context, Graph, []Entry) error{
		p.readTitles, p.readWines, p.readReviews, p.readCorrectable, p.readListings, p.readNames,
	} {
		if err := read(ctx, graph, entries); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// PlanAlone plans an import of entries into an empty graph.
func PlanAlone(deriver *facts.Deriver, entries []Entry) *Plan {
	p := newPlanner(deriver, kg.MintID(kg.KindImport))
	for i := range entries {
		p.Add(&entries[i])
	}
	return &p.Plan
}

func newPlanner(deriver *facts.Deriver, importID kg.ID) *Planner {
	return &Planner{
		Plan: Plan{Stated: map[kg.ID][]kg.ID{}, Revised: map[kg.ID]kg.Record{}}, deriver: deriver, importID: importID,
		placeIDs: map[*gazetteer.Place]kg.ID{}, outdated: map[kg.ID]bool{},
		terms: map[kg.ID]*kg.Term{}, termsByKey: map[termName][]*kg.Term{},
		keys: map[termName]string{}, minted: map[termName]*kg.Term{}, successors: map[kg.ID]kg.ID{},
		wineryPlaces: map[kg.ID][]*gazetteer.Place{}, cuvees: map[kg.ID]*kg.Cuvee{},
		wines: map[kg.ID]*candidate{}, winesByTitle: map[string][]*candidate{}, winesByName: map[string][]*candidate{},
		reviews: map[string][]*kg.Review{}, retired: map[string][]*kg.Review{},
		correctable: map[string][]*kg.Review{}, sourceKeyUses: map[string]int{}, takenReviewIDs: map[kg.ID]bool{}, repeated: map[kg.ID]bool{},
		listings: map[kg.ID]*kg.Listing{},
	}
}

func (p *Planner) readReviews(ctx context.Context, graph Graph, entries []Entry) error {
	byWine, fingerprints := map[kg.ID][]string{}, make([]string, 0, len(entries))
	for i := range entries {
		entry := &entries[i]
		if !entry.Record.IsReview() {
			continue
		}
		fingerprints = append(fingerprints, entry.fingerprint)
		for _, c := range p.winesByTitle[entry.wineKey] {
			byWine[c.Wine.ID] = append(byWine[c.Wine.ID], entry.fingerprint)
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
	var w wanted
	for i := range entries {
		entry := &entries[i]
		p.wantFacts(&w, &entry.facts, entry.name)
		w.ids = append(w.ids, p.idOf(kg.KindTaster, entry.Record.Taster), p.idOf(kg.KindPublication, entry.Record.Publication))
		w.ids = append(append(w.ids, p.idOf(kg.KindSeller, entry.Seller)), kg.IDsOf(entry.Terms)...)
	}
	for _, known := range []map[string][]*kg.Review{p.reviews, p.correctable} {
		for _, reviews := range known {
			for _, review := range reviews {
				w.ids = append(w.ids, review.TasterID, review.PublicationID)
			}
		}
	}
	return p.readTerms(ctx, graph, &w)
}

func (p *Planner) readTerms(ctx context.Context, graph Graph, w *wanted) error {
	regions, err := graph.TermsByKey(ctx, kg.KindRegion, kg.Distinct(w.regions))
	if err != nil {
		return err
	}
	p.knowTerms(regions)
	others, err := graph.Terms(ctx, slices.DeleteFunc(kg.Distinct(w.ids), p.knows))
	if err != nil {
		return err
	}
	p.knowTerms(others)
	if err := p.readSuccessors(ctx, graph, w.ids); err != nil {
		return err
	}
	cuvees, err := graph.Nodes(ctx, kg.KindCuvee, kg.Distinct(w.cuvees))
	if err != nil {
		return err
	}
	for _, cuvee := range cuvees {
		p.cuvees[cuvee.NodeID()] = cuvee.(*kg.Cuvee)
	}
	wineries := kg.Distinct(w.wineries)
	if err := p.readWineries(ctx, graph, wineries); err != nil {
		return err
	}
	return p.readWineryPlaces(ctx, graph, wineries)
}

// sortedByID makes a choice among several candidates the same on every machine.
func sortedByID[N kg.Node](nodes []N) []N {
	slices.SortFunc(nodes, func(a, b N) int { return cmp.Compare(a.NodeID(), b.NodeID()) })
	return nodes
}

// Package index decides which IDs a query selects, in what order, and how many. It is derived
// from Neo4j, lives in memory, and holds no review text.
package index

import (
	"cmp"
	"slices"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

// Snapshot is the index at one version of the graph. It never changes, and is safe for
// concurrent use.
type Snapshot struct {
	version int64
	edition edition
	// deletions counts the nodes that were removed since the index was new.
	deletions uint32

	// tables has one for each indexed kind, but only one for all terms.
	tables []*table
	// columns and lists hold the declared fields, by their Position.
	columns []numbers
	lists   []inverted

	// These add to four of the tables what is derived from several nodes.
	wines   wineTable
	reviews reviewTable
	offers  offerTable
	terms   termTable
	models  []*kg.Model
	cohorts cohorts

	words vocabulary
	// changedWords are those of the texts that changed, or that went to another wine.
	changedWords stamps
	// labels numbers every other string: name keys, SKUs, styles, import IDs, predicted labels.
	labels dictionary[string]

	// currency is what its prices are in.
	currency string

	lazy   *lazy
	caches *caches
}

// wheelLinks hold all that a mention lies under, so that a filter reads one list.
type wheelLinks struct {
	descriptors, groups inverted
}

type wineTable struct {
	*table
	wheelLinks
	titles paged[string] // folded
	// mentions are those of all its reviews and offers, regions its own with the wider ones, and varieties its
	// own with the grapes that they are clones of.
	mentions, regions, varieties inverted
	// flavours are those of its descriptors that similarity compares.
	flavours inverted
	levels   paged[levels]
}

type reviewTable struct {
	*table
	wheelLinks
	// wineOf is quicker to read than the list of the same edge.
	wineOf paged[uint32]
	// moves counts the times that a review has left a wine.
	moves       int
	predictions []predictionColumns
}

type predictionColumns struct {
	model kg.ID
	task  kg.Task
	// heldOut is null for a review without this prediction.
	heldOut, value, probability, label numbers
}

type termTable struct {
	*table
	nodes paged[*kg.Term]
	names paged[string] // folded
	// spellings holds the labels that find a term by name.
	kinds, parents, spellings inverted
}

func (s *Snapshot) invertedLists() []*inverted {
	w, r, o, t := &s.wines, &s.reviews, &s.offers, &s.terms
	all := []*inverted{
		&w.mentions, &w.descriptors, &w.groups, &w.regions, &w.varieties, &w.flavours, &r.descriptors, &r.groups,
		&o.mentions, &o.descriptors, &o.groups, &t.kinds, &t.parents, &t.spellings,
		&s.cohorts.members, &s.cohorts.places, &s.cohorts.grapes, &s.cohorts.implied,
	}
	for _, table := range s.tables {
		all = append(all, &table.text, &table.former)
	}
	for i := range s.lists {
		all = append(all, &s.lists[i])
	}
	return all
}

// lazy holds what is worked out from a whole snapshot, on first use.
type lazy struct {
	allWines, allReviews, allOffers func() []uint32
	rarities                        func() rarities
	critics                         func() map[uint32]*stratum
	everyone                        func() *stratum
	scale                           func() *scale
	// wineOf and wineOfOffer are the wineOf of reviews and of offers in one piece, for the tightest loops.
	wineOf, wineOfOffer func() []uint32
	lengthWeights       func() [3]float32
	// orders holds the *sortedRows that any write may upset.
	orders sync.Map
}

// New is an empty index.
func New() *Snapshot {
	s := &Snapshot{
		tables: newTables(), columns: make([]numbers, len(kg.Fields())), lists: make([]inverted, len(kg.Fields())),
		words: vocabulary{dictionary: newDictionary[string]()}, labels: newDictionary[string](),
		cohorts: cohorts{keys: newDictionary[string]()}, caches: new(caches),
	}
	return s.Edit().Publish(0)
}

func (s *Snapshot) newLazy() *lazy {
	return &lazy{
		allWines:      sync.OnceValue(func() []uint32 { return rowsOf(s.wines.live) }),
		allReviews:    sync.OnceValue(func() []uint32 { return rowsOf(s.reviews.live) }),
		allOffers:     sync.OnceValue(func() []uint32 { return rowsOf(s.offers.live) }),
		lengthWeights: sync.OnceValue(s.newLengthWeights),
		rarities:      sync.OnceValue(s.newRarities),
		critics:       sync.OnceValue(func() map[uint32]*stratum { return s.stratify(s.lazy.allReviews()) }),
		everyone:      sync.OnceValue(func() *stratum { return &stratum{reviews: s.lazy.allReviews()} }),
		scale:         sync.OnceValue(s.newScale),
		wineOf:        flatten(&s.reviews.wineOf, s.reviews.table),
		wineOfOffer:   flatten(&s.offers.wineOf, s.offers.table),
	}
}

func flatten(column *paged[uint32], t *table) func() []uint32 {
	return sync.OnceValue(func() []uint32 {
		flat := column.all()
		return append(flat, make([]uint32, max(int(t.ids.size)-len(flat), 0))...)
	})
}

// Version is that of the last change that the snapshot holds.
func (s *Snapshot) Version() int64 { return s.version }

// Currency is the ISO 4217 code of its prices.
func (s *Snapshot) Currency() string { return cmp.Or(s.currency, "USD") }

// InCurrency takes the snapshot's place. It converts nothing, and only names the currency.
func (s *Snapshot) InCurrency(code string) *Snapshot {
	named := *s
	named.currency = code
	return &named
}

// Unchanged is the snapshot as of a later version that wrote nothing of its own, such as a customer's
// event. It takes the place of an Edit, and keeps all that has been worked out.
func (s *Snapshot) Unchanged(version int64) *Snapshot {
	next := *s
	next.version = version
	return &next
}

// IsWasteful reports whether nodes were deleted from over a fifth of the rows. A row is never
// taken back, so only a new index frees them.
func (s *Snapshot) IsWasteful() bool {
	const tooFewToMatter = 100
	var rows uint32
	for _, t := range s.tables {
		rows += t.ids.size
	}
	return s.deletions > max(rows/5, tooFewToMatter)
}

// Term finds a term, or returns nil. It is a kg.TermLookup.
func (s *Snapshot) Term(id kg.ID) *kg.Term { return s.terms.nodes.at(s.terms.row(id)) }

// Current is the ID of the node that another was merged into, or else the ID itself.
func (s *Snapshot) Current(id kg.ID) kg.ID {
	if n, found := s.locate(id); found {
		return n.id()
	}
	return id
}

// AllIDs lists the current ID of a node, and its former ones.
func (s *Snapshot) AllIDs(id kg.ID) []kg.ID {
	n, found := s.locate(id)
	if !found {
		return []kg.ID{id}
	}
	return kg.Distinct(append(mapped(n.table.former.keys.at(n.row), n.table.id), n.id()))
}

// KindOf is the kind of an indexed node or a model, or empty if the index has no such node for clients.
func (s *Snapshot) KindOf(id kg.ID) kg.Kind {
	if n, found := s.locate(id); found && s.kindOf(n).IsPublic() {
		return s.kindOf(n)
	}
	if slices.ContainsFunc(s.models, func(m *kg.Model) bool { return m.ID == id }) {
		return kg.KindModel
	}
	return ""
}

// Package index decides which IDs a query selects, in what order, and how many. It is derived
// from Neo4j, lives in memory, and holds no review text.
package index

import (
	"slices"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// Snapshot is the index at one version of the graph. It never changes, and is safe for
// concurrent use.
type Snapshot struct {
	version int64
	edition edition
	// deletions counts the nodes that were removed since the index was new.
	deletions uint32

	wines   wineTable
	reviews reviewTable
	terms   termTable
	models  []*kg.Model

	words vocabulary
	// labels numbers every other string: name keys, SKUs, styles, import IDs, predicted labels.
	labels dictionary[string]

	lazy *lazy
}

// table numbers the nodes of one kind as rows. A node keeps its row when it changes.
type table struct {
	ids  dictionary[kg.ID]
	live *bitset.BitSet
	// text holds the words of a wine's names, a review's note or a term's name.
	text inverted
}

// wheelLinks are the keys that a review's mentions give it, and all its reviews give a wine.
type wheelLinks struct {
	mentions inverted
	// descriptors and groups add all that a mention lies under, so a filter reads one list.
	descriptors, groups inverted
}

type wineTable struct {
	table
	wheelLinks
	titles paged[string] // folded
	region paged[uint32]
	// regions adds the wider regions to region.
	regions, winery, varieties, skus inverted

	vintage, nonVintage, style, alcohol, points, price numbers
}

type reviewTable struct {
	table
	wheelLinks
	wineOf                                           paged[uint32]
	wine, taster, publication, foods, lacks, imports inverted

	points, price, date                 numbers
	drinkFrom, drinkUntil, drinkFromNow numbers
	sentiment, polarity                 numbers
	vision, smell, taste, touch         numbers
	predictions                         []predictionColumns
}

type predictionColumns struct {
	model kg.ID
	task  kg.Task
	// heldOut is null for a review without this prediction.
	heldOut, value, probability, label numbers
}

type termTable struct {
	table
	nodes paged[*kg.Term]
	names paged[string] // folded
	// spellings holds the labels that find a term by name.
	kind, parents, spellings inverted
}

func (s *Snapshot) invertedLists() []*inverted {
	w, r, t := &s.wines, &s.reviews, &s.terms
	return []*inverted{
		&w.text, &w.mentions, &w.descriptors, &w.groups, &w.regions, &w.winery, &w.varieties, &w.skus,
		&r.text, &r.mentions, &r.descriptors, &r.groups, &r.wine, &r.taster, &r.publication, &r.foods, &r.lacks, &r.imports,
		&t.text, &t.kind, &t.parents, &t.spellings,
	}
}

// lazy holds what is worked out from a whole snapshot, on first use.
type lazy struct {
	allWines, allReviews func() []uint32
	weights              func() *weights
	// wineOf is reviews.wineOf in one piece, for the tightest loops.
	wineOf func() []uint32
	// sets holds a *bitset.BitSet for each longList that has been asked for.
	sets sync.Map
	// impacts holds the *impacts of each word that has been searched for.
	impacts sync.Map
	// orders holds a *sortedRows for each orderKey.
	orders    sync.Map
	intervals intervals
}

// New is an empty index.
func New() *Snapshot {
	empty := func() table { return table{ids: newDictionary[kg.ID](), live: bitset.New(0)} }
	s := &Snapshot{words: vocabulary{dictionary: newDictionary[string]()}, labels: newDictionary[string]()}
	s.wines.table, s.reviews.table, s.terms.table = empty(), empty(), empty()
	return s.Edit().Publish(0)
}

func (s *Snapshot) newLazy() *lazy {
	return &lazy{
		allWines:   sync.OnceValue(func() []uint32 { return rowsOf(s.wines.live) }),
		allReviews: sync.OnceValue(func() []uint32 { return rowsOf(s.reviews.live) }),
		intervals:  intervals{compared: map[interval]uint{}, kept: map[interval]*bitset.BitSet{}},
		weights:    sync.OnceValue(s.weigh),
		wineOf: sync.OnceValue(func() []uint32 {
			flat := s.reviews.wineOf.all()
			return append(flat, make([]uint32, max(int(s.reviews.ids.size)-len(flat), 0))...)
		}),
	}
}

// Version is that of the last change that the snapshot holds.
func (s *Snapshot) Version() int64 { return s.version }

// IsWasteful reports whether nodes were deleted from over a fifth of the rows. A row is never
// taken back, so only a new index frees them.
func (s *Snapshot) IsWasteful() bool {
	const tooFewToMatter = 100
	rows := s.wines.ids.size + s.reviews.ids.size + s.terms.ids.size
	return s.deletions > max(rows/5, tooFewToMatter)
}

// Term finds a term, or returns nil. It is a kg.TermLookup.
func (s *Snapshot) Term(id kg.ID) *kg.Term { return s.terms.nodes.at(s.terms.ids.find(id)) }

// KindOf is the kind of a wine, review, term or model, or empty if the index has no such node.
func (s *Snapshot) KindOf(id kg.ID) kg.Kind {
	if n, found := s.locate(id); found {
		return s.kindOf(n)
	}
	if slices.ContainsFunc(s.models, func(m *kg.Model) bool { return m.ID == id }) {
		return kg.KindModel
	}
	return ""
}

// row is that of a node that exists, or 0.
func (t *table) row(id kg.ID) uint32 {
	if row := t.ids.find(id); t.live.Test(uint(row)) {
		return row
	}
	return 0
}

func (t *table) id(row uint32) kg.ID { return t.ids.words.at(row) }

func (t *table) none() *bitset.BitSet { return bitset.New(uint(t.ids.size)) }

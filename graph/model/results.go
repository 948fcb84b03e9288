package model

import (
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// Analysis is a text that is not in the graph.
type Analysis struct {
	Record kg.Record
	kg.Reading
}

// Mention is a descriptor in a text.
type Mention struct {
	Start, End int
	Negated    bool
	Descriptor *kg.Descriptor
}

// SearchResult is a page of hits, with the wines that they are the best of.
type SearchResult struct {
	TotalCount int
	Partial    bool
	Page       []index.Hit
	Phrases    [][]string
	Facets     *Facets
}

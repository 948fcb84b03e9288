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

// ChangePage is a stretch of the change log.
type ChangePage struct {
	Entries         []kg.Change
	Version         int64
	HasMore, Resync bool
}

// FederatedService describes this server to a federation router.
type FederatedService struct{ SDL string }

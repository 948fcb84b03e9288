package model

import (
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

// Answer is what a question came to.
type Answer struct {
	Intent                     ask.Intent
	Text                       string
	Understood, Ignored, Unmet []string
	Filter                     any
	TotalCount                 int
	Hits                       []*search.Hit
	Facets                     *Facets
}

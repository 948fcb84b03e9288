package model

import (
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
)

// Answer is what a question came to.
type Answer struct {
	Understood, Ignored []string
	Filter              any
	TotalCount          int
	Hits                []*AnswerHit
	Facets              *Facets
}

// AnswerHit is a wine that answers a question.
type AnswerHit struct {
	Wine   *kg.Wine
	Review *kg.Review
	Reason string
	search.Excerpt
}

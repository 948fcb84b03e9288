package model

import "github.com/winegraph/winegraph/internal/search"

// Answer is what a question came to.
type Answer struct {
	Understood, Ignored []string
	Filter              any
	TotalCount          int
	Hits                []*search.Hit
	Facets              *Facets
}

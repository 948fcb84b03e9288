package model

import "github.com/winegraph/winegraph/internal/search"

// SearchResult is a page of hits, with the wines that they are the best of.
type SearchResult struct {
	TotalCount int
	Partial    bool
	Result     *search.Result
	Facets     *Facets
}

// FederatedService describes this server to a federation router.
type FederatedService struct{ SDL string }

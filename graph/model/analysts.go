package model

import "github.com/winegraph/winegraph/kg"

// CypherResult is the answer to a statement.
type CypherResult struct {
	Columns, Warnings []string
	Rows              [][]any
	Truncated         bool
	Plan              any
}

// CypherRecipe is one entry of the cookbook.
type CypherRecipe struct {
	Title, Description, Statement string
	Parameters                    any
}

// ChangePage is a stretch of the change log.
type ChangePage struct {
	Entries         []kg.Change
	Version         int64
	HasMore, Resync bool
}

// FederatedService describes this server to a federation router.
type FederatedService struct{ SDL string }

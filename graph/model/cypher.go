package model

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

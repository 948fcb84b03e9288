package resolvers

// AskServices answer questions.
type AskServices struct{}

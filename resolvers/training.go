package resolvers

// ModelServices train and evaluate models.
type ModelServices struct{}

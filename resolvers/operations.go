package resolvers

// OperationServices manage keys.
type OperationServices struct{}

package resolvers

// AnalystServices run Cypher and follow changes.
type AnalystServices struct{}

package resolvers

// NoteServices profile senses and sentiment.
type NoteServices struct{}

package app

import "context"

func (s *Server) wireNotes(context.Context) error { return nil }

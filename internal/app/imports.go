package app

import "context"

func (s *Server) wireImports(context.Context) error { return nil }

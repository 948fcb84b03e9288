package app

import "context"

func (s *Server) wireExplorer(context.Context) error { return nil }

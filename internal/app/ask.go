package app

import "context"

func (s *Server) wireAsk(context.Context) error { return nil }

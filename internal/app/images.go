package app

import "context"

func (s *Server) wireImages(context.Context) error { return nil }

// ImageConfig says which back ends there are, and what they may spend.
type ImageConfig struct{}

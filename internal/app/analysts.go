package app

import (
	"context"
	"net/http"
)

func (s *Server) wireAnalysts(context.Context) error { return nil }

// AnalystConfig limits Cypher, and opens the server to other origins.
type AnalystConfig struct{}

func (s *Server) aroundGraphQL(next http.Handler) http.Handler { return next }

func (s *Server) aroundRoutes(next http.Handler) http.Handler { return next }

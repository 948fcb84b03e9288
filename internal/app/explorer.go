package app

import (
	"context"

	"github.com/winegraph/winegraph/internal/transport/explorer"
)

func (s *Server) wireExplorer(context.Context) error {
	explorer.Mount(s.Routes)
	return nil
}

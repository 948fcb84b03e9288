package app

import (
	"context"
	"time"

	"github.com/winegraph/winegraph/internal/asking"
)

func (s *Server) wireAsk(context.Context) error {
	s.Resolver.Asking = asking.New(time.Now)
	return nil
}

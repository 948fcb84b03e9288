package app

import (
	"context"
	"net"
	"net/http"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/transport/web"
)

// OperationConfig says who may do what.
type OperationConfig struct {
	// AdminKey takes the place of the one in the data folder.
	AdminKey string
}

func (s *Server) wireAccess(context.Context) (err error) {
	if s.AdminKey = s.Serving.AdminKey; s.AdminKey == "" {
		if s.AdminKey, err = access.AdminKey(s.Config.AdminKeyFile()); err != nil {
			return err
		}
	}
	var open []access.Scope
	if address, ok := s.Address.(*net.TCPAddr); ok && address.IP.IsLoopback() {
		open = []access.Scope{access.Read}
	}
	s.Keys = access.NewKeys(s.AdminKey, open)
	return nil
}

// handler is the last step of wiring: it adds /graphql, and what goes around all routes.
func (s *Server) handler() http.Handler {
	s.Routes.Handle("/graphql", s.aroundGraphQL(web.Requiring(access.Read, web.GraphQL(s.Resolver, s.Log))))
	return s.aroundRoutes(web.Identified(s.Keys, s.Routes))
}

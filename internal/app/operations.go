package app

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"slices"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/transport/budget"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/kg"
)

// OperationConfig says who may do what, and who hears of it. Its zero value is safe.
type OperationConfig struct {
	// AdminKey takes the place of the one in the data folder.
	AdminKey string
	// Public are the scopes that need no key.
	Public []string
	Issuer access.Issuer

	AllowedHosts   []string
	TrustedProxies []string
	// RateLimit and MaxCost are the defaults if 0.
	RateLimit, MaxCost int

	LogRequests  bool
	OTLPEndpoint string
}

// shortestAdminKey is about what cannot be guessed over a network.
const shortestAdminKey = 16

func (s *Server) wireAccess(ctx context.Context) (err error) {
	if s.AdminKey = s.Serving.AdminKey; s.AdminKey == "" {
		if s.AdminKey, err = access.AdminKey(s.Config.AdminKeyFile()); err != nil {
			return err
		}
	}
	policy, err := s.policy()
	if err != nil {
		return err
	}
	if s.Keys, err = access.OpenKeys(ctx, s.Store.Reader, policy); err != nil {
		return err
	}
	s.Go(func(ctx context.Context) { s.Keys.Follow(ctx, func() int64 { return s.Mirror.View().Version() }) })
	door, err := s.door()
	if err != nil {
		return err
	}
	observer, err := s.observer(ctx)
	s.around = func(routes http.Handler) http.Handler { return observer.Around(s.aroundRoutes(door.Before(routes))) }
	return err
}

func (s *Server) isLoopback() bool {
	address, ok := s.Address.(*net.TCPAddr)
	return ok && address.IP.IsLoopback()
}

func (s *Server) policy() (policy access.Policy, err error) {
	policy = access.Policy{AdminKey: s.AdminKey, Loopback: s.isLoopback()}
	if policy.Public, err = access.ParseScopes(s.Serving.Public); err != nil {
		return policy, err
	}
	if slices.Contains(policy.Public, access.Admin) {
		return policy, kg.Errorf(kg.Invalid, "the admin scope cannot be public")
	}
	if !policy.Loopback && len(policy.Public) == 0 {
		s.Log.Info("off loopback every request needs a key; --public read opens reading to all")
	}
	if !policy.Loopback && len(s.AdminKey) < shortestAdminKey {
		s.Log.Warn("the admin key is short enough to be guessed", "least", shortestAdminKey)
	}
	if s.Serving.Issuer != (access.Issuer{}) {
		policy.Tokens, err = access.NewTokens(s.Serving.Issuer, s.Log)
	}
	return policy, err
}

func (s *Server) door() (web.Door, error) {
	config := s.Serving.OperationConfig
	door := web.Door{Keys: s.Keys, Hosts: config.AllowedHosts, Rate: config.RateLimit, MaxCost: cmp.Or(config.MaxCost, budget.DefaultMaxCost)}
	if config.RateLimit < 0 || config.MaxCost < 0 {
		return door, kg.Errorf(kg.Invalid, "--rate-limit and --max-cost cannot be negative")
	}
	// Off loopback a page gains nothing by rebinding: it has no key, and what is public is public.
	if len(door.Hosts) == 0 && !s.isLoopback() {
		door.Hosts = []string{"*"}
	}
	for _, proxy := range config.TrustedProxies {
		network, err := netip.ParsePrefix(proxy)
		if address, notOne := netip.ParseAddr(proxy); notOne == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return door, kg.Errorf(kg.Invalid, "--trusted-proxies takes addresses and networks, such as 10.0.0.0/8, not %q", proxy)
		}
		door.Proxies = append(door.Proxies, network)
	}
	return door, nil
}

// handler is the last step of wiring: it adds /graphql, and what goes around all routes.
func (s *Server) handler() http.Handler {
	s.Routes.Handle("/graphql", s.aroundGraphQL(web.Requiring(access.Read, web.GraphQL(s.Resolver, s.Log))))
	return web.WithReadiness(s.probe, s.around(web.Routed(s.Routes)))
}

func (s *Server) probe(ctx context.Context) error {
	_, err := s.Store.ReadHead(ctx)
	return err
}

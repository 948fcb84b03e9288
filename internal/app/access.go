package app

import (
	"cmp"
	"context"
	"net"
	"os"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/transport/budget"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/kg"
)

// checkAdminKey refuses a key that could be guessed from another machine. It needs no graph.
func checkAdminKey(cfg Config, serving Serving) (err error) {
	key, source := serving.AdminKey, "the admin key"
	if _, absent := os.Stat(cfg.AdminKeyFile()); key == "" && absent == nil {
		source = "the admin key in " + cfg.AdminKeyFile()
		if key, err = access.AdminKey(cfg.AdminKeyFile()); err != nil {
			return err
		}
	}
	if key == "" || len(key) >= access.ShortestRemoteKey {
		return nil
	}
	address, err := net.ResolveTCPAddr("tcp", serving.Listen)
	if err != nil {
		return kg.Errorf(kg.Invalid, "%v; choose another address with --listen", err)
	}
	if address.IP.IsLoopback() {
		return nil
	}
	return kg.Errorf(kg.Invalid, "%s is short enough to be guessed; off loopback it needs %d characters or more, as from `openssl rand -hex 16`",
		source, access.ShortestRemoteKey)
}

// accessControl configures that middleware, and keeps its keys up to date until Close.
func (s *Server) accessControl(ctx context.Context) (control web.AccessControl, err error) {
	control = web.AccessControl{
		Hosts: s.Serving.AllowedHosts, Origins: s.Serving.CORSOrigins, CacheAge: s.Serving.CacheMaxAge,
		Rate: s.Serving.RateLimit, MaxCost: cmp.Or(s.Serving.MaxCost, budget.DefaultMaxCost),
	}
	// Off loopback a page gains nothing by rebinding: it has no key, and what is public is public.
	if len(control.Hosts) == 0 && !s.isLoopback() {
		control.Hosts = []string{"*"}
	}
	if control.Proxies, err = s.Serving.proxies(); err != nil {
		return control, err
	}
	policy, err := s.policy()
	if err != nil {
		return control, err
	}
	if control.Keys, err = access.OpenKeys(ctx, s.Store.Reader, policy); err != nil {
		return control, err
	}
	version := func() int64 { return s.Mirror.View().Version() }
	s.Go(func(ctx context.Context) { control.Keys.Follow(ctx, version) })
	return control, nil
}

func (s *Server) policy() (policy access.Policy, err error) {
	s.AdminKey = s.Serving.AdminKey
	if s.AdminKey == "" {
		if s.AdminKey, err = access.AdminKey(s.Config.AdminKeyFile()); err != nil {
			return policy, err
		}
	}
	policy = access.Policy{AdminKey: s.AdminKey, Loopback: s.isLoopback(), Tokens: access.NewTokens(s.Serving.Issuer, s.Log)}
	policy.Public, err = s.Serving.publicScopes()
	if !policy.Loopback && len(policy.Public) == 0 {
		s.Log.Info("off loopback every request needs a key; --public read opens reading to all")
	}
	return policy, err
}

func (s *Server) isLoopback() bool {
	address, ok := s.Address.(*net.TCPAddr)
	return ok && address.IP.IsLoopback()
}

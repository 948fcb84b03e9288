package app

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"time"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/telemetry"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/kg"
)

// Serving is what the server is told besides Config. The zero value of each setting is safe.
type Serving struct {
	Listen string
	// Files are imported before the server is ready.
	Files []catalog.File
	// Watcher hears how start-up goes.
	Watcher Watcher

	// AdminKey takes the place of the one in the data folder.
	AdminKey string
	// Public are the scopes that need no key.
	Public         []string
	Issuer         access.Issuer
	AllowedHosts   []string
	CORSOrigins    []string
	TrustedProxies []string

	// These limits are the defaults if 0.
	RateLimit, MaxCost int
	CypherTimeout      time.Duration
	CypherConcurrency  int

	// CacheMaxAge is how long caches may reuse the answer to a GET.
	CacheMaxAge   time.Duration
	NoCompression bool

	LogRequests  bool
	OTLPEndpoint string
}

// Watcher shows slow work to whoever is waiting for it.
type Watcher interface {
	// Import runs an import, and shows its progress and its account.
	Import(ctx context.Context, a *App, file catalog.File) error
	// Finish waits for a job, and shows its progress.
	Finish(ctx context.Context, a *App, job *kg.Job) (*kg.Job, error)
	// Ready is called when all of start-up is done.
	Ready(*Server)
}

// check refuses a wrong setting before Neo4j is started for it.
func (s Serving) check() error {
	if min(s.RateLimit, s.MaxCost, s.CypherConcurrency) < 0 || min(s.CypherTimeout, s.CacheMaxAge) < 0 {
		return kg.Errorf(kg.Invalid, "--rate-limit, --max-cost, --cypher-timeout, --cypher-concurrency and --cache-max-age cannot be negative")
	}
	_, scopesErr := s.publicScopes()
	_, proxiesErr := s.proxies()
	_, collectorErr := telemetry.ParseCollector(s.OTLPEndpoint)
	return cmp.Or(scopesErr, proxiesErr, collectorErr, s.Issuer.Check(), web.CheckOrigins(s.CORSOrigins))
}

func (s Serving) publicScopes() ([]access.Scope, error) {
	scopes, err := access.ParseScopes(s.Public)
	for _, private := range []access.Scope{access.Admin, access.Customers} {
		if slices.Contains(scopes, private) {
			return nil, kg.Errorf(kg.Invalid, "the %s scope cannot be public", private)
		}
	}
	return scopes, err
}

func (s Serving) proxies() (networks []netip.Prefix, _ error) {
	for _, proxy := range s.TrustedProxies {
		network, err := netip.ParsePrefix(proxy)
		if address, notOne := netip.ParseAddr(proxy); notOne == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, kg.Errorf(kg.Invalid, "--trusted-proxies takes addresses and networks, such as 10.0.0.0/8, not %q", proxy)
		}
		networks = append(networks, network)
	}
	return networks, nil
}

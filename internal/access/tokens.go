package access

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"

	"github.com/winegraph/winegraph/kg"
)

// Issuer is the one source of JWTs that a server trusts.
type Issuer struct {
	// URL is what tokens carry as iss.
	URL string
	// Audience must be among a token's aud.
	Audience string
	// KeysURL is where its signing keys are. If empty, OpenID discovery finds them.
	KeysURL string
	// Scopes, parted by spaces, are what an MCP client should ask it for.
	Scopes string
}

// Tokens verifies JWTs.
type Tokens struct {
	issuer   Issuer
	client   *http.Client
	log      *slog.Logger
	verified *otter.Cache[string, bearer]

	mu       sync.Mutex
	verifier *oidc.IDTokenVerifier
	madeAt   time.Time
}

type bearer struct {
	Caller
	until time.Time
}

const (
	// trustTime is how long a signing key that the issuer has withdrawn may go on working.
	trustTime      = 10 * time.Minute
	verifiedTokens = 10_000
	issuerTimeout  = 5 * time.Second
)

// Check passes the zero Issuer, which accepts no tokens.
func (i Issuer) Check() error {
	switch {
	case i == Issuer{}:
		return nil
	case i.URL == "" || i.Audience == "":
		return kg.Errorf(kg.Invalid, "JWTs need both --jwt-issuer and --jwt-audience")
	case !isSecure(cmp.Or(i.KeysURL, i.URL)):
		return errInsecureKeys
	}
	return nil
}

var errInsecureKeys = kg.Errorf(kg.Invalid, "the issuer's keys must come from an https URL, or from this machine")

// NewTokens is nil for the zero Issuer. It does not call the issuer yet, so a server starts without it.
func NewTokens(issuer Issuer, log *slog.Logger) *Tokens {
	if issuer == (Issuer{}) {
		return nil
	}
	return &Tokens{
		issuer: issuer, log: log,
		client:   &http.Client{Timeout: issuerTimeout, Transport: sparing{rate.NewLimiter(1, 5)}},
		verified: otter.Must(&otter.Options[string, bearer]{MaximumSize: verifiedTokens}),
	}
}

func isSecure(location string) bool {
	parsed, err := url.Parse(location)
	if err != nil {
		return false
	}
	address, _ := netip.ParseAddr(parsed.Hostname())
	return parsed.Scheme == "https" || parsed.Scheme == "http" && (address.IsLoopback() || parsed.Hostname() == "localhost")
}

// sparing keeps forged tokens, each of which asks for the issuer's keys anew, from flooding it.
type sparing struct{ limiter *rate.Limiter }

func (s sparing) RoundTrip(request *http.Request) (*http.Response, error) {
	if !s.limiter.Allow() {
		return nil, errors.New("the issuer was asked a moment ago")
	}
	return http.DefaultTransport.RoundTrip(request)
}

func (t *Tokens) identify(ctx context.Context, token, hash string) (Caller, error) {
	if known, ok := t.verified.GetIfPresent(hash); ok && time.Now().Before(known.until) {
		return known.Caller, nil
	}
	verifier, err := t.currentVerifier(ctx)
	if err != nil {
		t.log.Warn("cannot reach the issuer of JWTs", "error", err)
		return Caller{}, kg.Errorf(kg.Unavailable, "the issuer of tokens cannot be reached; try again shortly")
	}
	valid, err := verifier.Verify(ctx, token)
	if _, expired := errors.AsType[*oidc.TokenExpiredError](err); expired {
		return Caller{}, kg.Errorf(kg.Unauthenticated, "this token has expired")
	}
	var claims map[string]any
	if err == nil {
		err = valid.Claims(&claims)
	}
	if err != nil {
		t.log.Debug("refused a token", "error", err)
		return Caller{}, kg.Errorf(kg.Unauthenticated, "this key or token is not valid")
	}
	known := bearer{Caller{Name: "jwt:" + valid.Subject, Scopes: scopesIn(claims, t.issuer.Audience)}, valid.Expiry}
	if latest := time.Now().Add(trustTime); known.until.After(latest) {
		known.until = latest
	}
	t.verified.Set(hash, known)
	return known.Caller, nil
}

func (t *Tokens) currentVerifier(ctx context.Context) (*oidc.IDTokenVerifier, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.madeAt) < trustTime {
		return t.verifier, nil
	}
	keysURL := t.issuer.KeysURL
	if keysURL == "" {
		provider, err := oidc.NewProvider(oidc.ClientContext(ctx, t.client), t.issuer.URL)
		if err != nil {
			return nil, err
		}
		var found struct {
			KeysURL string `json:"jwks_uri"`
		}
		if err := provider.Claims(&found); err != nil {
			return nil, err
		}
		keysURL = found.KeysURL
	}
	if !isSecure(keysURL) {
		return nil, errInsecureKeys
	}
	keys := oidc.NewRemoteKeySet(oidc.ClientContext(context.Background(), t.client), keysURL)
	t.verifier, t.madeAt = oidc.NewVerifier(t.issuer.URL, keys, &oidc.Config{
		ClientID: t.issuer.Audience,
		SupportedSigningAlgs: []string{
			oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.PS384, oidc.PS512, oidc.ES256, oidc.ES384, oidc.ES512, oidc.EdDSA,
		},
	}), time.Now()
	return t.verifier, nil
}

package web

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"

	"github.com/winegraph/winegraph/kg"
)

// Requests a second for each client, unless the operator sets a rate for all.
const (
	KeylessRate  = 100
	KeyedRate    = 5000
	LoopbackRate = 200_000
)

const (
	// burstSeconds is how long a client may save up its rate.
	burstSeconds = 3
	knownClients = 100_000
	// networkBits is the part of an IPv6 address that one subscriber cannot change.
	networkBits = 64
)

// client is whom a rate applies to: the holder of a key, or else an address.
type client struct {
	name    string
	address netip.Addr
	isLocal bool
}

type rates struct {
	forAll     int
	allowances *otter.Cache[client, allowance]
}

func newRates(forAll int) rates {
	return rates{forAll, otter.Must(&otter.Options[client, allowance]{MaximumSize: knownClients})}
}

func (r rates) of(name string, address netip.Addr) allowance {
	who, perSecond := client{name: name, isLocal: address.IsLoopback()}, KeyedRate
	if name == "" {
		who.address, perSecond = address, KeylessRate
		if network, err := address.Prefix(networkBits); err == nil {
			who.address = network.Addr()
		}
	}
	if known, ok := r.allowances.GetIfPresent(who); ok {
		return known
	}
	if r.forAll > 0 {
		perSecond = r.forAll
	} else if who.isLocal {
		perSecond = LoopbackRate
	}
	known, _ := r.allowances.SetIfAbsent(who, allowance{rate.NewLimiter(rate.Limit(perSecond), burstSeconds*perSecond), newEventBudget(perSecond)})
	return known
}

type allowance struct {
	bucket *rate.Limiter
	events *eventBudget
}

// spend never asks for more than half the bucket, so that no query is too dear ever to run.
func (a allowance) spend(requests int) error {
	if requests == 0 || a.bucket.AllowN(time.Now(), min(requests, a.bucket.Burst()/2)) {
		return nil
	}
	return kg.Errorf(kg.LimitExceeded, "over the rate limit of %.0f requests a second, in which each %d of a query's cost count as a request",
		a.bucket.Limit(), costPerRequest)
}

// clientAddress believes X-Forwarded-For as far back as proxies of ours wrote it. A proxy on
// this machine is ours.
func clientAddress(r *http.Request, proxies []netip.Prefix) netip.Addr {
	address := parseAddress(r.RemoteAddr)
	for _, hops := range slices.Backward(r.Header["X-Forwarded-For"]) {
		for _, hop := range slices.Backward(strings.Split(hops, ",")) {
			if !address.IsLoopback() && !slices.ContainsFunc(proxies, func(proxy netip.Prefix) bool { return proxy.Contains(address) }) {
				return address
			}
			address = parseAddress(strings.TrimSpace(hop))
		}
	}
	return address
}

// parseAddress returns the zero address, which is not on this machine, for anything else.
func parseAddress(text string) netip.Addr {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap()
	}
	address, _ := netip.ParseAddr(text)
	return address.Unmap()
}

package scrape

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/winegraph/winegraph/kg/ingest/page"
	"github.com/winegraph/winegraph/kg/retryafter"
)

const (
	// product is our name in User-Agent and robots.txt.
	product = "winegraph"

	maxAttempts    = 4
	maxRedirects   = 5
	requestTimeout = time.Minute
	// maxWait is the longest pause that is sat out. After a longer one, the user runs the scrape again.
	maxWait = 10 * time.Minute
	// maxTroubles is how many pages in a row may fail before a site is left alone.
	maxTroubles = 3
)

// site is one host.
type site struct {
	// given is whether the user named it. Any other is asked only for a robots.txt that has moved there.
	given bool
	// robots is by scheme, and absent until it has been fetched.
	robots map[string]*robots
	delay  time.Duration
	// lastRequest is when the last request ended, and notBefore when Retry-After allows the next.
	lastRequest, notBefore time.Time
	troubles               int
	halted                 bool
}

// site is the host with that siteKey.
func (c *Crawl) site(key string) *site {
	if c.sites[key] == nil {
		c.sites[key] = &site{robots: map[string]*robots{}, delay: c.config.Delay}
	}
	return c.sites[key]
}

// siteKey is the same for http and https on their usual ports, since one often redirects to the other.
func siteKey(address *url.URL) string {
	host := strings.ToLower(address.Host)
	if address.Scheme == "https" {
		return strings.TrimSuffix(host, ":443")
	}
	return strings.TrimSuffix(host, ":80")
}

// outcome is what a failure means for the rest of the crawl.
type outcome int

const (
	// gone pages will not get better.
	gone outcome = iota
	// offLimits pages must not be asked for.
	offLimits
	// later pages are tried again by the next run.
	later
	// halt leaves the whole site to the next run.
	halt
)

type fetchError struct {
	outcome outcome
	cause   string
}

func (e *fetchError) Error() string { return e.cause }

func failf(outcome outcome, format string, args ...any) error {
	return &fetchError{outcome, fmt.Sprintf(format, args...)}
}

type response struct {
	address *url.URL
	status  int
	header  http.Header
	body    []byte
	// peer is who answered: the site, or a proxy.
	peer netip.Addr
}

// fetchPage gets a page if its site allows it.
func (c *Crawl) fetchPage(ctx context.Context, address *url.URL) (response, error) {
	got, err := c.fetch(ctx, address, page.MaxBytes+1, c.checkPage)
	switch {
	case err != nil:
		return got, err
	case got.status == http.StatusUnauthorized, got.status == http.StatusPaymentRequired,
		got.status == http.StatusForbidden, got.status == http.StatusUnavailableForLegalReasons:
		return got, failf(halt, "the site refuses access (%s), and winegraph goes around no paywall or block", statusText(got.status))
	case got.status != http.StatusOK:
		return got, failf(gone, "the site answered %s", statusText(got.status))
	}
	return got, nil
}

func statusText(status int) string { return strconv.Itoa(status) + " " + http.StatusText(status) }

// checkPage holds a page to the hosts that were given, and to robots.txt. That file may itself
// redirect to any host, and its rules are then those of the host that was first asked.
func (c *Crawl) checkPage(ctx context.Context, address *url.URL) error {
	host := c.site(siteKey(address))
	if !host.given {
		return failf(offLimits, "it redirects to %s, on a host that was not given; give that address if you mean it", address)
	}
	if host.robots[address.Scheme] == nil {
		file := &url.URL{Scheme: address.Scheme, Host: address.Host, Path: "/robots.txt"}
		got, err := c.fetch(ctx, file, maxRobotsBytes, func(context.Context, *url.URL) error { return nil })
		if _, failed := errors.AsType[*fetchError](err); failed {
			// RFC 9309: a robots.txt that cannot be reached forbids everything; one that is absent, nothing.
			return failf(halt, "robots.txt cannot be read, so nothing may be fetched: %v", err)
		} else if err != nil {
			return err
		}
		var rules robots
		if got.status < http.StatusBadRequest {
			rules = parseRobots(string(got.body))
		}
		host.robots[address.Scheme], host.delay = &rules, max(host.delay, rules.delay)
	}
	if !host.robots[address.Scheme].allows(address) {
		return failf(offLimits, "robots.txt forbids %s", address.RequestURI())
	}
	return nil
}

// fetch follows redirects itself, so that each step is held to check and to its site's delays.
func (c *Crawl) fetch(ctx context.Context, address *url.URL, limit int64, check func(context.Context, *url.URL) error) (response, error) {
	var got response
	for range maxRedirects + 1 {
		err := check(ctx, address)
		if err != nil {
			return response{}, err
		}
		client := c.client
		if !c.site(siteKey(address)).given {
			client = publicClient(got.peer)
		}
		if got, err = c.fetchWithRetries(ctx, client, address, limit); err != nil || got.status/100 != 3 {
			return got, err
		}
		location := got.header.Get("Location")
		if address = resolve(address, location); address == nil {
			return got, failf(gone, "it redirects to %.200q, which is not a web address", location)
		}
	}
	return response{}, failf(gone, "it redirects more than %d times", maxRedirects)
}

func (c *Crawl) fetchWithRetries(ctx context.Context, client *http.Client, address *url.URL, limit int64) (response, error) {
	host := c.site(siteKey(address))
	for attempt := 1; ; attempt++ {
		if err := c.waitForTurn(ctx, host); err != nil {
			return response{}, err
		}
		got, err := c.request(ctx, client, address, limit)
		host.lastRequest = time.Now()
		if ctx.Err() != nil {
			return got, ctx.Err()
		}
		if refusal, refused := errors.AsType[*fetchError](err); refused {
			return got, refusal
		}
		if err == nil && got.status != http.StatusTooManyRequests && got.status != http.StatusRequestTimeout && got.status < 500 {
			return got, nil
		}
		if err == nil {
			err = errors.New("the site answered " + statusText(got.status))
		}
		if wait, asked := retryafter.Wait(got.header, host.lastRequest); asked {
			host.notBefore = host.lastRequest.Add(wait)
			if err := c.journal.add(entry{Site: siteKey(address), NotBefore: host.notBefore}); err != nil {
				return got, err
			}
		} else if attempt < maxAttempts {
			host.notBefore = host.lastRequest.Add(c.config.Delay << (attempt - 1))
		}
		switch {
		case attempt < maxAttempts:
		case got.status == http.StatusTooManyRequests:
			return got, failf(halt, "%v, %d times", err, maxAttempts)
		default:
			return got, failf(later, "%v, %d times", err, maxAttempts)
		}
	}
}

func (c *Crawl) waitForTurn(ctx context.Context, host *site) error {
	wait := max(time.Until(host.lastRequest.Add(host.delay)), time.Until(host.notBefore))
	switch {
	case host.halted:
		return failf(later, "it leads to a site that has stopped answering")
	case wait > maxWait:
		return failf(halt, "the site asks for a pause of %s", wait.Round(time.Second))
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return nil
	}
}

func (c *Crawl) request(ctx context.Context, client *http.Client, address *url.URL, limit int64) (response, error) {
	var peer netip.Addr
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(got httptrace.GotConnInfo) { peer = ipOf(got.Conn.RemoteAddr().String()) },
	})
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return response{}, err
	}
	request.Header.Set("User-Agent", c.userAgent())
	request.Header.Set("Accept", "text/html,application/xhtml+xml,text/plain;q=0.5")
	answer, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return response{}, failure.Err
	} else if err != nil {
		return response{}, err
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(io.LimitReader(answer.Body, limit))
	return response{address: address, status: answer.StatusCode, header: answer.Header, body: body, peer: peer}, err
}

func (c *Crawl) userAgent() string {
	return product + "/" + c.config.Version + " (+https://github.com/winegraph/winegraph)"
}

// resolve makes a link absolute and drops its fragment. It is nil unless it is a plain web address.
func resolve(base *url.URL, link string) *url.URL {
	address, err := base.Parse(link)
	if err != nil || link == "" || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" || address.User != nil {
		return nil
	}
	address.Fragment, address.RawFragment = "", ""
	if address.Path == "" {
		address.Path = "/"
	}
	return address
}

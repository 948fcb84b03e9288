// Package scrape fetches review pages politely: it names itself, obeys robots.txt, Crawl-delay and
// Retry-After, stays on the hosts that it was given, and resumes where it stopped.
package scrape

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/page"
)

// Defaults for Config.
const (
	DefaultDelay    = time.Second
	DefaultMaxPages = 1000
)

// maxLinks bounds the links that are taken from one page.
const maxLinks = 1000

// Config says how to crawl.
type Config struct {
	Profiles []*page.Profile
	// Dir holds the journals of unfinished crawls, and Restart discards this crawl's.
	Dir     string
	Restart bool
	// Delay is the least time between two requests to a site. Its robots.txt can only lengthen it.
	Delay time.Duration
	// MaxPages is how many pages one run fetches.
	MaxPages int
	// Version follows our name in User-Agent.
	Version string
	// OnPage, if set, hears of each page that was read.
	OnPage func(address string, reviews int)
}

// Report accounts for a run.
type Report struct {
	// Pages were read by this run, and Resumed by earlier ones. Reviews counts those of both.
	Pages   int `json:"pages"`
	Resumed int `json:"resumed"`
	Reviews int `json:"reviews"`
	// Pending pages are left to the next run.
	Pending int `json:"pending"`
	// Failed pages gave nothing. Skipped ones were linked to but are off limits.
	Failed  []Problem `json:"failed,omitempty"`
	Skipped []Problem `json:"skipped,omitempty"`
}

// Problem is why a page was not read.
type Problem struct {
	Address string `json:"address"`
	Cause   string `json:"cause"`
}

// link is a page to fetch.
type link struct {
	Address string `json:"address"`
	// Guessed marks an address made by counting up, where finding nothing is the end of the list.
	Guessed bool `json:"guessed,omitempty"`
	given   bool
}

// Crawl is one scrape of some addresses, which may take several runs.
type Crawl struct {
	config  Config
	client  *http.Client
	sites   map[string]*site
	journal journal
	queue   []link
	// seen holds every address that was queued; true means that it is done.
	seen   map[string]bool
	report Report
	// lastFirst is the first review of the last numbered page.
	lastFirst page.Review
}

// Open starts a crawl, or takes up the unfinished one of the same addresses. Close it.
func Open(addresses []string, config Config) (*Crawl, error) {
	config.MaxPages, config.Version = cmp.Or(config.MaxPages, DefaultMaxPages), cmp.Or(config.Version, "dev")
	c := &Crawl{config: config, sites: map[string]*site{}, seen: map[string]bool{}, client: newClient(http.DefaultTransport)}
	for _, given := range addresses {
		address := resolve(&url.URL{}, given)
		if address == nil {
			return nil, kg.Errorf(kg.Invalid, "give each address as http://… or https://…, with no user name or password")
		}
		c.site(siteKey(address)).given = true
		c.enqueue(link{Address: address.String(), given: true})
	}
	// What other profiles made of the pages is of no use.
	identity := slices.Sorted(maps.Keys(c.seen))
	for _, profile := range config.Profiles {
		identity = append(identity, profile.Digest())
	}
	var err error
	name := kg.Digest(identity...) + ".jsonl"
	if c.journal, err = openJournal(filepath.Join(config.Dir, name), config.Restart); err != nil {
		return nil, err
	}
	return c, nil
}

// Run writes the reviews of earlier runs and of this one to out, as JSON Lines for ingest.Read.
// A page that fails is in the report, and is not an error.
func (c *Crawl) Run(ctx context.Context, out io.Writer) (Report, error) {
	reviews := json.NewEncoder(out)
	err := c.journal.replay(func(earlier entry) error {
		if earlier.Site != "" {
			c.site(earlier.Site).notBefore = earlier.NotBefore
			return nil
		}
		c.report.Resumed++
		return c.accept(earlier, reviews)
	})
	for fetched := 0; err == nil && len(c.queue) > 0; c.queue = c.queue[1:] {
		next := c.queue[0]
		address := resolve(&url.URL{}, next.Address)
		switch {
		case c.seen[next.Address] || address == nil:
		case !c.site(siteKey(address)).given:
			c.report.Skipped = append(c.report.Skipped, Problem{next.Address, "it is on a host that was not given"})
		case c.site(siteKey(address)).halted || fetched == c.config.MaxPages:
			c.report.Pending++
		default:
			fetched++
			err = c.visit(ctx, next, address, reviews)
		}
	}
	return c.report, err
}

// Finish forgets a crawl that has nothing pending, so that the next one fetches afresh. Call it
// once the reviews are stored.
func (c *Crawl) Finish() error {
	if c.report.Pending > 0 {
		return nil
	}
	return os.Remove(c.journal.file.Name())
}

// Close releases the journal and the connections.
func (c *Crawl) Close() error {
	c.client.CloseIdleConnections()
	return c.journal.file.Close()
}

func (c *Crawl) enqueue(next link) {
	if _, queued := c.seen[next.Address]; !queued {
		c.seen[next.Address] = false
		c.queue = append(c.queue, next)
	}
}

func (c *Crawl) accept(done entry, reviews *json.Encoder) error {
	c.seen[done.Address] = true
	for _, next := range done.Links {
		c.enqueue(next)
	}
	for _, review := range done.Reviews {
		c.report.Reviews++
		if err := reviews.Encode(review); err != nil {
			return err
		}
	}
	return nil
}

func (c *Crawl) visit(ctx context.Context, next link, address *url.URL, reviews *json.Encoder) error {
	host := c.site(siteKey(address))
	done, err := c.read(ctx, address)
	if failure, failed := errors.AsType[*fetchError](err); failed {
		c.note(next, host, failure)
		return nil
	} else if err != nil {
		return err
	}
	host.troubles = 0
	c.report.Pages++
	if c.config.OnPage != nil {
		c.config.OnPage(next.Address, len(done.Reviews))
	}
	if err := c.journal.add(done); err != nil {
		return err
	}
	return c.accept(done, reviews)
}

func (c *Crawl) note(next link, host *site, failure *fetchError) {
	problem := Problem{next.Address, failure.cause}
	switch {
	case failure.outcome == gone && next.Guessed:
		return
	case failure.outcome == offLimits && !next.given:
		c.report.Skipped = append(c.report.Skipped, problem)
		return
	case failure.outcome >= later:
		c.report.Pending++
		host.troubles++
		host.halted = failure.outcome == halt || host.troubles == maxTroubles
	}
	c.report.Failed = append(c.report.Failed, problem)
}

func (c *Crawl) read(ctx context.Context, address *url.URL) (entry, error) {
	got, err := c.fetchPage(ctx, address)
	if err != nil {
		return entry{}, err
	}
	found, err := page.Parse(bytes.NewReader(got.body), got.header.Get("Content-Type"), c.config.Profiles)
	if err != nil {
		return entry{}, failf(gone, "%v", err)
	}
	base := cmp.Or(resolve(got.address, found.Base), got.address)
	for _, review := range found.Reviews {
		review["url"] = cmp.Or(review["url"], got.address.String())
		for _, name := range []string{page.OfferURL, page.Image} {
			if linked, err := base.Parse(review[name]); err == nil && review[name] != "" {
				review[name] = linked.String()
			}
		}
	}
	done := entry{Address: address.String(), Reviews: found.Reviews}
	for _, target := range slices.Concat(found.Follow[:min(len(found.Follow), maxLinks)], found.Next[:min(len(found.Next), maxLinks)]) {
		if linked := resolve(base, target); linked != nil {
			if _, queued := c.seen[linked.String()]; !queued {
				done.Links = append(done.Links, link{Address: linked.String()})
			}
		}
	}
	// Past its end, a numbered list may repeat its last page, so only news counts up.
	if found.PageParameter != "" && len(found.Next) == 0 && (len(done.Links) > 0 || c.isNew(found.Reviews)) {
		done.Links = append(done.Links, link{Address: nextNumber(got.address, found.PageParameter), Guessed: true})
	}
	return done, nil
}

// isNew reports whether a page has reviews, and they are not those of the page before.
func (c *Crawl) isNew(reviews []page.Review) bool {
	if len(reviews) == 0 {
		return false
	}
	first := maps.Clone(reviews[0])
	delete(first, "url")
	repeated := maps.Equal(first, c.lastFirst)
	c.lastFirst = first
	return !repeated
}

func nextNumber(address *url.URL, parameter string) string {
	query := address.Query()
	number, err := strconv.Atoi(query.Get(parameter))
	if err != nil {
		number = 1
	}
	query.Set(parameter, strconv.Itoa(number+1))
	next := *address
	next.RawQuery = query.Encode()
	return next.String()
}

package scrape_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/page"
	"github.com/winegraph/winegraph/kg/ingest/scrape"
)

type routes map[string]http.HandlerFunc

// site is a server on loopback that notes what it is asked.
type site struct {
	*httptest.Server
	mutex sync.Mutex
	paths []string
	times []time.Time
}

func newSite(t *testing.T, pages routes) *site {
	s := &site{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Regexp(t, `^winegraph/\S+ \(\+https://`, r.UserAgent())
		s.mutex.Lock()
		s.paths, s.times = append(s.paths, r.URL.RequestURI()), append(s.times, time.Now())
		s.mutex.Unlock()
		if handle := pages[r.URL.RequestURI()]; handle != nil {
			handle(w, r)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *site) asked() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.paths)
}

func text(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
}

func wine(title, next string) http.HandlerFunc {
	return text(`<p itemscope itemtype="/Product"><b itemprop="name">` + title + `</b><i itemprop="description">Plum.</i><a rel="next" href="` + next + `">`)
}

func status(code int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if len(header) == 2 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(code)
	}
}

// atFirst answers the first n requests one way, and the rest another.
func atFirst(n int32, first, then http.HandlerFunc) http.HandlerFunc {
	var calls atomic.Int32
	return func(w http.ResponseWriter, r *http.Request) {
		if calls.Add(1) <= n {
			first(w, r)
		} else {
			then(w, r)
		}
	}
}

// run scrapes to the end, and returns the titles that it found.
func run(t *testing.T, config scrape.Config, addresses ...string) ([]string, scrape.Report) {
	t.Helper()
	var err error
	config.Profiles, err = page.Profiles()
	require.NoError(t, err)
	if config.Dir == "" {
		config.Dir = t.TempDir()
	}
	crawl, err := scrape.Open(addresses, config)
	require.NoError(t, err)
	defer crawl.Close()
	var out bytes.Buffer
	report, err := crawl.Run(t.Context(), &out)
	require.NoError(t, err)
	require.NoError(t, crawl.Finish())

	var titles []string
	for line := range bytes.Lines(out.Bytes()) {
		var review page.Review
		require.NoError(t, json.Unmarshal(line, &review))
		require.NotEmpty(t, review["url"])
		titles = append(titles, review["title"])
	}
	return titles, report
}

func TestFollowsPaginationOnce(t *testing.T) {
	s := newSite(t, routes{"/": wine("Elm", "old"), "/old": status(301, "Location", "/a/2"), "/a/2": wine("Oak", "3#top"), "/a/3": wine("Ash", "/")})
	titles, report := run(t, scrape.Config{}, s.URL)
	assert.Equal(t, []string{"Elm", "Oak", "Ash"}, titles)
	assert.Equal(t, scrape.Report{Pages: 3, Reviews: 3}, report)
	assert.Equal(t, []string{"/robots.txt", "/", "/old", "/a/2", "/a/3"}, s.asked())
}

func TestCountsUpAListWithoutANextLink(t *testing.T) {
	list := func(link string) http.HandlerFunc { return text(`<a class="ratings-block__cta" href="` + link + `">`) }
	for name, last := range map[string]http.HandlerFunc{"empty": text("<p>No results"), "absent": nil, "repeated": list("/b")} {
		s := newSite(t, routes{"/": list("/a"), "/?page=2": list("/b"), "/?page=3": last, "/a": wine("Elm", ""), "/b": wine("Oak", "")})
		titles, report := run(t, scrape.Config{}, s.URL)
		assert.Equal(t, []string{"Elm", "Oak"}, titles, name)
		assert.Empty(t, report.Failed, name)
		assert.NotContains(t, s.asked(), "/?page=4", name)
	}
}

func TestObeysRobots(t *testing.T) {
	s := newSite(t, routes{
		"/robots.txt": text("User-agent: *\nDisallow: /private\nCrawl-delay: 0.05"),
		"/":           wine("Elm", "/private/2"), "/door": status(302, "Location", "/private/3"),
	})
	titles, report := run(t, scrape.Config{}, s.URL, s.URL+"/private/1", s.URL+"/door")
	assert.Equal(t, []string{"Elm"}, titles)
	assert.Len(t, report.Failed, 2)
	assert.Equal(t, []scrape.Problem{{s.URL + "/private/2", "robots.txt forbids /private/2"}}, report.Skipped)
	require.Equal(t, []string{"/robots.txt", "/", "/door"}, s.asked())
	for i := range 2 {
		assert.GreaterOrEqual(t, s.times[i+1].Sub(s.times[i]), 50*time.Millisecond)
	}
}

func TestAnUnreadableRobotsForbidsEverything(t *testing.T) {
	s := newSite(t, routes{"/robots.txt": status(503), "/": wine("Elm", "")})
	_, report := run(t, scrape.Config{}, s.URL)
	assert.Contains(t, report.Failed[0].Cause, "robots.txt cannot be read")
	assert.NotContains(t, s.asked(), "/")
}

func TestFollowsRobotsToAnotherHost(t *testing.T) {
	other := newSite(t, routes{"/rules": text("User-agent: *\nDisallow: /private"), "/": wine("Oak", "")})
	s := newSite(t, routes{"/robots.txt": status(301, "Location", other.URL+"/rules"), "/": wine("Elm", other.URL)})
	titles, report := run(t, scrape.Config{}, s.URL, s.URL+"/private")
	assert.Equal(t, []string{"Elm"}, titles)
	assert.Equal(t, []scrape.Problem{{s.URL + "/private", "robots.txt forbids /private"}}, report.Failed)
	assert.Equal(t, []string{"/rules"}, other.asked(), "the other host's pages stay off limits")
}

func TestThePauseOfTheHostOfRobotsHoldsForTheNextRun(t *testing.T) {
	other := newSite(t, routes{"/": status(503, "Retry-After", "7200")})
	s, config := newSite(t, routes{"/robots.txt": status(301, "Location", other.URL)}), scrape.Config{Dir: t.TempDir()}
	for range 2 {
		_, report := run(t, config, s.URL)
		assert.Contains(t, report.Failed[0].Cause, "asks for a pause")
		assert.Zero(t, report.Resumed)
		assert.Len(t, other.asked(), 1)
	}
}

func TestRobotsCannotLeadToAnotherPrivateAddress(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.2:0")
	if err != nil {
		t.Skip("needs a second loopback address")
	}
	private := &httptest.Server{Listener: listener, Config: &http.Server{
		Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the private address was asked") }),
	}}
	private.Start()
	defer private.Close()
	s := newSite(t, routes{"/robots.txt": status(302, "Location", private.URL), "/": wine("Elm", "")})
	_, report := run(t, scrape.Config{}, s.URL)
	assert.Contains(t, report.Failed[0].Cause, "the private address 127.0.0.2")
	assert.Equal(t, []string{"/robots.txt"}, s.asked())
}

func TestWaitsOutRetryAfter(t *testing.T) {
	s := newSite(t, routes{"/": atFirst(1, status(429, "Retry-After", "1"), wine("Elm", ""))})
	titles, _ := run(t, scrape.Config{}, s.URL)
	assert.Equal(t, []string{"Elm"}, titles)
	require.Len(t, s.asked(), 3)
	assert.GreaterOrEqual(t, s.times[2].Sub(s.times[1]), time.Second)
}

func TestALongRetryAfterHoldsForTheNextRunToo(t *testing.T) {
	s, config := newSite(t, routes{"/": status(503, "Retry-After", "7200")}), scrape.Config{Dir: t.TempDir()}
	for range 2 {
		_, report := run(t, config, s.URL)
		assert.Contains(t, report.Failed[0].Cause, "asks for a pause")
		assert.Equal(t, []string{"/robots.txt", "/"}, s.asked())
	}
}

func TestStopsAtABlock(t *testing.T) {
	s := newSite(t, routes{"/a": status(403), "/b": wine("Elm", "")})
	_, report := run(t, scrape.Config{}, s.URL+"/a", s.URL+"/b")
	assert.Contains(t, report.Failed[0].Cause, "403")
	assert.Equal(t, 2, report.Pending)
	assert.Equal(t, []string{"/robots.txt", "/a"}, s.asked())
}

func TestStaysOnTheHostsThatItWasGiven(t *testing.T) {
	other := newSite(t, routes{"/": wine("Oak", "")})
	s := newSite(t, routes{"/": wine("Elm", other.URL), "/away": status(302, "Location", other.URL)})
	titles, report := run(t, scrape.Config{}, s.URL, s.URL+"/away")
	assert.Equal(t, []string{"Elm"}, titles)
	assert.Len(t, report.Skipped, 1)
	assert.Contains(t, report.Failed[0].Cause, "a host that was not given")
	assert.Empty(t, other.asked())
}

func TestAPageThatYieldsNothingFails(t *testing.T) {
	s := newSite(t, routes{"/login": text(`<p>Please log in.`), "/loop": status(302, "Location", "/loop"), "/endless": func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 1<<20))
		}
	}})
	_, report := run(t, scrape.Config{}, s.URL+"/login", s.URL+"/loop", s.URL+"/endless", s.URL+"/absent")
	require.Len(t, report.Failed, 4)
	for i, cause := range []string{"no reviews found", "redirects more than", "larger than", "404"} {
		assert.Contains(t, report.Failed[i].Cause, cause)
	}
}

func TestResumes(t *testing.T) {
	s := newSite(t, routes{"/": wine("Elm", "/2"), "/2": wine("Oak", "/3"), "/3": atFirst(4, status(500), wine("Ash", ""))})
	dir := t.TempDir()
	_, report := run(t, scrape.Config{Dir: dir, MaxPages: 1}, s.URL)
	assert.Equal(t, scrape.Report{Pages: 1, Reviews: 1, Pending: 1}, report)
	_, report = run(t, scrape.Config{Dir: dir}, s.URL)
	assert.Contains(t, report.Failed[0].Cause, "500")

	// A crash in the middle of a line loses nothing before it.
	journals, err := filepath.Glob(filepath.Join(dir, "*"))
	require.NoError(t, err)
	journal, err := os.OpenFile(journals[0], os.O_APPEND|os.O_WRONLY, 0)
	require.NoError(t, err)
	_, err = io.WriteString(journal, `{"address":"ht`)
	require.NoError(t, err)
	require.NoError(t, journal.Close())

	before := len(s.asked())
	titles, report := run(t, scrape.Config{Dir: dir}, s.URL)
	assert.Equal(t, []string{"Elm", "Oak", "Ash"}, titles)
	assert.Equal(t, scrape.Report{Pages: 1, Resumed: 2, Reviews: 3}, report)
	assert.Equal(t, []string{"/robots.txt", "/3"}, s.asked()[before:])

	_, report = run(t, scrape.Config{Dir: dir}, s.URL)
	assert.Equal(t, scrape.Report{Pages: 3, Reviews: 3}, report, "a finished crawl starts afresh")
}

func TestOpenRefuses(t *testing.T) {
	s, config := newSite(t, nil), scrape.Config{Dir: t.TempDir()}
	for _, address := range []string{"file:///page.html", "page.html", "http://name:secret@" + s.Listener.Addr().String()} {
		_, err := scrape.Open([]string{address}, config)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err), address)
	}
	first, err := scrape.Open([]string{s.URL}, config)
	require.NoError(t, err)
	defer first.Close()
	_, err = scrape.Open([]string{s.URL}, config)
	assert.Equal(t, kg.Conflict, kg.CodeOf(err))
}

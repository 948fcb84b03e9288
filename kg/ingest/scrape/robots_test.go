package scrape

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRobots(t *testing.T) {
	rules := parseRobots("\ufeffDisallow: /orphan\nUser-agent: *\nDisallow: /\n\nUser-agent: other\r\nuser-agent: WineGraph/1 # us\r\n" +
		"Disallow: /list\nAllow: /list/open\nnonsense\nCrawl-delay: 2.5\nDisallow: /*.pdf$\nDisallow: /*?sort=\n" +
		"User-agent: winegraph\nDisallow: /caf%C3%A9\nDisallow: /tie\nAllow: /tie\nDisallow:\nUser-agent: wine\nDisallow: /a\n")
	assert.Equal(t, 2500*time.Millisecond, rules.delay)
	for path, want := range map[string]bool{
		"/": true, "/a": true, "/orphan": true, "/list/2": false, "/%6Cist": false, "/List": true, "/list/open/2": true,
		"/a.pdf": false, "/a.pdf.pdf": false, "/a.pdf?x": true, "/a?sort=1": false, "/café": false, "/tie": true,
	} {
		address, err := url.Parse(path)
		require.NoError(t, err)
		assert.Equal(t, want, rules.allows(address), path)
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2021, 5, 1, 0, 0, 0, 0, time.UTC)
	for _, value := range []string{"120", "Sat, 01 May 2021 00:02:00 GMT"} {
		until, asked := retryAfter(http.Header{"Retry-After": {value}}, now)
		assert.True(t, asked)
		assert.Equal(t, 2*time.Minute, until.Sub(now))
	}
}

func FuzzRobots(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /a*b$\nAllow: /%7e\nCrawl-delay: 1e99", "/a%2Fb")
	f.Fuzz(func(t *testing.T, text, path string) {
		rules := parseRobots(text)
		require.GreaterOrEqual(t, rules.delay, time.Duration(0))
		address := &url.URL{Path: "/" + path}
		allowed := rules.allows(address)
		rules.rules = append(rules.rules, robotsRule{"/", true})
		require.True(t, !allowed || rules.allows(address), "one more Allow forbids nothing")
	})
}

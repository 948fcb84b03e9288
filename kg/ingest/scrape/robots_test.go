package scrape

import (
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

func TestRobotsAndPercentEncoding(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		matches       bool
	}{
		// RFC 9309, figures 4 and 6.
		{"/foo/bar?baz=https://foo.bar", "/foo/bar?baz=https%3A%2F%2Ffoo.bar", true},
		{"/foo/bar?baz=https%3A%2F%2Ffoo.bar", "/foo/bar?baz=https://foo.bar", true},
		{"/foo/bar/ツ", "/foo/bar/%E3%83%84", true},
		{"/foo/bar/%62%61%7A", "/foo/bar/baz", true},
		{"/path/file-with-a-%2A.html", "/path/file-with-a-*.html", true},
		{"/path/foo-%24", "/path/foo-$", true},

		{"/a%2ab", "/a%2Ab", true},
		{"/a%2Ab", "/axb", false},
		{"/a%24", "/a", false},
		{"/a%24$", "/a$b", false},
		{"/a$b", "/a%24b", true},
		{"/*2A", "/a*", false},
		{"/a%252A", "/a*", false},
		{"/a%2Fb", "/a/b", false},
		{"/*?", "/a%3Fb", false},
		{"/*%2Fb", "/?to=a%2fb", true},
		{"/*://", "/?to=http%3A%2F%2Fa", true},
	} {
		address, err := url.Parse(c.path)
		require.NoError(t, err)
		rules := parseRobots("User-agent: *\nDisallow: " + c.pattern)
		assert.Equal(t, c.matches, !rules.allows(address), "%s against %s", c.pattern, c.path)
	}
}

func TestIsPublic(t *testing.T) {
	for _, address := range []string{"127.0.0.1:80", "0.0.0.0:80", "10.0.0.1:80", "169.254.0.1:80", "100.64.0.1:80", "[::1]:80", "[fd00::1]:80", "[::ffff:100.64.0.1]:80"} {
		assert.False(t, isPublic(ipOf(address)), address)
	}
	for _, address := range []string{"203.0.113.1:80", "[2001:db8::1]:80"} {
		assert.True(t, isPublic(ipOf(address)), address)
	}
}

func FuzzRobots(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /a*b$\nAllow: /%7e\nCrawl-delay: 1e99", "/a%2Fb")
	f.Fuzz(func(t *testing.T, text, path string) {
		rules := parseRobots(text)
		require.GreaterOrEqual(t, rules.delay, time.Duration(0))
		address := &url.URL{Path: "/" + path}
		allowed := rules.allows(address)
		rules.rules = append(rules.rules, newRule("/", true))
		require.True(t, !allowed || rules.allows(address), "one more Allow forbids nothing")
	})
}

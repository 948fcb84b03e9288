package pretrained

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	content = "0123456789abcdefghij"
	etag    = `"1"`
)

// mockHub gives its answers in turn, and then repeats the last.
type mockHub struct {
	download
	path   string
	mutex  sync.Mutex
	ranges []string
}

func newMockHub(t *testing.T, answers ...http.HandlerFunc) *mockHub {
	hub := &mockHub{path: filepath.Join(t.TempDir(), "file")}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		hub.mutex.Lock()
		answer := answers[min(len(hub.ranges), len(answers)-1)]
		hub.ranges = append(hub.ranges, r.Header.Get("Range"))
		hub.mutex.Unlock()
		answer(w, r)
	}))
	t.Cleanup(server.Close)
	hub.download = download{url: server.URL, firstWait: time.Millisecond, stallTimeout: time.Minute, logger: slog.New(slog.DiscardHandler)}
	return hub
}

// asked lists the Range header of each request.
func (h *mockHub) asked() []string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return slices.Clone(h.ranges)
}

func (h *mockHub) mustGet(t *testing.T, want string) {
	t.Helper()
	require.NoError(t, h.to(t.Context(), h.path))
	got, err := os.ReadFile(h.path)
	require.NoError(t, err)
	assert.Equal(t, want, string(got))
	assert.NoFileExists(t, h.path+".partial")
	assert.NoFileExists(t, h.path+".etag")
}

func serveFile(text, etag string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", etag)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(text))
	}
}

// shortWriter sends only the first two bytes of a body.
type shortWriter struct{ http.ResponseWriter }

func (w shortWriter) Write(body []byte) (int, error) {
	written, _ := w.ResponseWriter.Write(body[:2])
	w.ResponseWriter.(http.Flusher).Flush()
	return written, io.ErrShortWrite
}

func breakOff(etag string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { serveFile(content, etag)(shortWriter{w}, r) }
}

func refuse(status int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if len(header) == 2 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
	}
}

func TestADownloadThatGetsFurtherNeverRunsOutOfTries(t *testing.T) {
	hub := newMockHub(t, breakOff(etag))
	hub.mustGet(t, content)
	assert.Len(t, hub.asked(), len(content)/2)
	assert.Equal(t, []string{"", "bytes=2-", "bytes=4-"}, hub.asked()[:3])
}

func TestAStalledDownloadResumes(t *testing.T) {
	silence := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	hub := newMockHub(t, silence, func(w http.ResponseWriter, r *http.Request) {
		breakOff(etag)(w, r)
		silence(w, r)
	}, serveFile(content, etag))
	hub.stallTimeout = time.Second
	hub.mustGet(t, content)
	assert.Equal(t, []string{"", "", "bytes=2-"}, hub.asked())
}

func TestTheNextDownloadResumesOneThatFailed(t *testing.T) {
	hub := newMockHub(t, breakOff(etag), refuse(http.StatusNotFound), serveFile(content, etag))
	require.ErrorContains(t, hub.to(t.Context(), hub.path), "404")
	assert.NoFileExists(t, hub.path)
	hub.mustGet(t, content)
	assert.Equal(t, []string{"", "bytes=2-", "bytes=2-"}, hub.asked())
}

func TestTheNextDownloadResumesOneThatWasCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	hub := newMockHub(t, breakOff(etag), func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}, serveFile(content, etag))
	require.ErrorIs(t, hub.to(ctx, hub.path), context.Canceled)
	hub.mustGet(t, content)
	assert.Equal(t, []string{"", "bytes=2-", "bytes=2-"}, hub.asked())
}

func TestTwoVersionsOfAFileAreNeverJoined(t *testing.T) {
	ignoringIfRange := func(text, etag string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			r.Header.Del("If-Range")
			serveFile(text, etag)(w, r)
		}
	}
	newMockHub(t, breakOff(etag), serveFile("changed", `"2"`)).mustGet(t, "changed")
	newMockHub(t, breakOff(etag), ignoringIfRange("changed", `"2"`)).mustGet(t, "changed")
	newMockHub(t, breakOff(etag), ignoringIfRange("c", `"2"`)).mustGet(t, "c")
	newMockHub(t, breakOff(""), ignoringIfRange("changed", "")).mustGet(t, "changed")
	newMockHub(t, breakOff(`W/"1"`), ignoringIfRange("changed", `W/"1"`)).mustGet(t, "changed")
}

func TestADownloadWaitsAsItIsAsked(t *testing.T) {
	for header, value := range map[string]string{"Retry-After": "1", "RateLimit": `"resolvers";r=0;t=1`} {
		hub, start := newMockHub(t, refuse(http.StatusTooManyRequests, header, value), serveFile(content, etag)), time.Now()
		hub.mustGet(t, content)
		assert.GreaterOrEqual(t, time.Since(start), time.Second, header)
	}
}

func TestADownloadGivesUpAndSaysWhy(t *testing.T) {
	for cause, c := range map[string]struct {
		answer   http.HandlerFunc
		requests int
	}{
		"503":             {refuse(http.StatusServiceUnavailable), maxTries},
		"unexpected EOF":  {breakOff(""), maxTries},
		"404":             {refuse(http.StatusNotFound), 1},
		"HF_TOKEN":        {refuse(http.StatusUnauthorized), 1},
		"a pause of 1h":   {refuse(http.StatusTooManyRequests, "Retry-After", "3600"), 1},
		"larger than 2":   {refuse(http.StatusOK, "Content-Length", strconv.Itoa(maxFileBytes+1)), 1},
		"redirects more ": {refuse(http.StatusFound, "Location", "/"), maxRedirects + 1},
	} {
		hub := newMockHub(t, c.answer)
		assert.ErrorContains(t, hub.to(t.Context(), hub.path), cause)
		assert.Len(t, hub.asked(), c.requests, cause)
		assert.NoFileExists(t, hub.path, cause)
		assert.NoFileExists(t, hub.path+".partial", cause)
	}
}

func TestDownloadsOfOneFileTakeTurns(t *testing.T) {
	hub := newMockHub(t, serveFile(content, etag))
	lock, err := lockFile(t.Context(), hub.path+".lock")
	require.NoError(t, err)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, hub.to(cancelled, hub.path), context.Canceled)

	var downloads sync.WaitGroup
	for range 4 {
		downloads.Go(func() { assert.NoError(t, hub.to(t.Context(), hub.path)) })
	}
	require.NoError(t, lock.Close())
	downloads.Wait()
	assert.Len(t, hub.asked(), 1)
}

func TestTheTokenGoesToTheHubAlone(t *testing.T) {
	t.Setenv("HF_TOKEN", "hf_test\n")
	wanting := func(authorization string, answer http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			assert.Equal(t, authorization, r.Header.Get("Authorization"))
			answer(w, r)
		}
	}
	cdn := newMockHub(t, wanting("", refuse(http.StatusFound, "Location", "/again")), wanting("", serveFile(content, etag)))
	hub := newMockHub(t,
		wanting("Bearer hf_test", refuse(http.StatusTemporaryRedirect, "Location", "/renamed")),
		wanting("Bearer hf_test", refuse(http.StatusFound, "Location", cdn.url)))
	got, err := Hub{Folder: t.TempDir(), Endpoint: hub.url}.read(t.Context(), "owner/name", "file")
	require.NoError(t, err)
	assert.Equal(t, content, string(got))
}

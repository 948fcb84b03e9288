package e2e_test

import (
	"bufio"
	"fmt"
	"net/http"
	"net/url"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

func liveHeap() int {
	runtime.GC()
	runtime.GC() // The second empties the pools.
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestSubscribersHaveABudget(t *testing.T) {
	g := apptest.NewGraph(t)
	const reviews = 12
	g.MustRun("import", lots(t, 0, reviews))

	t.Run("costly events are slowed, and all arrive", func(t *testing.T) {
		slow := *g
		slow.Serving.RateLimit = 5 // 50,000 of cost a second, and 150,000 saved up
		keyless := apptest.Client{T: t, URL: slow.Serve().URL}
		began := time.Now()
		// Each event costs over 25,000.
		next := subscribeToEvents(t, keyless, `subscription { reviewAdded(after: 0) { id wine { reviews(first: 1000) { nodes { mentions { negated } } } } } }`)
		seen := map[string]bool{}
		for range reviews {
			event := next()
			require.False(t, event.Get("errors").Exists(), event.Raw)
			seen[event.Get("data.reviewAdded.id").Str] = true
		}
		assert.Len(t, seen, reviews)
		assert.Greater(t, time.Since(began), 3*time.Second)
		assert.Empty(t, keyless.Post(anyRead, nil).Code(), "its requests have a budget of their own")
	})

	s := g.Serve()
	large := "subscription { reviewAdded { id"
	for i := range 100 {
		large += fmt.Sprintf(" t%d: text", i)
	}
	large += " } }"
	// addLong makes an event of about 1 MB for that subscription.
	addLong := func(title string) string {
		return s.Query(`mutation ($title: String, $text: String) { addReview(input: {wine: {title: $title}, text: $text}) { review { id } } }`,
			apptest.Vars{"title": title, "text": strings.Repeat("Long and slow. ", 660)}).Get("addReview.review.id").Str
	}
	openLarge := func(t *testing.T) *bufio.Reader {
		response := openRaw(t, s.Client, http.MethodGet, "/graphql?query="+url.QueryEscape(large), "", "Accept", "text/event-stream")
		t.Cleanup(func() { response.Body.Close() })
		return bufio.NewReader(response.Body)
	}
	skipEvent := func(stream *bufio.Reader) error {
		for {
			if line, err := stream.ReadString('\n'); err != nil || strings.HasPrefix(line, "data: {") {
				return err
			}
		}
	}

	t.Run("an event that was sent is not kept", func(t *testing.T) {
		streams := make([]*bufio.Reader, 60)
		for i := range streams {
			streams[i] = openLarge(t)
		}
		before := liveHeap()
		addLong("Alder 2020")
		failures := make(chan error)
		for _, stream := range streams {
			go func() { failures <- skipEvent(stream) }()
		}
		for range streams {
			assert.NoError(t, <-failures)
		}
		assert.Less(t, liveHeap()-before, 20<<20)
	})

	t.Run("those that read nothing are dropped, and do not hold up one that reads", func(t *testing.T) {
		const stalled, writes = 20, 16
		var streams []*bufio.Reader
		var sockets []graphQLSocket
		for range stalled {
			socket, err := dialGraphQL(t, s.Client, s.URL)
			require.NoError(t, err)
			socket.SetReadLimit(-1)
			socket.send("subscribe", "1", apptest.Vars{"query": large})
			streams, sockets = append(streams, openLarge(t)), append(sockets, socket)
		}
		next, began := subscribeToEvents(t, s.Client, `subscription { reviewAdded { id } }`), time.Now()
		for i := range writes {
			id := addLong(fmt.Sprint("Birch ", 2000+i))
			require.Equal(t, id, next().Get("data.reviewAdded.id").Str)
		}
		require.Less(t, time.Since(began), 30*time.Second, "by then any client that reads nothing is dropped")
		dropped := 0
		for n := range stalled {
			var streamErr, socketErr error
			for i := 0; i < writes && streamErr == nil; i++ {
				streamErr = skipEvent(streams[n])
			}
			for i := 0; i < writes && socketErr == nil; i++ {
				_, socketErr = sockets[n].await("next")
			}
			for _, err := range []error{streamErr, socketErr} {
				if err != nil {
					dropped++
				}
			}
		}
		assert.GreaterOrEqual(t, dropped, 2*stalled-18, "17 events are just over the limit, and one more may follow")
	})
}

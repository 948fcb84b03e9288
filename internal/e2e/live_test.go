package e2e_test

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// subscribeToEvents returns once the subscription stands. Its function gives an empty result after the last event.
func subscribeToEvents(t *testing.T, c apptest.Client, query string, operationName ...string) func() gjson.Result {
	t.Helper()
	request := url.Values{"query": {query}, "operationName": operationName}
	response := openRaw(t, c, http.MethodGet, "/graphql?"+request.Encode(), "", "Accept", "text/event-stream")
	t.Cleanup(func() { response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func() gjson.Result {
		for lines.Scan() {
			if data, found := strings.CutPrefix(lines.Text(), "data:"); found {
				return gjson.Parse(data)
			}
		}
		return gjson.Result{}
	}
}

type graphQLSocket struct {
	*websocket.Conn
	t *testing.T
}

func dialGraphQL(t *testing.T, c apptest.Client, origin string) (graphQLSocket, error) {
	//nolint:bodyclose // The library closes it.
	conn, _, err := websocket.Dial(t.Context(), c.URL+"/graphql", &websocket.DialOptions{
		Subprotocols: []string{"graphql-transport-ws"}, HTTPHeader: http.Header{"Origin": {origin}},
	})
	socket := graphQLSocket{conn, t}
	if err == nil {
		t.Cleanup(func() { _ = conn.CloseNow() })
		socket.send("connection_init", "", apptest.Vars{"Authorization": "Bearer " + c.Key})
	}
	return socket, err
}

func (s graphQLSocket) send(kind, id string, payload any) {
	require.NoError(s.t, wsjson.Write(s.t.Context(), s.Conn, apptest.Vars{"type": kind, "id": id, "payload": payload}))
}

// await skips messages of other kinds.
func (s graphQLSocket) await(kind string) (gjson.Result, error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	defer cancel()
	for {
		_, text, err := s.Read(ctx)
		if message := gjson.ParseBytes(text); err != nil || message.Get("type").Str == kind {
			return message.Get("payload"), err
		}
	}
}

func TestLiveUpdates(t *testing.T) {
	g := apptest.NewGraph(t)
	g.Serving.CORSOrigins = []string{"https://*.example.com"}
	s, replica := g.Serve(), g.Serve()
	const add = `mutation ($title: String, $points: Int, $key: String) {
		addReview(input: {wine: {title: $title}, text: "Ripe plum.", points: $points}, idempotencyKey: $key) { added review { id } } }`
	addReview := func(title string, points int) string {
		return s.Query(add, apptest.Vars{"title": title, "points": points}).Get("addReview.review.id").Str
	}
	latest := func() int64 { return s.Query(`{ changes(after: -1) { version } }`, nil).Get("changes.version").Int() }

	t.Run("a subscriber sees another replica's writes, each once, and can resume", func(t *testing.T) {
		next := subscribeToEvents(t, replica.WithKey(""), `subscription { reviewAdded(filter: {points: {gte: 90}}) { id wine { reviews { totalCount } } } }`)
		first, _, second := addReview("Alder 2020", 90), addReview("Birch 2020", 80), addReview("Cedar 2020", 95)
		event := next()
		assert.Equal(t, fmt.Sprintf(`[%q,1]`, first), event.Get("data.reviewAdded.[id,wine.reviews.totalCount]").Raw)
		assert.Equal(t, second, next().Get("data.reviewAdded.id").Str)

		resumed := subscribeToEvents(t, s.Client, fmt.Sprintf(`subscription { reviewAdded(after: %s) { wine { title } } }`, event.Get("extensions.resumeAfter")))
		assert.Equal(t, "Birch 2020", resumed().Get("data.reviewAdded.wine.title").Str)
	})

	t.Run("a subscriber that reads nothing during an import loses nothing", func(t *testing.T) {
		next := subscribeToEvents(t, s.Client, `subscription { reviewAdded { id } }`)
		const rows = 450
		file := "title,description\n"
		for i := range rows {
			file += fmt.Sprintf("Lot %d,Plum.\n", i)
		}
		g.MustRun("import", apptest.File(t, "lots.csv", file))
		seen := map[string]bool{}
		for range rows {
			seen[next().Get("data.reviewAdded.id").Str] = true
		}
		assert.Len(t, seen, rows)
	})

	t.Run("a websocket is identified by its first message", func(t *testing.T) {
		socket, err := dialGraphQL(t, s.Client, "https://shop.example.com")
		require.NoError(t, err)
		socket.send("subscribe", "1", apptest.Vars{"query": fmt.Sprintf(`subscription { reviewAdded(after: %d) { id text wine { title } } }`, latest())})
		socket.send("subscribe", "2", apptest.Vars{"query": add, "variables": apptest.Vars{"title": "Dune 2020"}})
		var both string
		for range 2 {
			payload, err := socket.await("next")
			require.NoError(t, err)
			both += payload.Raw
		}
		assert.Contains(t, both, `"added":true`)
		assert.Contains(t, both, `"title":"Dune 2020"`)

		socket, err = dialGraphQL(t, s.WithKey("wrong"), s.URL)
		require.NoError(t, err)
		_, err = socket.await("connection_ack")
		assert.EqualValues(t, 4403, websocket.CloseStatus(err))
		_, err = dialGraphQL(t, s.Client, "https://elsewhere.test")
		assert.Error(t, err)
	})

	t.Run("the example subscription runs as it is written", func(t *testing.T) {
		examples, err := os.ReadFile(shared.Path(t, "api-examples.graphql"))
		require.NoError(t, err)
		next := subscribeToEvents(t, s.Client, string(examples), "NewReviews")
		id := addReview("Gorse 2020", 87)
		assert.JSONEq(t, `{"id":"`+id+`","text":"Ripe plum.","wine":{"title":"Gorse 2020"}}`, next().Get("data.reviewAdded").Raw)
	})

	t.Run("a job is followed to its end", func(t *testing.T) {
		job, err := s.Jobs.Submit(t.Context(), "idle", nil)
		require.NoError(t, err)
		next := subscribeToEvents(t, replica.Client, fmt.Sprintf(`subscription { jobProgress(id: %q) { state } }`, job.ID))
		assert.Equal(t, "QUEUED", next().Get("data.jobProgress.state").Str)
		_, err = s.Jobs.Cancel(t.Context(), job.ID)
		require.NoError(t, err)
		assert.Equal(t, "CANCELLED", next().Get("data.jobProgress.state").Str)
		assert.False(t, next().Exists())
		assert.Equal(t, "NOT_FOUND", subscribeToEvents(t, s.Client, `subscription { jobProgress(id: "job_0") { id } }`)().Get("errors.0.extensions.code").Str)
	})

	t.Run("a key makes a mutation happen once, on any replica", func(t *testing.T) {
		variables := apptest.Vars{"title": "Elm 2020", "points": 88, "key": "k1"}
		answers := make([]string, 4)
		var racing sync.WaitGroup
		for i := range answers {
			racing.Go(func() { answers[i] = []*apptest.Server{s, replica}[i%2].Post(add, variables).Raw })
		}
		racing.Wait()
		for _, answer := range answers {
			assert.Equal(t, answers[0], answer)
		}
		assert.True(t, gjson.Get(answers[0], "data.addReview.added").Bool())
		variables["points"] = 89
		assert.Equal(t, "CONFLICT", s.Post(add, variables).Code())

		const remove = `mutation ($id: ID!, $key: String) { deleteReview(id: $id, idempotencyKey: $key) { id } }`
		removal := apptest.Vars{"id": gjson.Get(answers[0], "data.addReview.review.id").Str, "key": "k2"}
		assert.Equal(t, s.Query(remove, removal).Raw, replica.Query(remove, removal).Raw)
		g.Cypher(`MATCH (n:Receipt) SET n.at = n.at - duration('P2D')`, nil)
		assert.Equal(t, "NOT_FOUND", s.Post(remove, removal).Code())
	})

	t.Run("changes page through the log, and say when they cannot", func(t *testing.T) {
		const since = `query ($after: Int!, $first: Int! = 100) { changes(after: $after, first: $first) { entries { added removed } version hasMore resync } }`
		start := latest()
		id := addReview("Fir 2020", 85)
		s.Query(`mutation ($id: ID!) { deleteReview(id: $id, idempotencyKey: "k3") { id } }`, apptest.Vars{"id": id})
		var entries string
		for after, more := start, true; more; {
			page := replica.Query(since, apptest.Vars{"after": after, "first": 1}).Get("changes")
			after, more, entries = page.Get("version").Int(), page.Get("hasMore").Bool(), entries+page.Get("entries").Raw
		}
		assert.Equal(t, 2, strings.Count(entries, id))
		assert.NotContains(t, entries, "receipt")

		g.Cypher(`MATCH (c:Change) WHERE c.version <= $start + 1 DELETE c`, store.Params{"start": start})
		assert.True(t, s.Query(since, apptest.Vars{"after": start}).Get("changes.resync").Bool())
		late := subscribeToEvents(t, s.Client, fmt.Sprintf(`subscription { reviewAdded(after: %d) { id } }`, start))
		assert.EqualValues(t, kg.Conflict, late().Get("errors.0.extensions.code").Str)
	})

	t.Run("a shutdown tells subscribers to come back", func(t *testing.T) {
		socket, err := dialGraphQL(t, replica.Client, replica.URL)
		require.NoError(t, err)
		socket.send("subscribe", "1", apptest.Vars{"query": `subscription { reviewAdded { id } }`})
		next := subscribeToEvents(t, replica.Client, `subscription { reviewAdded { id } }`)
		replica.Stop()
		_, err = socket.await("complete")
		assert.Equal(t, websocket.StatusServiceRestart, websocket.CloseStatus(err))
		assert.False(t, next().Exists())
	})
}

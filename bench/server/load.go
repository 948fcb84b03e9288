package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// requestCount is how many different requests an operation has. Neither server caches responses.
const requestCount = 20_000

// requests draws the same parameters for every server, and has shape make a request of them.
func (s settings) requests(op operation, specimens []specimen, shape func(ours, theirs vars) vars) [][]byte {
	r := rand.New(rand.NewPCG(s.seed, 0))
	bodies := make([][]byte, requestCount)
	for i := range bodies {
		bodies[i] = encode(shape(op.draw(r, pick(r, specimens))))
	}
	return bodies
}

func encode(request vars) []byte {
	body, _ := json.Marshal(request) // maps of strings and numbers always encode
	return body
}

// client keeps one connection and no goroutine of its own, since it shares the cores with the server.
type client struct {
	// head is all that comes before a request's length.
	head            string
	connection      net.Conn
	reader          *bufio.Reader
	request, answer bytes.Buffer
}

func dial(server *process) (*client, error) {
	host := strings.TrimPrefix(server.url, "http://")
	connection, err := net.Dial("tcp", host)
	if err != nil {
		return nil, err
	}
	head := fmt.Sprintf("POST %s HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\n", server.path, host)
	if server.key != "" {
		head += "Authorization: Bearer " + server.key + "\r\n"
	}
	return &client{head: head, connection: connection, reader: bufio.NewReaderSize(connection, 64<<10)},
		connection.SetDeadline(time.Now().Add(10 * time.Minute))
}

// post returns an answer that is valid until the next call.
func (c *client) post(body []byte) ([]byte, error) {
	c.request.Reset()
	fmt.Fprintf(&c.request, "%sContent-Length: %d\r\n\r\n%s", c.head, len(body), body)
	if _, err := c.request.WriteTo(c.connection); err != nil {
		return nil, err
	}
	response, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	c.answer.Reset()
	if _, err := c.answer.ReadFrom(response.Body); err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK || !isAnswer(c.answer.Bytes()) {
		return nil, fmt.Errorf("%s\nwas answered with %.600s", body, c.answer.Bytes())
	}
	return c.answer.Bytes(), nil
}

// isAnswer tells GraphQL's data, or Meilisearch's hits, from errors.
func isAnswer(body []byte) bool {
	return bytes.HasPrefix(body, []byte(`{"data":{`)) || bytes.HasPrefix(body, []byte(`{"hits":[`))
}

// measurement is of clients that each send a request as soon as their last is answered.
type measurement struct {
	perSecond float64
	p50, p99  time.Duration
}

// leastRequests stretches the window for a slow operation, so that its results are not of a handful.
const leastRequests = 40

func measure(ctx context.Context, server *process, bodies [][]byte, clients int, window time.Duration) (measurement, error) {
	return measureEach(ctx, server, func(n int) []byte { return bodies[n%len(bodies)] }, clients, window)
}

func measureEach(ctx context.Context, server *process, body func(n int) []byte, clients int, window time.Duration) (measurement, error) {
	var sent atomic.Int64
	latencies := make([][]time.Duration, clients)
	group, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for i := range clients {
		group.Go(func() error {
			c, err := dial(server)
			if err != nil {
				return err
			}
			defer c.connection.Close()
			for ctx.Err() == nil && (time.Since(began) < window || sent.Load() < leastRequests) {
				start := time.Now()
				if _, err := c.post(body(int(sent.Add(1)))); err != nil {
					return err
				}
				latencies[i] = append(latencies[i], time.Since(start))
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return measurement{}, err
	}
	took, all := time.Since(began), slices.Concat(latencies...)
	slices.Sort(all)
	return measurement{float64(len(all)) / took.Seconds(), all[len(all)/2], all[len(all)*99/100]}, nil
}

// result is one server's on one operation.
type result struct{ one, eight measurement }

func (s settings) measureBoth(ctx context.Context, server *process, bodies [][]byte) (r result, err error) {
	// The first pass warms up compilers and plan caches.
	if _, err = measure(ctx, server, bodies, 8, s.window/2); err != nil {
		return r, err
	}
	if r.eight, err = measure(ctx, server, bodies, 8, s.window); err != nil {
		return r, err
	}
	r.one, err = measure(ctx, server, bodies, 1, s.window/2)
	return r, err
}

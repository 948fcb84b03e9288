package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"
)

const (
	inFlight = "winegraph_http_requests_in_flight"
	// eachKind is how many clients misbehave in each way.
	eachKind = 20
)

// badClients stall or vanish at each stage of a request, while a good one must be served.
func badClients(ctx context.Context, l *lab) (string, error) {
	request := func(query string) string {
		body, _ := json.Marshal(vars{"query": query}) // Text always encodes.
		return fmt.Sprintf("POST /graphql HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
	}
	large := request(`{ reviews(first: 300) { nodes { text mentions { start end } wine { title } } } }`)
	var stalled []net.Conn
	hangUp := func() {
		for _, conn := range stalled {
			conn.Close()
		}
	}
	defer hangUp()
	dial := func(sent string) (*net.TCPConn, error) {
		conn, err := net.Dial("tcp", l.server.address)
		if err != nil {
			return nil, err
		}
		stalled = append(stalled, conn)
		_, err = conn.Write([]byte(sent))
		return conn.(*net.TCPConn), err
	}
	for range eachKind {
		for _, sent := range []string{large[:30], large[:len(large)-10], large} {
			if _, err := dial(sent); err != nil {
				return "", err
			}
			vanishing, err := dial(sent)
			if err != nil {
				return "", err
			}
			if err := errors.Join(vanishing.SetLinger(0), vanishing.Close()); err != nil {
				return "", err
			}
		}
	}
	// This one asks for more than the sockets' buffers hold, and reads none of it.
	if _, err := dial(strings.Repeat(large, 200)); err != nil {
		return "", err
	}
	w, began := &writer{lab: l, to: l.server}, time.Now()
	if err := w.write(ctx, 0); err != nil || w.failures.Load() > 0 {
		return "", errors.Join(errors.New("a good client was not served"), err)
	}
	served, ending := time.Since(began).Round(time.Millisecond), "were dropped"
	if l.short {
		ending = "hung up, and were forgotten"
		hangUp()
	}
	took, err := timed(ctx, func(ctx context.Context) error {
		requests, err := l.server.metric(ctx, inFlight)
		if err == nil && requests > 1 {
			err = fmt.Errorf("%.0f requests are still held", requests-1)
		}
		return err
	})
	return fmt.Sprintf("a write took %v among %d bad clients, which %s within %.0f s", served, len(stalled), ending, took.Seconds()), err
}

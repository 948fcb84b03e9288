package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"time"
)

// link carries connections to Neo4j, and can fail as a network does.
type link struct {
	net.Listener
	target string
	// silence is held while no byte gets through.
	silence sync.RWMutex

	mu    sync.Mutex
	isCut bool
	open  []net.Conn
}

func (k *link) carry() {
	for {
		near, err := k.Accept()
		if err != nil {
			return
		}
		far, err := net.Dial("tcp", k.target)
		if err != nil {
			near.Close()
			continue
		}
		k.mu.Lock()
		if k.open = append(k.open, near, far); k.isCut {
			near.Close()
		}
		k.mu.Unlock()
		go k.pump(near, far)
		go k.pump(far, near)
	}
}

func (k *link) pump(from, to net.Conn) {
	defer to.Close()
	_, _ = io.Copy(silenced{to, &k.silence}, from) // It ends when either side does.
}

type silenced struct {
	io.Writer
	silence *sync.RWMutex
}

func (s silenced) Write(p []byte) (int, error) {
	s.silence.RLock()
	defer s.silence.RUnlock()
	return s.Writer.Write(p)
}

// cut drops every connection, and until cut(false) every new one.
func (k *link) cut(isCut bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, conn := range k.open {
		conn.Close()
	}
	k.isCut, k.open = isCut, nil
}

// outage makes Neo4j unreachable for a server that is being written to: first with connections
// refused, then with no answer at all.
func outage(ctx context.Context, l *lab) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	k := &link{Listener: listener, target: strings.TrimPrefix(l.database.URI, "bolt://")}
	go k.carry()
	s, err := l.replica(ctx, "far", "bolt://"+listener.Addr().String())
	if err != nil {
		return "", err
	}
	defer s.stop()

	var noticed, recovered time.Duration
	endure := func(begin, end func(), mustRefuse bool) error {
		time.Sleep(time.Second / 2)
		begin()
		took, err := timed(ctx, func(ctx context.Context) error {
			if s.ready(ctx) == nil {
				return errors.New("the server says that it is ready")
			}
			return nil
		})
		_, alive := s.get(ctx, "/healthz")
		_, counted := s.query(ctx, `{ wines { totalCount facets { country { name count } } } }`, nil)
		if err = errors.Join(err, alive, counted); err == nil && mustRefuse {
			if _, refused := s.query(ctx, addReview, vars{"title": "Never Stored 2020", "text": marker + "refused"}); codeOf(refused) != "UNAVAILABLE" {
				err = errors.Join(errors.New("a write was not refused as UNAVAILABLE"), refused)
			}
		}
		end()
		back, backErr := timed(ctx, s.ready)
		noticed, recovered = max(noticed, took), max(recovered, back)
		return errors.Join(err, backErr)
	}
	w := &writer{lab: l, to: s}
	err = w.whileWriting(ctx, func() error {
		return errors.Join(
			endure(func() { k.cut(true) }, func() { k.cut(false) }, !l.short),
			endure(k.silence.Lock, k.silence.Unlock, false))
	})
	if err != nil {
		return "", err
	}
	// The server that was cut off is the one whose index is in doubt.
	near := l.server
	l.server = s
	defer func() { l.server = near }()
	return fmt.Sprintf("not ready within %v, still counting; ready again within %v", noticed, recovered), l.verify(ctx)
}

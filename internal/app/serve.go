package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/kg/local"
	"github.com/winegraph/winegraph/kg/store"
)

// Server is an App that answers requests.
type Server struct {
	*App
	Serving  Serving
	Address  net.Addr
	Mirror   *mirror.Mirror
	AdminKey string
}

const shutdownGrace = 10 * time.Second

// maxLosses is how often start-up begins again after losing Neo4j. A ready server never gives up.
const maxLosses = 5

var (
	errOwnGraph  = errors.New("the user has a graph now")
	errNeo4jLost = errors.New("start-up lost Neo4j")
)

// Serve answers requests until ctx ends.
func Serve(ctx context.Context, cfg Config, serving Serving, log *slog.Logger) error {
	if err := serving.check(); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go paceCollector(ctx)
	for losses := 0; ; {
		listener, err := listen(ctx, serving.Listen)
		if err != nil {
			return err
		}
		switch err = serveOn(ctx, listener, cfg, serving, log); {
		case errors.Is(err, errOwnGraph):
			log.Info("you have imported reviews of your own; serving those in place of the sample")
		case errors.Is(err, errNeo4jLost) && losses < maxLosses:
			losses++
			log.Warn("starting again", "because", err)
		default:
			return err
		}
		serving.Listen = listener.Addr().String()
	}
}

func serveOn(parent context.Context, listener net.Listener, cfg Config, serving Serving, log *slog.Logger) (err error) {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	gate := web.NewGate()
	drain := startHTTP(listener, gate, log, stop)
	intent := Show
	if len(serving.Files) > 0 {
		intent = Fill
	}
	early := trainEarly(ctx, cfg, serving.Files)
	a, err := Open(ctx, cfg, intent, log)
	if err == nil {
		s := &Server{App: a, Serving: serving, Address: listener.Addr()}
		if err = s.start(ctx, gate, early); err == nil {
			err = s.wait(ctx)
		} else if store.IsAway(err) {
			err = fmt.Errorf("%w: %w", errNeo4jLost, err)
		}
		defer func() { err = errors.Join(err, a.Close()) }()
	}
	gate.Busy("stopping")
	drain()
	if parent.Err() != nil {
		return nil
	}
	return err
}

// wait returns when the server should stop.
func (s *Server) wait(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(time.Second / 2):
			if s.IsSample && s.Config.Sample == nil && !local.IsNew(s.Config.neo4jDir(false)) {
				return errOwnGraph
			}
		}
	}
}

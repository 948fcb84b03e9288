package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/search/customers"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/kg/local"
	"github.com/winegraph/winegraph/kg/store"
)

// Server is an App that answers requests.
type Server struct {
	*App
	Serving     Serving
	Address     net.Addr
	Mirror      *mirror.Mirror
	Recommender *customers.Recommender
	AdminKey    string

	lifecycle *web.Lifecycle
}

const shutdownGrace = 10 * time.Second

// maxLosses is how often start-up begins again after losing Neo4j. A ready server never gives up.
const maxLosses = 5

var (
	errOwnGraph  = errors.New("the user has a graph now")
	errNeo4jLost = errors.New("start-up lost Neo4j")
)

// Serve answers requests until ctx ends.
func Serve(parent context.Context, cfg Config, serving Serving, log *slog.Logger) (err error) {
	if err := errors.Join(serving.check(), checkAdminKey(cfg, serving)); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	paceCollector()
	listener, err := listen(ctx, serving.Listen)
	if err != nil {
		return err
	}
	lifecycle := web.NewLifecycle()
	drain := startHTTP(listener, lifecycle, log, stop)

	cfg.SetsWheel, cfg.Managed.Light = true, cfg.Managed.Light || local.HasFewCores()
	var s *Server
	for losses := 0; ; {
		next := &Server{Serving: serving, Address: listener.Addr(), lifecycle: lifecycle}
		s, err = next.run(ctx, cfg, log, s)
		if errors.Is(err, errOwnGraph) {
			log.Info("you have reviews of your own now; serving those in place of the sample")
			lifecycle.Hold()
		} else if losses++; errors.Is(err, errNeo4jLost) && losses <= maxLosses {
			log.Warn("starting again", "because", err)
		} else {
			break
		}
		lifecycle.Drain("starting", shutdownGrace)
	}
	lifecycle.Stop()
	drain()
	if parent.Err() != nil {
		err = nil
	}
	return errors.Join(err, s.close())
}

// run opens a graph in place of the previous server's, if there was one, and serves it until it
// must stop. The previous graph stays open meanwhile, which spares starting the sample's Neo4j again.
func (s *Server) run(ctx context.Context, cfg Config, log *slog.Logger, previous *Server) (_ *Server, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if previous != nil {
		previous.endBackground()
	}
	early := trainEarly(ctx, cfg, s.Serving.Files)
	if files := s.Serving.Files; len(files) == 0 {
		s.App, err = Open(ctx, cfg, Show, log)
	} else {
		s.App, s.Serving.Files, err = openToImport(ctx, cfg, files, s.Serving.Watcher, log, func(a *App, first *catalog.File) error {
			s.lifecycle.Busy("importing")
			first.Follower = a.mirror.Preload()
			return early.register(ctx, a, files)
		})
	}
	if err := previous.close(); err != nil {
		log.Warn("could not close the previous graph", "error", err)
	}
	if err != nil {
		return nil, err
	}
	switch err = s.start(ctx, early); {
	case err == nil:
		return s, s.wait(ctx, cfg)
	case ctx.Err() != nil:
		return s, context.Cause(ctx)
	case store.IsAway(err):
		return s, fmt.Errorf("%w: %w", errNeo4jLost, err)
	}
	return s, err
}

func (s *Server) close() error {
	if s == nil {
		return nil
	}
	return s.Close()
}

// wait returns when the server should stop.
func (s *Server) wait(ctx context.Context, cfg Config) error {
	// One more turn after the user's first review lets the sample's subscribers hear of it.
	for isLastTurn := false; !isLastTurn; {
		isLastTurn = s.standsIn() && cfg.HasOwnGraph()
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(time.Second / 4):
		}
	}
	return errOwnGraph
}

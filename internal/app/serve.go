package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/reviews"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/local"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/resolvers"
)

// Serving is what the server is told besides Config.
type Serving struct {
	Listen string
	// Files are imported before the server is ready.
	Files []reviews.File
	// Watcher hears how start-up goes.
	Watcher Watcher

	OperationConfig
	AnalystConfig
}

// Watcher shows slow work to whoever is waiting for it.
type Watcher interface {
	// Import runs an import, and shows its progress and its account.
	Import(ctx context.Context, a *App, file reviews.File) error
	// Finish waits for a job, and shows its progress.
	Finish(ctx context.Context, a *App, job *kg.Job) (*kg.Job, error)
	// Ready is called when all of start-up is done.
	Ready(*Server)
}

// Server is an App that answers requests.
type Server struct {
	*App
	Serving  Serving
	Address  net.Addr
	Mirror   *mirror.Mirror
	Keys     *access.Keys
	AdminKey string
	Resolver *resolvers.Resolver
	Routes   *http.ServeMux

	// around is the middleware that wireAccess makes.
	around func(http.Handler) http.Handler
	// onceReady is background work that would slow start-up.
	onceReady []func(context.Context)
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
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go paceCollector(ctx)
	for losses := 0; ; {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", serving.Listen)
		if err != nil {
			return kg.Errorf(kg.Unavailable, "%v; choose another address with --listen", err)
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
		s := &Server{App: a, Serving: serving, Address: listener.Addr(), Routes: http.NewServeMux()}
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

// startHTTP returns a function that lets the requests under way end, and cuts off streams.
func startHTTP(listener net.Listener, handler http.Handler, log *slog.Logger, failed func(error)) (drain func()) {
	requests, cutOff := context.WithCancel(context.Background())
	stopping := make(chan struct{})
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog:    slog.NewLogLogger(log.Handler(), slog.LevelDebug),
		BaseContext: func(net.Listener) context.Context { return web.StoppingWith(requests, stopping) },
	}
	go func() { failed(server.Serve(listener)) }()
	return func() {
		defer cutOff()
		close(stopping)
		ctx, cancel := context.WithTimeout(requests, shutdownGrace)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			_ = server.Close() // the listener is closed already
		}
	}
}

func (s *Server) wire(ctx context.Context) (err error) {
	if s.Mirror, err = s.App.Mirror(ctx); err != nil {
		return err
	}
	s.Resolver = &resolvers.Resolver{Services: resolvers.Services{
		Store: s.Store, Mirror: s.Mirror, Tagging: s.Tagging, Registry: s.Models, Writer: s.Reviews, Runner: s.Jobs,
		JobScopes: map[string]access.Scope{},
	}}
	for _, wire := range []func(context.Context) error{
		s.wireAccess, s.wireImports, s.wireModels, s.wireNotes, s.wireNeural, s.wireAsk, s.wireImages, s.wireAnalysts, s.wireExplorer,
	} {
		if err := wire(ctx); err != nil {
			return err
		}
	}
	return nil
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

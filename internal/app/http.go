package app

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/winegraph/winegraph/kg"
)

func listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, kg.Errorf(kg.Unavailable, "%v; choose another address with --listen", err)
	}
	return listener, nil
}

// startHTTP returns a function that lets the requests under way end, and cuts off streams.
func startHTTP(listener net.Listener, handler http.Handler, log *slog.Logger, failed func(error)) (drain func()) {
	requests, cutOff := context.WithCancel(context.Background())
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog:    slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		BaseContext: func(net.Listener) context.Context { return requests },
	}
	go func() { failed(server.Serve(listener)) }()
	return func() {
		defer cutOff()
		ctx, cancel := context.WithTimeout(requests, shutdownGrace)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			_ = server.Close() // the listener is closed already
		}
	}
}

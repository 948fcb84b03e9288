package app

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/winegraph/winegraph/internal/images/study"
	"github.com/winegraph/winegraph/internal/transport/survey"
)

// ServeSurvey serves a study to its participants until ctx ends. It opens no graph.
func ServeSurvey(parent context.Context, of *study.Study, address string, log *slog.Logger, ready func(net.Addr)) error {
	listener, err := listen(parent, address)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	drain := startHTTP(listener, http.TimeoutHandler(survey.Handler(of, log), time.Minute, ""), log, stop)
	defer drain()
	ready(listener.Addr())
	if <-ctx.Done(); parent.Err() != nil {
		return nil
	}
	return context.Cause(ctx)
}

package web

import (
	"context"
	"errors"
	"log/slog"
	"net/http"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/winegraph/winegraph/internal/telemetry"
	"github.com/winegraph/winegraph/kg"
)

// Public is the part of an error that any client may see.
func Public(err error) *kg.Error {
	if known, ok := errors.AsType[*kg.Error](err); ok {
		return known
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return &kg.Error{Code: kg.Unavailable, Message: "the request was cancelled, or took too long"}
	}
	return &kg.Error{Code: kg.Internal, Message: "internal error; the server's log has the cause"}
}

func extensionsOf(public *kg.Error) map[string]any {
	extensions := map[string]any{"code": public.Code}
	if public.Field != "" {
		extensions["field"] = public.Field
	}
	return extensions
}

func presentError(log *slog.Logger) graphql.ErrorPresenterFunc {
	return func(ctx context.Context, err error) *gqlerror.Error {
		presented := graphql.DefaultErrorPresenter(ctx, err)
		if isAboutRequest(ctx, presented) {
			if presented.Extensions == nil {
				presented.Extensions = map[string]any{"code": kg.Invalid}
			}
			return presented
		}
		public := Public(err)
		if public.Code == kg.Internal {
			log.Error("a field failed", "path", presented.Path.String(), "error", err)
		}
		return &gqlerror.Error{Message: public.Message, Path: presented.Path, Locations: presented.Locations, Extensions: extensionsOf(public)}
	}
}

// isAboutRequest tells gqlgen's own complaints, which speak only of what the client sent, from
// the errors of resolvers.
func isAboutRequest(ctx context.Context, err *gqlerror.Error) bool {
	if kg.CodeOf(err) != kg.Internal {
		return false
	}
	field := graphql.GetFieldContext(ctx)
	readingArguments := field != nil && len(err.Path) > len(field.Path())
	return err.Unwrap() == nil || field == nil || readingArguments
}

func recoverPanic(log *slog.Logger) graphql.RecoverFunc {
	return func(_ context.Context, failure any) error {
		return telemetry.LogPanic(log, failure)
	}
}

var statuses = map[kg.Code]int{
	kg.Invalid:         http.StatusBadRequest,
	kg.NotFound:        http.StatusNotFound,
	kg.Conflict:        http.StatusConflict,
	kg.Unauthenticated: http.StatusUnauthorized,
	kg.Forbidden:       http.StatusForbidden,
	kg.LimitExceeded:   http.StatusRequestEntityTooLarge,
	kg.Unavailable:     http.StatusServiceUnavailable,
	kg.Internal:        http.StatusInternalServerError,
}

// WriteError answers a request with an error in GraphQL's form, and the status of its code.
func WriteError(w http.ResponseWriter, err error) { writeErrorAs(w, statuses[Public(err).Code], err) }

func writeErrorAs(w http.ResponseWriter, status int, err error) {
	w.Header().Set("Content-Type", jsonType)
	if Public(err).Code == kg.Unauthenticated {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.WriteHeader(status)
	_, _ = w.Write(append(encodeOnOneLine(errorResponse(err)), '\n')) // A client that has gone needs no answer.
}

func errorResponse(err error) *graphql.Response {
	public := Public(err)
	return &graphql.Response{Errors: gqlerror.List{{Message: public.Message, Extensions: extensionsOf(public)}}}
}

func refusal(err error) *gqlerror.Error {
	if err == nil {
		return nil
	}
	public := Public(err)
	return &gqlerror.Error{Err: public, Message: public.Message, Extensions: extensionsOf(public)}
}

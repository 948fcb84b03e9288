package web

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/coder/websocket"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/kg"
)

const (
	initTimeout = 10 * time.Second
	// maxSocketOperations may be under way at once on one websocket.
	maxSocketOperations = 100
	// closeForbidden is graphql-ws's code for a refused connection_init.
	closeForbidden = 4403
)

// websocketTransport speaks graphql-transport-ws, and the older graphql-ws subprotocol.
type websocketTransport struct{ transport.Websocket }

func newWebsocketTransport() websocketTransport {
	return websocketTransport{transport.Websocket{
		Implementation: socketAcceptor{}, InitFunc: identifySocket, InitTimeout: initTimeout,
		KeepAlivePingInterval: keepAliveInterval, PongOnlyInterval: keepAliveInterval, PayloadReadLimit: new(int64(MaxBodyBytes)),
	}}
}

func (websocketTransport) Supports(r *http.Request) bool { return isWebsocket(r) }

func (t websocketTransport) Do(w http.ResponseWriter, r *http.Request, exec graphql.GraphExecutor) {
	ctx, cancel := untilStopping(r.Context())
	defer cancel()
	t.Websocket.Do(w, r.WithContext(ctx), &socketExecutor{GraphExecutor: exec})
}

// identifySocket takes the key from connection_init, in place of any in the request's headers.
func identifySocket(ctx context.Context, payload transport.InitPayload) (context.Context, *transport.InitPayload, error) {
	headers, _ := payload["headers"].(map[string]any) // where GraphiQL and Apollo's sandbox put it
	admitted := admissionOf(ctx)
	admitted.key = cmp.Or(bearerKey(payload.Authorization()), bearerKey(transport.InitPayload(headers).Authorization()), admitted.key)
	ctx, err := admitted.identify(ctx)
	if err != nil {
		return transport.AppendCloseReason(transport.WithWebsocketCloseCode(ctx, closeForbidden), "Forbidden"), nil, Public(err)
	}
	admitted.allowance = admitted.rates.of(access.CallerOf(ctx).Name, admitted.address)
	return ctx, nil, nil
}

// socketExecutor checks the key at each operation of one websocket, and bounds their number.
type socketExecutor struct {
	graphql.GraphExecutor
	active atomic.Int32
}

func (e *socketExecutor) DispatchOperation(ctx context.Context, operation *graphql.OperationContext) (graphql.ResponseHandler, context.Context) {
	context.AfterFunc(ctx, func() { e.active.Add(-1) })
	if e.active.Add(1) > maxSocketOperations {
		return refusedWith(kg.Errorf(kg.LimitExceeded, "a websocket may have %d operations at once", maxSocketOperations)), ctx
	}
	ctx, err := admissionOf(ctx).identify(ctx)
	if err != nil {
		return refusedWith(err), ctx
	}
	return e.GraphExecutor.DispatchOperation(ctx, operation)
}

func refusedWith(err error) graphql.ResponseHandler { return graphql.OneShot(errorResponse(err)) }

// socketAcceptor lets in the origins that CORS does, since browsers do not apply CORS to websockets.
type socketAcceptor struct{}

func (socketAcceptor) Accept(w http.ResponseWriter, r *http.Request, options transport.WebsocketAcceptOptions) (transport.WebsocketConn, error) {
	accepting := websocket.AcceptOptions{OriginPatterns: admissionOf(r.Context()).Origins}
	conn, err := transport.CoderWebsocketImplementation{AcceptOptions: accepting}.Accept(w, r, options)
	if err != nil {
		return nil, err
	}
	admissionOf(r.Context()).disconnect = func() { go conn.Close() }
	return impatientSocket{conn, conn.(transport.WebsocketReadLimiter), Stopping(r.Context())}, nil
}

// impatientSocket drops a client that has stopped reading.
type impatientSocket struct {
	transport.WebsocketConn
	transport.WebsocketReadLimiter
	stopping <-chan struct{}
}

func (s impatientSocket) WriteJSON(message any) error {
	defer time.AfterFunc(clientPatience, func() { _ = s.Close() }).Stop()
	return s.WebsocketConn.WriteJSON(message)
}

// WriteClose tells a client that a shutdown cut off to connect again.
func (s impatientSocket) WriteClose(code int, reason string) error {
	select {
	case <-s.stopping:
		code, reason = int(websocket.StatusServiceRestart), "the server is stopping"
	default:
	}
	return s.WebsocketConn.WriteClose(code, reason)
}

func isWebsocket(r *http.Request) bool {
	return strings.EqualFold(r.Header.Get("Upgrade"), "websocket")
}

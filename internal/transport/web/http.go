package web

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/winegraph/winegraph/kg"
)

const (
	jsonType            = "application/json"
	graphQLResponseType = "application/graphql-response+json"
	utf8Suffix          = "; charset=utf-8"
)

// httpTransport follows the GraphQL over HTTP specification, whose status codes gqlgen's own
// transports do not. It also spares each answer a second pass through encoding/json.
type httpTransport struct{}

// Supports leaves only uploads to another transport.
func (httpTransport) Supports(r *http.Request) bool {
	return r.Header.Get("Content-Type") == jsonType || !(transport.MultipartForm{}).Supports(r)
}

func (httpTransport) Do(w http.ResponseWriter, r *http.Request, exec graphql.GraphExecutor) {
	operation, faults, ok := readOperation(w, r, exec)
	if !ok {
		return
	}
	contentType := responseType(r.Header.Get("Accept"))
	w.Header().Set("Content-Type", contentType+utf8Suffix)
	if faults != nil {
		w.Header().Set("Cache-Control", "no-store")
		// Apollo's clients expect the miss of a persisted query with status 200.
		if contentType == graphQLResponseType && faults[0].Extensions["code"] != "PERSISTED_QUERY_NOT_FOUND" {
			w.WriteHeader(http.StatusBadRequest)
		}
		_, _ = w.Write(encodeResponse(exec.DispatchError(graphql.WithOperationContext(r.Context(), operation), faults)))
		return
	}
	if operation.Operation.Operation == ast.Subscription {
		if strings.Contains(r.Header.Get("Accept"), eventStreamType) {
			// Events set no version header, as the headers are gone before the first.
			streamEvents(w, r.WithContext(context.WithValue(r.Context(), headerKey{}, nil)), exec, operation, nil)
		} else {
			WriteError(w, kg.Errorf(kg.Invalid, "a subscription needs a websocket, or the header \"Accept: %s\"", eventStreamType))
		}
		return
	}
	next, ctx := exec.DispatchOperation(r.Context(), operation)
	response := next(ctx)
	if response == nil {
		WriteError(w, ctx.Err())
		return
	}
	body := encodeResponse(response)
	if r.Method == http.MethodGet && isUnchanged(w, r, body, len(response.Errors) == 0) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body) // A client that has gone needs no answer.
}

// readOperation answers a request that is not well formed itself, and then reports false.
// The faults are those of the GraphQL within.
func readOperation(w http.ResponseWriter, r *http.Request, exec graphql.GraphExecutor) (*graphql.OperationContext, gqlerror.List, bool) {
	params := &graphql.RawParams{}
	var err error
	switch mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); {
	case r.Method == http.MethodGet:
		err = readQueryString(r, params)
	case r.Method != http.MethodPost:
		refuse(w, http.StatusMethodNotAllowed, "send an operation with GET or POST")
		return nil, nil, false
	case mediaType != jsonType:
		// A page on another origin can post any other type without the browser asking first.
		refuse(w, http.StatusUnsupportedMediaType, "send the operation as JSON, with the header \"Content-Type: application/json\"")
		return nil, nil, false
	default:
		err = decodeJSON("the body", r.Body, params)
	}
	if err == nil && params.Query == "" && params.Extensions["persistedQuery"] == nil {
		err = kg.InvalidField("query", `the request has no query; try {"query": "{ wines { totalCount } }"}`)
	}
	if err != nil {
		WriteError(w, err)
		return nil, nil, false
	}
	params.Headers = r.Header
	operation, faults := exec.CreateOperationContext(r.Context(), params)
	if r.Method == http.MethodGet && operation.Operation != nil && operation.Operation.Operation == ast.Mutation {
		refuse(w, http.StatusMethodNotAllowed, "send a mutation with POST")
		return nil, nil, false
	}
	return operation, faults, true
}

func readQueryString(r *http.Request, params *graphql.RawParams) error {
	values := r.URL.Query()
	params.Query, params.OperationName = values.Get("query"), values.Get("operationName")
	return cmp.Or(
		decodeJSON("variables", strings.NewReader(cmp.Or(values.Get("variables"), "null")), &params.Variables),
		decodeJSON("extensions", strings.NewReader(cmp.Or(values.Get("extensions"), "null")), &params.Extensions))
}

// decodeJSON keeps integers exact.
func decodeJSON(what string, in io.Reader, into any) error {
	decoder := json.NewDecoder(in)
	decoder.UseNumber()
	err := decoder.Decode(into)
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return kg.Errorf(kg.LimitExceeded, "%s is over the limit of %d bytes", what, tooLarge.Limit)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return kg.Errorf(kg.Invalid, "%s cannot be a JSON %s", cmp.Or(mismatch.Field, what), mismatch.Value)
	}
	if err != nil {
		return kg.Errorf(kg.Invalid, "%s is not valid JSON: %v", what, err)
	}
	return nil
}

// responseType is whichever of the two JSON types the client names first.
func responseType(accept string) string {
	modern, legacy := strings.Index(accept, graphQLResponseType), strings.Index(accept, jsonType)
	if modern >= 0 && (legacy < 0 || modern < legacy) {
		return graphQLResponseType
	}
	return jsonType
}

// encodeResponse leaves data out if nothing was executed.
func encodeResponse(response *graphql.Response) []byte {
	if len(response.Errors)+len(response.Extensions) == 0 && len(response.Data) > 0 {
		body := append(make([]byte, 0, len(response.Data)+len(`{"data":}`)), `{"data":`...)
		return append(append(body, response.Data...), '}')
	}
	return encodeOnOneLine(response)
}

func encodeOnOneLine(response *graphql.Response) []byte {
	body, err := json.Marshal(struct {
		Errors     gqlerror.List   `json:"errors,omitempty"`
		Data       json.RawMessage `json:"data,omitempty"`
		Extensions map[string]any  `json:"extensions,omitempty"`
	}{response.Errors, response.Data, response.Extensions})
	if err != nil {
		return encodeOnOneLine(errorResponse(err))
	}
	return body
}

// isUnchanged sets the caching headers of a GET, and reports whether the client has this body.
func isUnchanged(w http.ResponseWriter, r *http.Request, body []byte, succeeded bool) bool {
	header, admitted := w.Header(), admissionOf(r.Context())
	if !succeeded {
		header.Set("Cache-Control", "no-store")
		return false
	}
	audience := "public"
	if admitted.key != "" {
		audience = "private"
	}
	sum := sha256.Sum256(body)
	tag := fmt.Sprintf(`"%x"`, sum[:12])
	header.Set("ETag", "W/"+tag) // Weak, because the body may be compressed.
	header.Set("Cache-Control", fmt.Sprintf("%s, max-age=%d, must-revalidate", audience, int(admitted.CacheAge.Seconds())))
	header.Add("Vary", "Accept, Authorization, "+VersionHeader)
	return strings.Contains(r.Header.Get("If-None-Match"), tag)
}

// refuse is for the statuses that no error code stands for.
func refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Allow", "GET, POST")
	writeErrorAs(w, status, kg.Errorf(kg.Invalid, "%s", message))
}

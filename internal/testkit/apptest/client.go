package apptest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/winegraph/winegraph/internal/testkit/shared"
)

// Vars are an operation's variables, or an object within them.
type Vars = map[string]any

// Client speaks GraphQL over HTTP.
type Client struct {
	T      testing.TB
	URL    string
	Key    string
	Header http.Header
}

// WithKey is the client with another key, or none.
func (c Client) WithKey(key string) Client {
	c.Key = key
	return c
}

// Response is a whole answer.
type Response struct {
	gjson.Result
	Status int
	Header http.Header
}

// Code is that of the first error, or empty.
func (r Response) Code() string { return r.Get("errors.0.extensions.code").String() }

// Post sends an operation, whatever comes of it.
func (c Client) Post(query string, variables Vars) Response {
	c.T.Helper()
	body, err := json.Marshal(Vars{"query": query, "variables": variables})
	require.NoError(c.T, err)
	request, err := http.NewRequestWithContext(c.T.Context(), http.MethodPost, c.URL+"/graphql", bytes.NewReader(body))
	require.NoError(c.T, err)
	if c.Header != nil {
		request.Header = c.Header.Clone()
	}
	request.Header.Set("Content-Type", "application/json")
	if c.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.Key)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(c.T, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(c.T, err)
	return Response{gjson.ParseBytes(answer), response.StatusCode, response.Header}
}

// Query sends an operation that must succeed, and returns its data.
func (c Client) Query(query string, variables Vars) gjson.Result {
	c.T.Helper()
	response := c.Post(query, variables)
	require.False(c.T, response.Get("errors").Exists(), "%s", response.Raw)
	return response.Get("data")
}

// Example sends one of the operations that clients are written against, as it is written.
func (c Client) Example(t *testing.T, name string, variables Vars) gjson.Result {
	c.T = t // a skip must end the subtest that asks, not its parent
	c.T.Helper()
	var text []byte
	for _, file := range []string{"api-examples.graphql", "api-additions.graphql"} {
		operations, err := os.ReadFile(shared.Path(t, file))
		require.NoError(c.T, err)
		text = append(text, operations...)
	}
	all, err := parser.ParseQuery(&ast.Source{Input: string(text)})
	require.NoError(c.T, err)
	operation := all.Operations.ForName(name)
	require.NotNil(c.T, operation, "no example is named %s", name)
	var query bytes.Buffer
	formatter.NewFormatter(&query).FormatQueryDocument(&ast.QueryDocument{Operations: ast.OperationList{operation}})
	if bytes.Contains(query.Bytes(), []byte("Card")) {
		formatter.NewFormatter(&query).FormatQueryDocument(&ast.QueryDocument{Fragments: all.Fragments})
	}
	return c.Query(query.String(), variables)
}

// Strings lists the values at a gjson path, such as "wines.nodes.#.title".
func Strings(data gjson.Result, path string) []string {
	all := []string{}
	for _, value := range data.Get(path).Array() {
		all = append(all, value.String())
	}
	return all
}

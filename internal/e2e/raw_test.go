package e2e_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

// rawAnswer is a response to any request. Err is that of reading its body.
type rawAnswer struct {
	apptest.Response
	Body string
	Err  error
}

// sendRaw takes headers as pairs of name and value.
func sendRaw(t *testing.T, c apptest.Client, method, path, body string, headers ...string) rawAnswer {
	t.Helper()
	response := openRaw(t, c, method, path, body, headers...)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return rawAnswer{apptest.Response{Result: gjson.ParseBytes(content), Status: response.StatusCode, Header: response.Header}, string(content), err}
}

func openRaw(t *testing.T, c apptest.Client, method, path, body string, headers ...string) *http.Response {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, c.URL+path, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Content-Type", "application/json")
	if c.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.Key)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	return response
}

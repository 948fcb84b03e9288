// Package remote is what the back ends that call a web service share: above all, telling an order
// that was never sent from one whose answer was lost.
package remote

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/winegraph/winegraph/kg/retryafter"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

// maxReplyBytes leaves room for the largest image in base64.
const maxReplyBytes = 2 * imagegen.MaxImageBytes

// Send does one HTTP exchange, and reads the reply's body into memory. Its error is a
// *imagegen.Failure: Unavailable if no connection was made, and OutcomeUnknown after one.
func Send(request *http.Request, do func(*http.Request) (*http.Response, error)) (*http.Response, []byte, error) {
	var connected atomic.Bool
	traced := httptrace.WithClientTrace(request.Context(), &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})
	reply, err := do(request.WithContext(traced))
	if err != nil && !connected.Load() {
		return nil, nil, imagegen.Fail(imagegen.Unavailable, "cannot reach %s: %v", request.URL.Host, err)
	}
	if err != nil {
		return nil, nil, imagegen.Fail(imagegen.OutcomeUnknown, "the reply of %s was lost: %v", request.URL.Host, err)
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, reply.Body, maxReplyBytes))
	if err != nil {
		return nil, nil, imagegen.Fail(imagegen.OutcomeUnknown, "the reply of %s broke off: %v", request.URL.Host, err)
	}
	reply.Body = io.NopCloser(bytes.NewReader(body))
	return reply, body, nil
}

// Call sends payload as JSON, or a GET if it is nil, and returns the body of a 200 reply.
// Its error is a *imagegen.Failure.
func Call(ctx context.Context, client *http.Client, address string, header http.Header, payload any) ([]byte, error) {
	method, content := http.MethodGet, []byte(nil)
	if payload != nil {
		encoded, err := json.Marshal(payload)
		if err != nil {
			return nil, imagegen.Fail(imagegen.Failed, "%v", err)
		}
		method, content = http.MethodPost, encoded
	}
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(content))
	if err != nil {
		return nil, imagegen.Fail(imagegen.Misconfigured, "%v", err)
	}
	if header != nil {
		request.Header = header.Clone()
	}
	if payload != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	reply, body, err := Send(request, client.Do) //nolint:bodyclose // Send has closed it.
	if err != nil {
		return nil, err
	}
	if reply.StatusCode != http.StatusOK {
		return nil, StatusFailure(reply, string(body))
	}
	return body, nil
}

// Direct is a client that follows no redirect, which would carry a secret header to another host.
func Direct() *http.Client {
	return &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

// StatusFailure is what a reply's status says of an order, where its body says no more.
func StatusFailure(reply *http.Response, detail string) *imagegen.Failure {
	// A timeout or a gateway's error can come after the work was done, and charged.
	reason := imagegen.OutcomeUnknown
	switch status := reply.StatusCode; {
	case status == http.StatusTooManyRequests:
		reason = imagegen.RateLimited
	case status == http.StatusPaymentRequired:
		reason = imagegen.Billing
	case status == http.StatusServiceUnavailable:
		reason = imagegen.Unavailable
	case status == http.StatusUnauthorized, status == http.StatusForbidden, status == http.StatusNotFound, status/100 == 3:
		reason = imagegen.Misconfigured
	case status/100 == 4 && status != http.StatusRequestTimeout:
		reason = imagegen.Failed
	}
	failure := imagegen.Fail(reason, "%s answered %s: %.2000s", reply.Request.URL.Host, reply.Status, detail)
	failure.RetryAfter = retryAfter(reply.Header)
	return failure
}

func retryAfter(header http.Header) time.Duration {
	if milliseconds, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil {
		return time.Duration(milliseconds * float64(time.Millisecond))
	}
	wait, _ := retryafter.Wait(header, time.Now())
	return wait
}

// IsAddress reports whether text is an http or https URL.
func IsAddress(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https")
}

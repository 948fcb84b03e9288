package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// catchUp waits until the server has every write.
func (t *tour) catchUp(ctx context.Context) error {
	head, err := t.db.rows(ctx, `MATCH (h:Winegraph) RETURN h.version`, nil)
	if err != nil {
		return err
	}
	return t.poll(ctx, `{ version }`, func(answer gjson.Result) (bool, error) {
		return answer.Get("data.version").Int() >= head[0].(int64), nil
	})
}

func (t *tour) await(ctx context.Context, started gjson.Result) error {
	document := fmt.Sprintf(`{ node(id: %s) { ... on Job { state error } } }`, started.Get("data.job.id").Raw)
	return t.poll(ctx, document, func(answer gjson.Result) (bool, error) {
		state := answer.Get("data.node.state").Str
		if state == "FAILED" || state == "CANCELLED" {
			return false, errors.New(answer.Raw)
		}
		return state == "SUCCEEDED", nil
	})
}

// poll adds at most a twentieth to the wait.
func (t *tour) poll(ctx context.Context, document string, isDone func(gjson.Result) (bool, error)) error {
	for began := time.Now(); ; time.Sleep(min(time.Since(began)/20, time.Second)) {
		answer, err := t.graphQL(ctx, document)
		if err != nil {
			return err
		}
		if done, err := isDone(answer); done || err != nil {
			return err
		}
	}
}

func (t *tour) graphQL(ctx context.Context, document string) (gjson.Result, error) {
	body, _ := json.Marshal(vars{"query": document}) // strings always encode
	return t.post(ctx, "/graphql", "application/json", body)
}

// post fails on an error of GraphQL's or of MCP's.
func (t *tour) post(ctx context.Context, path, contentType string, body []byte) (gjson.Result, error) {
	var text strings.Builder
	if err := t.send(ctx, http.MethodPost, path, contentType, body, &text); err != nil {
		return gjson.Result{}, err
	}
	answer := gjson.Parse(text.String())
	if answer.Get("errors").Exists() || !answer.Get("data").Exists() && !answer.Get("result.structuredContent").Exists() {
		return answer, fmt.Errorf("%.300s\nwas answered with %.600s", body, &text)
	}
	return answer, nil
}

func (t *tour) send(ctx context.Context, method, path, contentType string, body []byte, into io.Writer) error {
	answer, err := t.open(ctx, method, path, contentType, body)
	if err != nil {
		return err
	}
	defer answer.Close()
	_, err = io.Copy(into, answer)
	return err
}

func (t *tour) open(ctx context.Context, method, path, contentType string, body []byte) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, t.server.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{
		"Content-Type": {contentType}, "Authorization": {"Bearer " + adminKey},
		"Accept": {"application/json, text/event-stream"}, "Accept-Encoding": {"identity"},
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		refusal, _ := io.ReadAll(response.Body) // the status says enough without it
		return nil, fmt.Errorf("%s: %s: %.600s", path, response.Status, refusal)
	}
	return response.Body, nil
}

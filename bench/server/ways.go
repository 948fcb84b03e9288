package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// A way readies one use of a feature, and returns the part that is timed.
type way func(context.Context, *tour) (use func() error, err error)

var placeholder = regexp.MustCompile(`\$[a-zA-Z]+`)

// withJSON writes the values into GraphQL or JSON, which spell them alike.
func (t *tour) withJSON(ctx context.Context, template string) (string, error) {
	return t.fill(ctx, template, func(value any) string {
		encoded, _ := json.Marshal(value) // strings always encode
		return string(encoded)
	})
}

func query(template string) way {
	return func(ctx context.Context, t *tour) (func() error, error) {
		document, err := t.withJSON(ctx, template)
		return func() error {
			_, err := t.graphQL(ctx, document)
			return err
		}, err
	}
}

// job is timed until the job has ended.
func job(field string) way {
	return func(ctx context.Context, t *tour) (func() error, error) {
		document, err := t.withJSON(ctx, `mutation { job: `+field+` { id } }`)
		return func() error {
			started, err := t.graphQL(ctx, document)
			if err != nil {
				return err
			}
			return t.await(ctx, started)
		}, err
	}
}

func upload(ctx context.Context, t *tour) (func() error, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	err := errors.Join(
		form.WriteField("operations", `{"query": "mutation($file: Upload!) { job: importFile(file: $file) { id } }", "variables": {"file": null}}`),
		form.WriteField("map", `{"0": ["variables.file"]}`), form.WriteField("0", string(t.newReviews())), form.Close())
	return func() error {
		started, err := t.post(ctx, "/graphql", form.FormDataContentType(), body.Bytes())
		if err != nil {
			return err
		}
		return t.await(ctx, started)
	}, err
}

func tool(name, template string) way {
	return func(ctx context.Context, t *tour) (func() error, error) {
		arguments, err := t.withJSON(ctx, template)
		call := fmt.Appendf(nil, `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": %q, "arguments": %s}}`, name, arguments)
		return func() error {
			_, err := t.post(ctx, "/mcp", "application/json", call)
			return err
		}, err
	}
}

func download(path string) way {
	return func(ctx context.Context, t *tour) (func() error, error) {
		return func() error { return t.send(ctx, http.MethodGet, path, "", nil, io.Discard) }, nil
	}
}

func command(templates ...string) way {
	return func(ctx context.Context, t *tour) (_ func() error, err error) {
		args := make([]string, len(templates))
		for i := 0; i < len(args) && err == nil; i++ {
			args[i], err = t.fill(ctx, templates[i], func(value any) string { return fmt.Sprint(value) })
		}
		return func() error {
			var log bytes.Buffer
			cmd := exec.CommandContext(ctx, t.binary, args...)
			cmd.Env, cmd.Stderr = append(os.Environ(), "WINEGRAPH_DATA="+t.data), &log
			if err := cmd.Run(); err != nil {
				return fmt.Errorf("%w: %.600s", err, &log)
			}
			return nil
		}, err
	}
}

// reindex is timed until the server has read the graph again.
func reindex(ctx context.Context, t *tour) (func() error, error) {
	run, err := command("reindex")(ctx, t)
	return func() error {
		if err := run(); err != nil {
			return err
		}
		return t.catchUp(ctx)
	}, err
}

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

func (t *tour) send(ctx context.Context, method, path, contentType string, body []byte, answer io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, method, t.server.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = http.Header{
		"Content-Type": {contentType}, "Accept": {"application/json"}, "Accept-Encoding": {"identity"}, "Authorization": {"Bearer " + adminKey},
	}
	if path == "/mcp" {
		request.Header.Add("Accept", "text/event-stream")
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		refusal, _ := io.ReadAll(response.Body) // the status says enough without it
		return fmt.Errorf("%s: %s: %.600s", path, response.Status, refusal)
	}
	_, err = io.Copy(answer, response.Body)
	return err
}

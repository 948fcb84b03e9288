package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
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

// hearing is timed until a subscription has had an event.
func hearing(subscription string, cause way) way {
	return func(ctx context.Context, t *tour) (func() error, error) {
		use, err := cause(ctx, t)
		if err != nil {
			return nil, err
		}
		events, err := t.open(ctx, http.MethodGet, "/graphql?query="+url.QueryEscape(subscription), "", nil)
		return func() error {
			defer events.Close()
			if err := use(); err != nil {
				return err
			}
			for lines := bufio.NewScanner(events); lines.Scan(); {
				if bytes.HasPrefix(lines.Bytes(), []byte(`data: {"data":{`)) {
					return nil
				}
			}
			return io.ErrUnexpectedEOF
		}, err
	}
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

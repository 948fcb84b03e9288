package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strconv"
	"strings"
	"syscall"

	"github.com/tidwall/gjson"
)

// server is `winegraph serve`, which keeps its address through restarts.
type server struct {
	address string
	client  *http.Client
	command func() *exec.Cmd
	process *exec.Cmd
	ended   chan struct{}
}

func (l *lab) serve(ctx context.Context, args ...string) (*server, error) {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &server{address: probe.Addr().String(), client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: l.clients}}}
	s.command = func() *exec.Cmd { return l.command(append([]string{"serve", "--listen", s.address}, args...)...) }
	if err := probe.Close(); err != nil {
		return nil, err
	}
	if err := s.start(ctx); err != nil {
		s.stop()
		return nil, err
	}
	return s, nil
}

func (s *server) start(ctx context.Context) error {
	process, ended := s.command(), make(chan struct{})
	if err := process.Start(); err != nil {
		return err
	}
	s.process, s.ended = process, ended
	go func() {
		defer close(ended)
		_ = process.Wait() // The log says why.
	}()
	return eventually(ctx, s.ready)
}

func (s *server) ready(ctx context.Context) error {
	select {
	case <-s.ended:
		return broken{errors.New("the server has ended")}
	default:
		_, err := s.get(ctx, "/readyz")
		return err
	}
}

func (s *server) stop() { s.end(syscall.SIGTERM) }

func (s *server) end(signal syscall.Signal) {
	if s.process != nil {
		_ = s.process.Process.Signal(signal) // It may have ended already.
		<-s.ended
	}
}

func (s *server) send(ctx context.Context, method, path string, header http.Header, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+s.address+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if refused := gjson.GetBytes(answer, "errors.0"); err == nil && refused.Exists() {
		return nil, refusal{refused.Get("extensions.code").Str, refused.Get("message").Str}
	}
	if err == nil && response.StatusCode != http.StatusOK {
		err = refusal{response.Status, strings.TrimSpace(string(answer))}
	}
	return answer, err
}

// refusal is an error that the server answered with.
type refusal struct{ code, message string }

func (r refusal) Error() string { return r.code + ": " + r.message }

func codeOf(err error) string {
	refused, _ := errors.AsType[refusal](err)
	return refused.code
}

func (s *server) get(ctx context.Context, path string) ([]byte, error) {
	return s.send(ctx, http.MethodGet, path, http.Header{}, nil)
}

type vars = map[string]any

func (s *server) query(ctx context.Context, query string, variables vars) (gjson.Result, error) {
	return s.queryAs(ctx, adminKey, query, variables)
}

func (s *server) queryAs(ctx context.Context, key, query string, variables vars) (gjson.Result, error) {
	body, err := json.Marshal(vars{"query": query, "variables": variables})
	if err != nil {
		return gjson.Result{}, err
	}
	return s.post(ctx, key, "application/json", body)
}

func (s *server) post(ctx context.Context, key, contentType string, body []byte) (gjson.Result, error) {
	answer, err := s.send(ctx, http.MethodPost, "/graphql", http.Header{"Content-Type": {contentType}, "Authorization": {"Bearer " + key}}, body)
	return gjson.GetBytes(answer, "data"), err
}

func (s *server) metric(ctx context.Context, name string) (float64, error) {
	scraped, err := s.get(ctx, "/metrics")
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(string(scraped)) {
		if value, found := strings.CutPrefix(line, name+" "); found {
			return strconv.ParseFloat(strings.TrimSpace(value), 64)
		}
	}
	return 0, fmt.Errorf("there is no metric %s", name)
}

// job reads a job that has ended.
func (s *server) job(ctx context.Context, id string) (job gjson.Result, err error) {
	err = eventually(ctx, func(ctx context.Context) error {
		data, err := s.query(ctx, `query($id: ID!) { node(id: $id) { ... on Job { type state error result } } }`, vars{"id": id})
		switch job = data.Get("node"); {
		case err != nil:
			return err
		case !job.IsObject():
			return broken{fmt.Errorf("the job %s is lost", id)}
		case job.Get("state").Str == "QUEUED" || job.Get("state").Str == "RUNNING":
			return fmt.Errorf("the job %s has not ended: %s", id, job.Raw)
		}
		return nil
	})
	return job, err
}

// succeeded waits for a job, which must succeed.
func (s *server) succeeded(ctx context.Context, id string) (gjson.Result, error) {
	job, err := s.job(ctx, id)
	if err == nil && job.Get("state").Str != "SUCCEEDED" {
		err = fmt.Errorf("the job %s did not succeed: %s", id, job.Raw)
	}
	return job, err
}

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
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// server answers one review over HTTP.
type server struct {
	name, url string
	request   func(text string) any
	waits     []float64
}

// compareServers asks a running winegraph and PyTorch behind FastAPI in turn, so that both meet the same load.
func compareServers(ctx context.Context, graphQL string, reviews []kg.Record, reviewsFile string) error {
	port, err := freePort()
	if err != nil {
		return err
	}
	python := exec.CommandContext(ctx, "bench/neural/pytorch", "bench/neural/serve.py", reviewsFile, port)
	python.Stderr = os.Stderr
	if err := python.Start(); err != nil {
		return err
	}
	defer func() { _ = errors.Join(python.Process.Kill(), python.Wait()) }()
	servers := []*server{
		{name: "winegraph, GraphQL", url: graphQL, request: func(text string) any {
			const query = `query($text: String!) { analyze(text: $text) { predictions(model: "han") { value probability } } }`
			return map[string]any{"query": query, "variables": map[string]string{"text": text}}
		}},
		{name: "PyTorch, FastAPI", url: "http://127.0.0.1:" + port + "/predict", request: func(text string) any {
			return map[string]string{"text": text}
		}},
	}
	for _, s := range servers {
		if err := s.await(ctx, reviews[0].Text); err != nil {
			return err
		}
	}
	for _, review := range reviews[:min(len(reviews), 2000)] {
		for _, s := range servers {
			start := time.Now()
			if err := s.ask(ctx, review.Text); err != nil {
				return err
			}
			s.waits = append(s.waits, time.Since(start).Seconds()*1000)
		}
	}
	t := table.New("One review over HTTP, in milliseconds", "server", "median", "95th percentile")
	for _, s := range servers {
		t.Add(s.name, table.Fixed(metrics.Median(s.waits), 2), table.Fixed(metrics.Quantile(metrics.Sorted(s.waits), 0.95), 2))
	}
	fmt.Print(t)
	return nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), listener.Close()
}

func (s *server) await(ctx context.Context, text string) (err error) {
	for range 150 {
		if err = s.ask(ctx, text); err == nil {
			break
		}
		time.Sleep(time.Second / 5)
	}
	return err
}

func (s *server) ask(ctx context.Context, text string) error {
	body, err := json.Marshal(s.request(text))
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && !bytes.Contains(answer, []byte(`"value"`)) {
		return fmt.Errorf("%s answered %s", s.name, answer)
	}
	return err
}

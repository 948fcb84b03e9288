package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/config"

	"github.com/winegraph/winegraph/kg/local"
)

// process is a server under test, on loopback.
type process struct {
	// Requests are posted to url + path.
	url, path string
	// key, if set, goes with each request.
	key    string
	cmd    *exec.Cmd
	output bytes.Buffer
	ended  chan struct{}
}

const (
	startTimeout = 30 * time.Minute
	adminKey     = "wg_bench_admin_key_0123456789"
)

// startProcess returns once the path of its probe answers. The command is given the address to listen on.
func startProcess(ctx context.Context, readyPath string, command func(address string) *exec.Cmd) (*process, error) {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := probe.Addr().String()
	if err := probe.Close(); err != nil {
		return nil, err
	}
	p := &process{url: "http://" + address, path: "/graphql", cmd: command(address), ended: make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr = &p.output, &p.output
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // its output says why
		close(p.ended)
	}()
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for !p.answers(readyPath) {
		select {
		case <-p.ended:
			return nil, fmt.Errorf("%s ended:\n%s", p.cmd.Path, &p.output)
		case <-ctx.Done():
			p.stop()
			return nil, ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
	return p, nil
}

func (p *process) answers(path string) bool {
	response, err := http.Get(p.url + path)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

// stop returns the most memory that the process held, in megabytes.
func (p *process) stop() (peakMB int) {
	// Linux has the process's own peak; what wait reports would include Neo4j's, as its descendant.
	if status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid)); err == nil {
		_, rest, _ := bytes.Cut(status, []byte("VmHWM:"))
		_, _ = fmt.Sscan(string(rest), &peakMB)
	}
	_ = p.cmd.Process.Signal(syscall.SIGTERM) // it may have ended already
	<-p.ended
	return peakMB >> 10
}

func (s settings) serve(ctx context.Context, more ...string) (*process, error) {
	return startProcess(ctx, "/readyz", func(address string) *exec.Cmd {
		cmd := exec.Command(s.binary, append([]string{"serve", "--data", s.data, "--listen", address, s.corpus}, more...)...)
		cmd.Env = append(os.Environ(), "WINEGRAPH_ADMIN_KEY="+adminKey)
		return cmd
	})
}

// database is a managed Neo4j.
type database struct {
	*local.Server
	driver neo4j.DriverWithContext
}

// openDatabase starts Neo4j just as a server starts its own.
func openDatabase(ctx context.Context, data string) (*database, error) {
	return openTuned(ctx, data, local.HasFewCores())
}

func openTuned(ctx context.Context, data string, light bool) (*database, error) {
	server, err := local.Start(ctx, local.Config{Dir: filepath.Join(data, "neo4j"), Light: light})
	if err != nil {
		return nil, err
	}
	driver, err := neo4j.NewDriverWithContext(server.URI, neo4j.BasicAuth(server.User, server.Password, ""),
		func(c *config.Config) { c.TelemetryDisabled = true })
	return &database{server, driver}, err
}

func (d *database) close() {
	_ = d.driver.Close(context.Background())
	_ = d.Close()
}

// rows runs a statement in auto-commit mode, and returns its first column.
func (d *database) rows(ctx context.Context, statement string, params map[string]any) (rows []any, err error) {
	session := d.driver.NewSession(ctx, neo4j.SessionConfig{FetchSize: neo4j.FetchAll})
	defer session.Close(ctx)
	result, err := session.Run(ctx, statement, params)
	if err != nil {
		return nil, err
	}
	for result.Next(ctx) {
		rows = append(rows, result.Record().Values[0])
	}
	return rows, result.Err()
}

package host

import (
	"context"
	"log/slog"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"

	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/wire"
)

const (
	startTimeout = 15 * time.Second
	// A plugin that failed to start is left alone this long, so that requests cannot make it thrash.
	restAfterFailure = 2 * time.Second
	maxMessageRunes  = 500
)

// Process is an imagegen.Backend that runs as a child process, started again whenever it has died.
// Its errors are all *imagegen.Failure.
type Process struct {
	plugin Plugin
	log    *slog.Logger

	mu       sync.Mutex
	running  *child
	failure  error
	failedAt time.Time
	closed   bool
}

type child struct {
	command *exec.Cmd
	client  *plugin.Client
	conn    plugin.ClientProtocol
	backend imagegen.Backend
	info    imagegen.Info
}

// NewProcess prepares to run a plugin. Close it.
func NewProcess(plugin Plugin, log *slog.Logger) *Process {
	return &Process{plugin: plugin, log: log.With("backend", plugin.Name)}
}

// Name is the back end's name.
func (p *Process) Name() string { return p.plugin.Name }

// IsSetUp reports, without starting the back end, whether it stands a chance of making an image.
func (p *Process) IsSetUp() bool { return !p.plugin.Unset && p.plugin.Fault == "" }

// PID is the ID of the running process, or 0.
func (p *Process) PID() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.running == nil {
		return 0
	}
	return p.running.command.Process.Pid
}

// Describe implements imagegen.Backend.
func (p *Process) Describe(context.Context) (imagegen.Info, error) {
	running, err := p.alive()
	if err != nil {
		return imagegen.Info{}, err
	}
	return running.info, nil
}

// Generate implements imagegen.Backend.
func (p *Process) Generate(ctx context.Context, request imagegen.Request, report imagegen.Reporter) ([]byte, error) {
	running, err := p.alive()
	if err != nil {
		return nil, err
	}
	image, err := running.backend.Generate(ctx, request, report)
	if err != nil {
		return nil, p.presentable(imagegen.FailureOf(err))
	}
	return image, nil
}

// Close ends the process for good.
func (p *Process) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	p.stop()
}

func (p *Process) stop() {
	if p.running != nil {
		p.running.client.Kill()
		p.running = nil
	}
}

// alive pings before each call, so that a process which died idle is not taken for a lost order.
func (p *Process) alive() (*child, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.closed:
		return nil, imagegen.Fail(imagegen.Unavailable, "winegraph is shutting down")
	case p.plugin.Fault != "":
		return nil, imagegen.Fail(imagegen.Misconfigured, "%s", p.plugin.Fault)
	case p.running != nil && p.running.answers():
		return p.running, nil
	case time.Since(p.failedAt) < restAfterFailure:
		return nil, p.failure
	}
	p.stop()
	running, err := p.start()
	if err != nil {
		p.log.Error("the image plugin did not start", "path", p.plugin.Path, "error", p.plugin.redact(err.Error()))
		p.failure = imagegen.Fail(imagegen.Unavailable, "the plugin %s did not start; the log says why", p.plugin.Name)
		p.failedAt = time.Now()
		return nil, p.failure
	}
	p.running = running
	return running, nil
}

func (c *child) answers() bool {
	pong := make(chan error, 1)
	go func() { pong <- c.conn.Ping() }()
	select {
	case err := <-pong:
		return err == nil
	case <-time.After(startTimeout):
		// A frozen process would hang go-plugin's polite shutdown too.
		_ = c.command.Process.Kill()
		return false
	}
}

func (p *Process) start() (_ *child, err error) {
	command := exec.Command(p.plugin.Path, p.plugin.Args...)
	command.Env = p.plugin.environment()
	client := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  wire.Handshake(),
		Plugins:          imagegen.Plugins(nil),
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Cmd:              command,
		SkipHostEnv:      true,
		AutoMTLS:         true,
		StartTimeout:     startTimeout,
		Logger:           hclog.NewNullLogger(),
		Stderr:           logWriter{p},
		SyncStdout:       logWriter{p},
		SyncStderr:       logWriter{p},
	})
	defer func() {
		if err != nil {
			client.Kill()
		}
	}()
	conn, err := client.Client()
	if err != nil {
		return nil, err
	}
	dispensed, err := conn.Dispense(wire.PluginName)
	if err != nil {
		return nil, err
	}
	started := &child{command: command, client: client, conn: conn, backend: dispensed.(imagegen.Backend)}
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	started.info, err = started.backend.Describe(ctx)
	return started, err
}

func (p *Process) presentable(failure *imagegen.Failure) *imagegen.Failure {
	short := imagegen.Fail(failure.Reason, "%.*s", maxMessageRunes, p.plugin.redact(failure.Message))
	short.RetryAfter = failure.RetryAfter
	return short
}

// logWriter passes what a plugin prints to the log.
type logWriter struct{ *Process }

func (w logWriter) Write(output []byte) (int, error) {
	if text := strings.TrimSpace(string(output)); text != "" {
		w.log.Info("the image plugin says", "text", w.plugin.redact(text))
	}
	return len(output), nil
}

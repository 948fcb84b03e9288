// Package worker starts winegraph-torch, batches requests to it, and starts it again after a crash.
package worker

import (
	"cmp"
	"errors"
	"log/slog"
	"net/rpc"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/neural/protocol"
)

const executable = "winegraph-torch"

// Config says how to run the worker. The zero value is ready to use.
type Config struct {
	// Path is the worker's executable. By default it is looked for beside this program, then on PATH.
	Path string
	// Device is "auto", "cpu" or "cuda". By default it is CUDA if a test kernel runs there.
	Device string
	// Threads bounds the processor cores that one worker uses. By default it may use all.
	Threads int
	Logger  *slog.Logger
}

func (c Config) threads() int { return cmp.Or(max(c.Threads, 0), runtime.GOMAXPROCS(0)) }

// Log is the Logger, or one that discards.
func (c Config) Log() *slog.Logger { return cmp.Or(c.Logger, slog.New(slog.DiscardHandler)) }

// Find returns the worker's executable, or a kg.Unavailable error that says how to get it.
func (c Config) Find() (string, error) {
	candidates := []string{c.Path}
	if self, err := os.Executable(); c.Path == "" && err == nil {
		candidates = []string{filepath.Join(filepath.Dir(self), executable), executable}
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", kg.Errorf(kg.Unavailable,
		"neural models need the worker %s, which was not found; run `make torch` in winegraph's source, and keep the worker beside winegraph or on PATH", executable)
}

// Process is one running worker. Pass the errors of its Engine through Explain.
type Process struct {
	protocol.Engine
	client  *plugin.Client
	command *exec.Cmd
	output  *lastLines
	logger  *slog.Logger
}

// StartTrainer starts a worker for one training run. Only a wide network gains from several threads.
func (c Config) StartTrainer(wide bool) (*Process, error) {
	if wide {
		return c.start(1, c.threads())
	}
	return c.start(1, 1)
}

func (c Config) start(lanes, threads int) (*Process, error) {
	path, err := c.Find()
	if err != nil {
		return nil, err
	}
	p := &Process{output: &lastLines{}, logger: c.Log()}
	p.command = exec.Command(path, "serve", "--device", cmp.Or(c.Device, "auto"),
		"--lanes", strconv.Itoa(lanes), "--threads", strconv.Itoa(threads))
	p.command.Env = environment()
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig: protocol.Handshake(),
		Plugins:         protocol.Plugins(nil),
		Cmd:             p.command,
		SkipHostEnv:     true,
		Stderr:          p.output,
		Logger:          hclog.NewNullLogger(),
		// CUDA's libraries take this long to load from a cold disk.
		StartTimeout: 2 * time.Minute,
	})
	if err := p.connect(); err != nil {
		p.Stop()
		p.logger.Debug("the neural worker did not start", "path", path, "error", err, "output", p.output.String())
		reason := cmp.Or(p.output.String(), err.Error())
		// libtorch's warnings may come before the worker's own error.
		if _, own, found := strings.Cut("\n"+reason, "\nError: "); found {
			reason = own
		}
		reason, _, _ = strings.Cut(reason, "\n")
		return nil, kg.Errorf(kg.Unavailable, "the worker %s, which `make torch` builds, did not start: %s", executable, reason)
	}
	device := p.describe()
	p.logger.Info("the neural worker started", "device", device.Name, "reason", device.Reason)
	return p, nil
}

func (p *Process) connect() error {
	connection, err := p.client.Client()
	if err != nil {
		return err
	}
	engine, err := connection.Dispense(protocol.PluginName)
	if err != nil {
		return err
	}
	p.Engine = engine.(protocol.Engine)
	return nil
}

// environment passes on what libtorch reads, and none of the server's secrets.
func environment() (kept []string) {
	for _, variable := range os.Environ() {
		for _, prefix := range []string{"HOME=", "TMPDIR=", "LD_", "DYLD_", "CUDA_", "NVIDIA_", "PYTORCH_", "OMP_", "KMP_", "MKL_", "ONEDNN_"} {
			if strings.HasPrefix(variable, prefix) {
				kept = append(kept, variable)
			}
		}
	}
	return kept
}

// Stop ends the worker at once, since it holds nothing that is not also held here.
func (p *Process) Stop() {
	if p.command.Process != nil {
		_ = p.command.Process.Kill() // It may have ended already.
	}
	p.client.Kill()
}

// Explain words an error of the Engine for users. After a broken connection, or the loss of the
// device, it stops the worker.
func (p *Process) Explain(err error) error {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[rpc.ServerError](err); ok && !strings.HasPrefix(string(refusal), protocol.DeviceLost) {
		return kg.Errorf(kg.Unavailable, "the neural worker failed: %s", string(refusal))
	}
	p.Stop()
	p.logger.Error("the neural worker stopped", "error", err, "output", p.output.String())
	return kg.Errorf(kg.Unavailable, "the neural worker stopped in the middle of this request; it starts again with the next, so try again")
}

// lastLines keeps the end of the worker's standard error.
type lastLines struct {
	mutex sync.Mutex
	text  []byte
}

func (l *lastLines) Write(text []byte) (int, error) {
	const kept = 8 << 10
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.text = append(l.text, text...)
	l.text = l.text[max(len(l.text)-kept, 0):]
	return len(text), nil
}

func (l *lastLines) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return strings.TrimSpace(string(l.text))
}

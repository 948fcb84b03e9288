package worker

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/neural/protocol"
)

// A worker that cannot start is not tried again for this long.
const retryPause = time.Second

// Host keeps the one worker that serves predictions. It starts with the first of them.
type Host struct {
	config Config
	lastID atomic.Uint64

	mutex    sync.Mutex
	process  *Process
	failure  error
	failedAt time.Time
	closed   bool
}

// NewHost starts nothing yet.
func NewHost(config Config) *Host { return &Host{config: config} }

// Open returns a handle on a network, which is sent to the worker when it is first asked.
func (h *Host) Open(network protocol.Network) *Network {
	network.ID = protocol.ID(h.lastID.Add(1))
	return &Network{host: h, network: network}
}

// PID is the process ID of the running worker, or zero.
func (h *Host) PID() int {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.process == nil || h.process.client.Exited() {
		return 0
	}
	return h.process.command.Process.Pid
}

// Close stops the worker for good.
func (h *Host) Close() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.closed = true; h.process != nil {
		h.process.Stop()
	}
}

func (h *Host) running() (*Process, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	switch {
	case h.closed:
		return nil, kg.Errorf(kg.Unavailable, "winegraph is shutting down")
	case h.process != nil && !h.process.client.Exited():
		return h.process, nil
	case h.failure != nil && time.Since(h.failedAt) < retryPause:
		return nil, h.failure
	case h.process != nil:
		h.process.Stop()
	}
	h.process, h.failure = h.config.start(h.config.threads(), 1)
	h.failedAt = time.Now()
	return h.process, h.failure
}

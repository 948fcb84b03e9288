// Package neural holds the neural models as winegraph sees them. It is pure Go: it turns reviews into
// numbers, steers training and calibrates, and leaves the arithmetic to the worker, winegraph-torch.
package neural

import (
	"github.com/winegraph/winegraph/ml/neural/pretrained"
	"github.com/winegraph/winegraph/ml/neural/worker"
)

// Config is what neural models need from the machine. The zero value is ready to use.
type Config struct {
	Worker worker.Config
	Hub    pretrained.Hub
	// Vectors is a file of word vectors to use in place of Stanford's GloVe. It is no option of a
	// model, since a client that may train must not be able to name the server's files.
	Vectors string
}

// Runtime owns the worker that serves predictions. It starts nothing until a model is asked.
type Runtime struct {
	config Config
	host   *worker.Host
}

// New makes a Runtime, which must be closed.
func New(config Config) *Runtime {
	return &Runtime{config: config, host: worker.NewHost(config.Worker)}
}

// Available returns nil if there is a worker, and otherwise an error that says how to get one.
func (r *Runtime) Available() error {
	_, err := r.config.Worker.Find()
	return err
}

// WorkerPID is the process ID of the worker that serves predictions, or zero if none runs.
func (r *Runtime) WorkerPID() int { return r.host.PID() }

// Close stops the worker.
func (r *Runtime) Close() error {
	r.host.Close()
	return nil
}

//go:build torch

package torch

import (
	"fmt"
	"sync"

	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

// Engine is the protocol.Engine. All tensor work happens on its lanes: goroutines that keep a thread.
type Engine struct {
	// Reason is what DeviceReason returns.
	Reason string

	device tensor.Device
	lanes  int
	jobs   chan func(*tensor.Scope)
	models sync.Map
}

// NewEngine starts that many lanes, in each of which an operator may use that many threads. Networks
// this small predict fastest on many lanes of one thread; training uses one lane.
func NewEngine(device tensor.Device, lanes, threads int) *Engine {
	e := &Engine{device: device, lanes: lanes, jobs: make(chan func(*tensor.Scope))}
	for range lanes {
		go func() {
			tensor.Claim(threads)
			scope := tensor.NewScope(device)
			for job := range e.jobs {
				job(scope)
				scope.Free()
			}
		}()
	}
	return e
}

// Close frees the networks and ends the lanes.
func (e *Engine) Close() {
	for _, m := range e.models.Range {
		m.(*model).free()
	}
	close(e.jobs)
}

// run waits for a lane to do the work, and then frees what it made in its scope.
func (e *Engine) run(work func(*tensor.Scope)) error {
	done := make(chan error, 1)
	e.jobs <- func(s *tensor.Scope) { done <- tensor.Catch(func() { work(s) }) }
	err := <-done
	// After some errors, such as a failed assertion in a kernel, CUDA refuses all work in this process.
	if err != nil && e.device != tensor.CPU && tensor.Probe(e.device) != nil {
		return fmt.Errorf("%s: %w", protocol.DeviceLost, err)
	}
	return err
}

// with locks a network for use, exclusively or not.
func (e *Engine) with(id protocol.ID, exclusive bool, use func(*model) error) error {
	if found, ok := e.models.Load(id); ok {
		m := found.(*model)
		lock := m.RLocker()
		if exclusive {
			lock = m
		}
		lock.Lock()
		defer lock.Unlock()
		if m.parameters != nil {
			return use(m)
		}
	}
	return fmt.Errorf("network %d is not loaded", id)
}

// Device implements protocol.Engine.
func (e *Engine) Device() (string, error) { return e.device.String(), nil }

// DeviceReason implements protocol.Engine.
func (e *Engine) DeviceReason() (string, error) { return e.Reason, nil }

// Load implements protocol.Engine.
func (e *Engine) Load(request protocol.Network) error {
	weights, err := protocol.ParseWeights(request.Weights)
	if err != nil {
		return fmt.Errorf("the weights are damaged: %w", err)
	}
	m := newModel(e.device, request.Architecture, request.Reduced)
	if err := e.run(func(*tensor.Scope) { m.load(weights, request.Training) }); err != nil {
		m.free()
		return err
	}
	if replaced, ok := e.models.Swap(request.ID, m); ok {
		replaced.(*model).free()
	}
	return nil
}

// Unload implements protocol.Engine.
func (e *Engine) Unload(id protocol.ID) error {
	if m, ok := e.models.LoadAndDelete(id); ok {
		m.(*model).free()
	}
	return nil
}

// Train implements protocol.Engine.
func (e *Engine) Train(lesson protocol.Lesson) (answer protocol.Answer, err error) {
	err = e.with(lesson.ID, true, func(m *model) error {
		return e.run(func(s *tensor.Scope) {
			for _, batch := range lesson.Batches {
				answer.Outputs = append(answer.Outputs, m.learn(s, batch)...)
				s.Free()
			}
			m.derive()
		})
	})
	return answer, err
}

// Export implements protocol.Engine.
func (e *Engine) Export(id protocol.ID) (weights []byte, err error) {
	err = e.with(id, false, func(m *model) error {
		return e.run(func(*tensor.Scope) { weights = m.parameters.export() })
	})
	return weights, err
}

package worker

import "log/slog"

// Device is where networks run, and why there.
type Device struct {
	// Name is "cpu" or "cuda", or empty if networks cannot run.
	Name   string `json:"name,omitempty"`
	Reason string `json:"reason"`
}

// CheckDevice starts a worker just to learn which device it takes.
func (c Config) CheckDevice() Device {
	c.Logger = slog.New(slog.DiscardHandler)
	process, err := c.start(1, 1)
	if err != nil {
		return Device{Reason: err.Error()}
	}
	defer process.Stop()
	return process.describe()
}

func (p *Process) describe() Device {
	name, err := p.Device()
	if err != nil {
		return Device{Reason: "the worker does not answer: " + err.Error()}
	}
	reason, err := p.DeviceReason()
	if err != nil {
		reason = "the worker does not say why; `make torch` brings it up to date"
	}
	return Device{Name: name, Reason: reason}
}

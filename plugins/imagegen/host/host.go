package host

import (
	"log/slog"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

// Host holds the back ends. No process starts until its back end is first used.
type Host struct {
	processes []*Process
}

// New makes a Host. Of two plugins with one name, it keeps the first.
func New(plugins []Plugin, log *slog.Logger) *Host {
	host := &Host{}
	for _, plugin := range plugins {
		if _, err := host.Backend(plugin.Name); err == nil {
			log.Warn("ignoring an image plugin whose name is taken", "path", plugin.Path)
			continue
		}
		host.processes = append(host.processes, NewProcess(plugin, log))
	}
	return host
}

// Backends lists every back end.
func (h *Host) Backends() []*Process { return h.processes }

// Backend finds a back end by name, or fails with kg.NotFound.
func (h *Host) Backend(name string) (*Process, error) {
	var names []string
	for _, process := range h.processes {
		if kg.Fold(process.Name()) == kg.Fold(name) {
			return process, nil
		}
		names = append(names, process.Name())
	}
	return nil, kg.Errorf(kg.NotFound, "there is no image back end %.40q; there are %s", name, strings.Join(names, ", "))
}

// Close ends every process.
func (h *Host) Close() {
	var closing sync.WaitGroup
	for _, process := range h.processes {
		closing.Go(process.Close)
	}
	closing.Wait()
}

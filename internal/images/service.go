// Package images turns the graph's wines into prompts, and prompts into stored images.
package images

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/loaders"
	"github.com/winegraph/winegraph/plugins/imagegen/host"
)

// Parts are what the service works with.
type Parts struct {
	Store    *store.Store
	Blobs    *blob.Store
	Jobs     *jobs.Runner
	Tagging  *tagging.Service
	Backends *host.Host
	// DailyCap bounds the paid orders of a day in UTC, over all processes on the graph.
	DailyCap int
}

// Service makes prompts and images.
type Service struct {
	Parts

	ofWine, ofPrompt *loaders.Loader[*album]
	// uploading is held while an upload is checked, which can unpack to some hundred megabytes.
	uploading sync.Mutex
}

// New makes the service.
func New(parts Parts) *Service {
	return &Service{
		Parts:    parts,
		ofWine:   albums(parts.Store.ImagesOfWines, func(image *kg.Image) kg.ID { return image.WineID }),
		ofPrompt: albums(parts.Store.ImagesOfPrompts, func(image *kg.Image) kg.ID { return image.PromptID }),
	}
}

// JobType is that of a back end's jobs. Each has its own, so that a poster never waits behind
// a slow service, and only a process that has the back end takes its jobs.
func JobType(backend string) string { return jobPrefix + backend }

// IsJobType reports whether a type of job is that of some back end.
func IsJobType(jobType string) bool { return strings.HasPrefix(jobType, jobPrefix) }

const jobPrefix = "IMAGES."

// Describe lists the back ends, which starts those that are not running.
func Describe(ctx context.Context, backends *host.Host) []*kg.ImageBackend {
	all := make([]*kg.ImageBackend, len(backends.Backends()))
	var asking sync.WaitGroup
	for i, backend := range backends.Backends() {
		asking.Go(func() { all[i] = describe(ctx, backend) })
	}
	asking.Wait()
	return all
}

func describe(ctx context.Context, backend *host.Process) *kg.ImageBackend {
	info, err := backend.Describe(ctx)
	described := &kg.ImageBackend{
		Name: backend.Name(), Description: info.Description, Model: info.Model, Dialect: string(info.Dialect),
		Paid: !info.Free && !info.Manual, AIGenerated: !info.Drawn, Manual: info.Manual, Problem: info.Missing,
	}
	if err != nil {
		described.Problem = err.Error()
	}
	return described
}

// Backend describes a back end, and fails if it cannot be used.
func (s *Service) Backend(ctx context.Context, name string) (*kg.ImageBackend, error) {
	process, err := s.Backends.Backend(name)
	if err != nil {
		return nil, err
	}
	backend := describe(ctx, process)
	if backend.Problem != "" {
		return nil, kg.InvalidField("backend", "the back end %s cannot be used: %s", backend.Name, backend.Problem)
	}
	return backend, nil
}

// Allowance is today's use of the cap.
func (s *Service) Allowance(ctx context.Context) (*kg.ImageAllowance, error) {
	used, err := s.Store.PaidOrders(ctx, time.Now())
	return &kg.ImageAllowance{Limit: s.DailyCap, Used: used}, err
}

// checkCap returns today's count of paid orders, and fails unless there is room for more.
func (s *Service) checkCap(ctx context.Context, tx *store.Tx, more int) (used int, err error) {
	if used, err = tx.PaidOrders(ctx, time.Now()); err == nil && more > 0 && used+more > s.DailyCap {
		err = kg.Errorf(kg.LimitExceeded,
			"the daily cap is %d paid images, %d were ordered today, and this needs %d more; wait for midnight UTC, or raise --images-per-day",
			s.DailyCap, used, more)
	}
	return used, err
}

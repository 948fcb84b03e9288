// Package conformance is the test suite that every image back end should pass. It runs the real
// executable, through the same host as the server.
package conformance

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/host"
	"github.com/winegraph/winegraph/plugins/imagegen/provenance"
)

// Fault is a way for a service to misbehave.
type Fault string

// The faults.
const (
	None      Fault = ""
	Refusal   Fault = "refuses the prompt"
	NoCredit  Fault = "has no credit left"
	RateLimit Fault = "limits the rate"
	BadKey    Fault = "rejects the key"
	Outage    Fault = "is down for maintenance"
	LostReply Fault = "takes the order and drops the connection"
	Gateway   Fault = "takes the order behind a gateway that times out"
	Garbage   Fault = "takes the order and answers nonsense"
	// Stall takes the order and finishes it only once another fault, or None, is injected.
	Stall Fault = "takes the order and stalls"
)

// Service stands in for the web service that the plugin is set up to call.
type Service interface {
	// Inject makes the service misbehave from now on. It is false if the service has no such fault.
	Inject(fault Fault) bool
	// Orders counts the requests for a new image so far, granted or not.
	Orders() int
}

// Run tests a plugin. Service is nil if the plugin calls none.
func Run(t *testing.T, plugin host.Plugin, service Service) {
	process := host.NewProcess(plugin, slog.New(slog.NewTextHandler(t.Output(), nil)))
	defer process.Close()
	info, err := process.Describe(t.Context())
	require.NoError(t, err)
	require.Empty(t, info.Missing, "the plugin is not set up")
	require.NotEmpty(t, info.Description)
	require.NotEmpty(t, info.Model, "the disclosure names the model")
	require.Contains(t, []imagegen.Dialect{imagegen.Natural, imagegen.Midjourney, imagegen.StableDiffusion}, info.Dialect)

	s := suite{process: process, info: info, service: service}
	t.Run("draws every aspect, all at once", s.aspects)
	t.Run("copes with a bare or strange subject", s.strangeSubjects)
	t.Run("is started again after dying idle", s.diesIdle)
	if info.Drawn {
		t.Run("draws the same request the same way", s.deterministic)
	}
	if service != nil {
		t.Run("tells faults apart", s.faults)
		t.Run("stops when cancelled", s.cancels)
		t.Run("is not paid twice when killed", s.killed)
	}
}

type suite struct {
	process *host.Process
	info    imagegen.Info
	service Service
}

func (s suite) request(aspect imagegen.Aspect) imagegen.Request {
	prompt := "a glass of ruby wine with cherries and violets"
	if s.info.Dialect == imagegen.Midjourney {
		prompt += " --ar " + map[imagegen.Aspect]string{imagegen.Portrait: "2:3", imagegen.Square: "1:1", imagegen.Landscape: "3:2"}[aspect]
	}
	return imagegen.Request{Prompt: prompt, Aspect: aspect, Seed: 7, Subject: imagegen.Subject{
		Title: "Côte de Nuits 2019", Caption: "Pinot Noir", Colour: "#8e1b32", Glass: imagegen.Balloon,
		Flavours: []imagegen.Flavour{{Name: "cherry", Shape: "cherry", Colour: "#c0223b"}, {Name: "violet", Shape: "flower", Colour: "#7a5ba6"}},
	}}
}

type silent struct{}

func (silent) Progress(float64) {}
func (silent) Ticket(string)    {}

func (s suite) generate(ctx context.Context, request imagegen.Request) ([]byte, error) {
	return s.process.Generate(ctx, request, silent{})
}

func (s suite) aspects(t *testing.T) {
	var calls sync.WaitGroup
	for aspect, ratio := range map[imagegen.Aspect]float64{imagegen.Portrait: 2.0 / 3, imagegen.Square: 1, imagegen.Landscape: 1.5} {
		calls.Go(func() {
			file, err := s.generate(t.Context(), s.request(aspect))
			if !assert.NoError(t, err, aspect) {
				return
			}
			if picture, err := provenance.Decode(file); assert.NoError(t, err, aspect) {
				assert.InEpsilon(t, ratio, float64(picture.Bounds().Dx())/float64(picture.Bounds().Dy()), 0.15, aspect)
			}
		})
	}
	calls.Wait()
}

func (s suite) strangeSubjects(t *testing.T) {
	for _, subject := range []imagegen.Subject{
		{Colour: "#e8d98a"},
		{
			Title: strings.Repeat("<Ωμέγα 葡萄酒> & ", 60), Colour: "#000000", Glass: "goblet",
			Flavours: []imagegen.Flavour{{Name: strings.Repeat("W", 200), Shape: "a shape of the future", Colour: "#ffffff"}},
		},
	} {
		request := s.request(imagegen.Square)
		request.Subject = subject
		_, err := s.generate(t.Context(), request)
		assert.NoError(t, err)
	}
}

func (s suite) deterministic(t *testing.T) {
	first, err := s.generate(t.Context(), s.request(imagegen.Square))
	require.NoError(t, err)
	second, err := s.generate(t.Context(), s.request(imagegen.Square))
	require.NoError(t, err)
	assert.True(t, string(first) == string(second))
}

func (s suite) kill(t *testing.T) {
	pid := s.process.PID()
	require.Positive(t, pid)
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
}

func (s suite) diesIdle(t *testing.T) {
	pid := s.process.PID()
	s.kill(t)
	require.Eventually(t, func() bool { return syscall.Kill(pid, 0) != nil }, time.Minute, 5*time.Millisecond)
	_, err := s.generate(t.Context(), s.request(imagegen.Square))
	assert.NoError(t, err)
}

func (s suite) faults(t *testing.T) {
	defer s.service.Inject(None)
	unknown := []imagegen.Reason{imagegen.OutcomeUnknown}
	if s.info.Free {
		unknown = append(unknown, imagegen.Failed)
	}
	for fault, reasons := range map[Fault][]imagegen.Reason{
		Refusal: {imagegen.Refused}, NoCredit: {imagegen.Billing}, RateLimit: {imagegen.RateLimited},
		BadKey: {imagegen.Misconfigured}, Outage: {imagegen.Unavailable},
		LostReply: unknown, Gateway: unknown, Garbage: unknown,
	} {
		if !s.service.Inject(fault) {
			continue
		}
		t.Run(string(fault), func(t *testing.T) {
			before := s.service.Orders()
			_, err := s.generate(t.Context(), s.request(imagegen.Square))
			require.Error(t, err)
			assert.Contains(t, reasons, imagegen.FailureOf(err).Reason, err.Error())
			assert.Equal(t, 1, s.service.Orders()-before, "only the host may repeat an order")
		})
	}
}

// stall starts an order, and returns once the service is sitting on it.
func (s suite) stall(ctx context.Context, t *testing.T) (outcome <-chan error, ticketed *atomic.Bool) {
	require.True(t, s.service.Inject(Stall), "every service can stall")
	t.Cleanup(func() { s.service.Inject(None) })
	before := s.service.Orders()
	done, ticketed := make(chan error, 1), new(atomic.Bool)
	go func() {
		_, err := host.Fulfil(ctx, s.process, host.Order{Request: s.request(imagegen.Square), Save: func(receipt host.Receipt) error {
			ticketed.Store(receipt.Ticket != "")
			return nil
		}})
		done <- err
	}()
	require.Eventually(t, func() bool { return s.service.Orders() > before }, time.Minute, 5*time.Millisecond)
	// A back end that gives tickets has a second to give this one.
	for deadline := time.Now().Add(time.Second); !ticketed.Load() && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
	}
	return done, ticketed
}

func (s suite) cancels(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	outcome, _ := s.stall(ctx, t)
	cancel()
	assert.ErrorIs(t, <-outcome, context.Canceled)
}

func (s suite) killed(t *testing.T) {
	before := s.service.Orders()
	outcome, ticketed := s.stall(t.Context(), t)
	s.kill(t)
	s.service.Inject(None)
	err := <-outcome

	if ticketed.Load() || s.info.Free {
		require.NoError(t, err, "the image should have been fetched by a new process")
	} else {
		require.Error(t, err)
		assert.Equal(t, imagegen.OutcomeUnknown, imagegen.FailureOf(err).Reason)
	}
	if ticketed.Load() || !s.info.Free {
		assert.Equal(t, 1, s.service.Orders()-before)
	}
}

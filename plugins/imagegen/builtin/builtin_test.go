package builtin_test

import (
	"context"
	"log/slog"
	"net"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/builtin"
	"github.com/winegraph/winegraph/plugins/imagegen/conformance"
	"github.com/winegraph/winegraph/plugins/imagegen/conformance/standin"
	"github.com/winegraph/winegraph/plugins/imagegen/host"
	"github.com/winegraph/winegraph/plugins/imagegen/provenance"
)

func TestMain(m *testing.M) {
	builtin.ServeIfAsked()
	m.Run()
}

func plugin(t *testing.T, name string, environ ...string) host.Plugin {
	for _, candidate := range host.Builtins(os.Args[0], environ) {
		if candidate.Name == name {
			return candidate
		}
	}
	t.Fatalf("no built-in back end %s", name)
	return host.Plugin{}
}

func start(t *testing.T, name string, environ ...string) *host.Process {
	process := host.NewProcess(plugin(t, name, environ...), slog.New(slog.NewTextHandler(t.Output(), nil)))
	t.Cleanup(process.Close)
	return process
}

type record struct {
	progress []float64
	ticket   string
}

func (r *record) Progress(done float64) { r.progress = append(r.progress, done) }
func (r *record) Ticket(id string)      { r.ticket = id }

func failureOf(t *testing.T, process *host.Process, request imagegen.Request) *imagegen.Failure {
	_, err := process.Generate(t.Context(), request, &record{})
	require.Error(t, err)
	return imagegen.FailureOf(err)
}

func TestPosterConforms(t *testing.T) {
	t.Parallel()
	conformance.Run(t, plugin(t, host.Poster), nil)
}

func TestRemoteBackendsConform(t *testing.T) {
	t.Parallel()
	for name, serve := range map[string]func(testing.TB) *standin.Service{
		host.OpenAI: standin.OpenAI, host.Midjourney: standin.MidjourneyProxy, host.StableDiffusion: standin.StableDiffusion,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			service := serve(t)
			conformance.Run(t, plugin(t, name, service.Env...), service)
		})
	}
}

func TestMidjourneyConformsOnTrueAI(t *testing.T) {
	t.Parallel()
	service := standin.TrueAIProxy(t)
	conformance.Run(t, plugin(t, host.Midjourney, service.Env...), service)
}

func TestUnconfiguredBackendsSayWhatTheyNeed(t *testing.T) {
	for name, setting := range map[string]string{host.OpenAI: "OPENAI_API_KEY", host.StableDiffusion: "STABLE_DIFFUSION_URL"} {
		info, err := start(t, name).Describe(t.Context())
		require.NoError(t, err)
		assert.Contains(t, info.Missing, setting)
	}
	info, err := start(t, host.Midjourney).Describe(t.Context())
	require.NoError(t, err)
	assert.True(t, info.Manual)
	assert.Empty(t, info.Missing)
}

func TestOpenAISettings(t *testing.T) {
	service := standin.OpenAI(t)
	request := imagegen.Request{Prompt: "wine"}

	failure := failureOf(t, start(t, host.OpenAI, append(service.Env, "OPENAI_IMAGE_MODEL=dall-e-3")...), request)
	assert.Equal(t, imagegen.Misconfigured, failure.Reason)

	service.Inject(conformance.BadKey)
	failure = failureOf(t, start(t, host.OpenAI, service.Env...), request)
	assert.Contains(t, failure.Message, "Incorrect API key provided: [OPENAI_API_KEY]")

	service.Inject(conformance.RateLimit)
	assert.EqualValues(t, 20, failureOf(t, start(t, host.OpenAI, service.Env...), request).RetryAfter.Milliseconds())
}

func TestAnOrderThatNeverLeftIsNotUnknown(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	// The listener hangs up during the TLS handshake, before any request can be written.
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	process := start(t, host.OpenAI, "OPENAI_API_KEY=key", "OPENAI_BASE_URL=https://"+listener.Addr().String())
	assert.Equal(t, imagegen.Unavailable, failureOf(t, process, imagegen.Request{Prompt: "wine"}).Reason)
}

func TestMidjourneyTakesTheFirstVariant(t *testing.T) {
	service := standin.MidjourneyProxy(t)
	process := start(t, host.Midjourney, append(service.Env, "MIDJOURNEY_VERSION=8.1")...)
	var news record
	file, err := process.Generate(t.Context(), imagegen.Request{Prompt: "wine --ar 1:1", Seed: 5}, &news)
	require.NoError(t, err)
	assert.Equal(t, []string{"wine --ar 1:1 --seed 5 --v 8.1"}, service.Prompts())
	assert.Equal(t, record{progress: []float64{0.4}, ticket: "1"}, news)

	picture, err := provenance.Decode(file)
	require.NoError(t, err)
	corner := picture.Bounds().Max
	assert.Equal(t, 48, corner.X)
	assert.Equal(t, standin.FirstVariant(), picture.At(corner.X-1, corner.Y-1))

	forgotten := failureOf(t, process, imagegen.Request{Prompt: "wine", Ticket: "404"})
	assert.Equal(t, imagegen.OutcomeUnknown, forgotten.Reason)
	assert.Equal(t, 1, service.Orders())
}

func TestAFullQueueCostsNothingAndIsWaitedOut(t *testing.T) {
	service := standin.TrueAIProxy(t)
	process := start(t, host.Midjourney, service.Env...)
	request := imagegen.Request{Prompt: "wine"}
	for _, fault := range []conformance.Fault{conformance.RateLimit, standin.NoAccount} {
		service.Inject(fault)
		failure := failureOf(t, process, request)
		assert.Equal(t, imagegen.RateLimited, failure.Reason, fault)
		assert.Positive(t, failure.RetryAfter, fault)

		ctx, cancel := context.WithCancel(t.Context())
		var placed []bool
		_, err := host.Fulfil(ctx, process, host.Order{Request: request, Save: func(receipt host.Receipt) error {
			if placed = append(placed, receipt.Placed); !receipt.Placed {
				cancel()
			}
			return nil
		}})
		cancel()
		assert.ErrorIs(t, err, context.Canceled, fault)
		assert.Equal(t, []bool{true, false}, placed, fault)
	}
}

func TestMidjourneyFallsBackToTheGrid(t *testing.T) {
	const whole, quarter = 96, 48
	service := standin.TrueAIProxy(t)
	process := start(t, host.Midjourney, service.Env...)
	for fault, width := range map[conformance.Fault]int{
		conformance.None: whole, standin.MissingVariant: quarter, standin.GarbledVariant: quarter,
	} {
		service.Inject(fault)
		file, err := process.Generate(t.Context(), imagegen.Request{Prompt: "wine"}, &record{})
		require.NoError(t, err, fault)
		picture, err := provenance.Decode(file)
		require.NoError(t, err, fault)
		assert.Equal(t, width, picture.Bounds().Dx(), fault)
	}
}

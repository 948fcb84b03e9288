package host_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/host"
)

var quiet = slog.New(slog.DiscardHandler)

// The test binary also plays a plugin, and a host that waits to be killed.
func TestMain(m *testing.M) {
	switch {
	case os.Getenv("WINEGRAPH_PLUGIN") != "":
		imagegen.Serve(mirror{})
	case os.Getenv("PLAY_HOST") != "":
		if _, err := host.NewProcess(host.Plugin{Path: os.Args[0]}, quiet).Describe(context.Background()); err == nil {
			fmt.Println("started")
			_, _ = io.ReadAll(os.Stdin)
		}
	default:
		m.Run()
	}
}

// mirror describes itself by its environment, and makes as many bytes as its seed says.
type mirror struct{}

func (mirror) Describe(context.Context) (imagegen.Info, error) {
	return imagegen.Info{Description: strings.Join(os.Environ(), "\n")}, nil
}

func (mirror) Generate(_ context.Context, request imagegen.Request, _ imagegen.Reporter) ([]byte, error) {
	if request.Prompt == "panic" {
		panic("as asked")
	}
	return make([]byte, request.Seed), nil
}

func install(t *testing.T, folder, name string) {
	program, err := os.Executable()
	require.NoError(t, err)
	require.NoError(t, os.Symlink(program, filepath.Join(folder, "winegraph-image-"+name)))
}

func discover(t *testing.T, folder string) *host.Host {
	plugins, err := host.Discover(folder, os.Environ())
	require.NoError(t, err)
	backends := host.New(plugins, quiet)
	t.Cleanup(backends.Close)
	return backends
}

func TestAPluginSeesOnlyItsOwnSecrets(t *testing.T) {
	t.Setenv("WINEGRAPH_PLUGIN_FLUX__API_KEY", "mine")
	t.Setenv("WINEGRAPH_PLUGIN_FLUX_PRO__API_KEY", "foreign")
	t.Setenv("OPENAI_API_KEY", "foreign")
	t.Setenv("WINEGRAPH_ADMIN_KEY", "foreign")
	folder := t.TempDir()
	install(t, folder, "flux")

	flux, err := discover(t, folder).Backend("Flux")
	require.NoError(t, err)
	info, err := flux.Describe(t.Context())
	require.NoError(t, err)
	assert.True(t, strings.Contains(info.Description, "\nAPI_KEY=mine\n"))
	assert.False(t, strings.Contains(info.Description, "foreign"))

	for _, builtin := range host.Builtins("winegraph", []string{"OPENAI_API_KEY=a", "OPENAI_ADMIN_KEY=b"}) {
		if builtin.Name == host.OpenAI {
			assert.Equal(t, []string{"OPENAI_API_KEY=a"}, builtin.Env)
		} else {
			assert.Empty(t, builtin.Env)
		}
	}
}

func TestUnfitPluginsAreExplained(t *testing.T) {
	folder := t.TempDir()
	for name, mode := range map[string]os.FileMode{"plain": 0o600, "shared": 0o707, "other": 0o700} {
		path := filepath.Join(folder, "winegraph-image-"+name)
		require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\necho hello\n"), 0o600))
		require.NoError(t, os.Chmod(path, mode))
	}
	require.NoError(t, os.WriteFile(filepath.Join(folder, "README"), nil, 0o600))
	backends := discover(t, folder)
	require.Len(t, backends.Backends(), 3)

	for name, cause := range map[string]string{"plain": "chmod +x", "shared": "chmod o-w", "other": "did not start"} {
		backend, err := backends.Backend(name)
		require.NoError(t, err)
		_, err = backend.Describe(t.Context())
		assert.ErrorContains(t, err, cause)
	}
	_, err := backends.Backend("flux")
	assert.Equal(t, kg.NotFound, kg.CodeOf(err))
	assert.ErrorContains(t, err, "other, plain, shared")
	assert.Empty(t, discover(t, filepath.Join(folder, "absent")).Backends())
}

func TestOversizeAndPanicDoNotEndTheBackend(t *testing.T) {
	process := host.NewProcess(host.Plugin{Path: os.Args[0]}, quiet)
	defer process.Close()
	fulfil := func(request imagegen.Request) ([]byte, error) {
		return host.Fulfil(t.Context(), process, host.Order{Request: request, Save: forget})
	}
	_, err := fulfil(imagegen.Request{Seed: imagegen.MaxImageBytes + 100})
	require.ErrorContains(t, err, "larger than max")
	_, err = fulfil(imagegen.Request{Prompt: "panic"})
	require.ErrorContains(t, err, "stopped before it answered")
	image, err := fulfil(imagegen.Request{Seed: 5 << 20})
	require.NoError(t, err)
	assert.Len(t, image, 5<<20)
}

func TestAPluginDoesNotOutliveAKilledHost(t *testing.T) {
	// The plugin inherits its host's standard input, so the pipe breaks once both are gone.
	stdin, pipe, err := os.Pipe()
	require.NoError(t, err)
	defer pipe.Close()
	server := exec.Command(os.Args[0])
	server.Env, server.Stdin = []string{"PLAY_HOST=1"}, stdin
	stdout, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	stdin.Close()
	require.True(t, bufio.NewScanner(stdout).Scan())

	require.NoError(t, server.Process.Signal(syscall.SIGKILL))
	_ = server.Wait()
	assert.Eventually(t, func() bool {
		_, err := pipe.Write([]byte{0})
		return err != nil
	}, 30*time.Second, 50*time.Millisecond)
}

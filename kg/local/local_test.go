package local

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
)

const (
	holdVariable = "WINEGRAPH_TEST_HOLD_NEO4J"
	patience     = 3 * time.Minute
)

func TestMain(m *testing.M) {
	SuperviseIfAsked()
	if dir := os.Getenv(holdVariable); dir != "" {
		holdUntilInputEnds(dir)
		return
	}
	m.Run()
}

// holdUntilInputEnds plays a command that uses the folder.
func holdUntilInputEnds(dir string) {
	server, err := Start(context.Background(), small(dir))
	if err != nil {
		fmt.Println(err)
		return
	}
	defer server.Close()
	fmt.Println(server.URI)
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func small(dir string) Config {
	return Config{Dir: dir, Version: os.Getenv("WINEGRAPH_TEST_NEO4J_VERSION"), Heap: "512m", PageCache: "64m", Light: true}
}

func start(t *testing.T, dir string) *Server {
	t.Helper()
	server, err := Start(t.Context(), small(dir))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Close()) })
	return server
}

func running(t *testing.T, dir string) endpoint {
	t.Helper()
	e, err := home(dir).readEndpoint()
	require.NoError(t, err)
	return e
}

func awaitSuccessor(t *testing.T, dir string, old endpoint) endpoint {
	t.Helper()
	require.Eventually(t, func() bool {
		e, err := home(dir).readEndpoint()
		return err == nil && e.JavaPID != old.JavaPID
	}, patience, pollInterval)
	next := running(t, dir)
	assert.Equal(t, old.Port, next.Port)
	return next
}

func isListening(e endpoint) bool {
	_, err := freePort(fmt.Sprint(e.Port))
	return err != nil
}

// The steps share a folder because every start of a JVM costs seconds.
func TestLifeOfAFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "Côte d'Or $HOME", strings.Repeat("long path ", 15))
	const findMarker = "OPTIONAL MATCH (m:Marker) RETURN 1 / count(m)" // Fails if the marker is lost.
	require.True(t, IsNew(dir))

	t.Log("commands that arrive together share one server")
	servers := make([]*Server, 3)
	var arrivals sync.WaitGroup
	for i := range servers {
		arrivals.Go(func() { servers[i] = start(t, dir) })
	}
	arrivals.Wait()
	first := running(t, dir)
	require.False(t, IsNew(dir))
	for _, server := range servers {
		require.Equal(t, first.uri(), server.URI)
	}
	require.NoError(t, first.run(t.Context(), "CREATE (:Marker)"))

	t.Log("the password is private, and the only way in")
	info, err := os.Stat(PasswordFile(dir))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
	assert.ErrorContains(t, endpoint{Port: first.Port, Password: "neo4j"}.ping(t.Context()), "Unauthorized")

	t.Log("a changed password is asked for, and then used")
	require.NoError(t, first.run(t.Context(), fmt.Sprintf("ALTER CURRENT USER SET PASSWORD FROM '%s' TO 'changed by hand'", first.Password)))
	_, err = Start(t.Context(), small(dir))
	require.ErrorContains(t, err, PasswordFile(dir))
	require.NoError(t, home(dir).write("password", "changed by hand"))
	require.NoError(t, start(t, dir).Close())
	first = running(t, dir)

	t.Log("it outlives all but its last user")
	require.NoError(t, servers[0].Close())
	require.NoError(t, servers[1].Close())
	require.NoError(t, first.ping(t.Context()))

	t.Log("a killed JVM is replaced")
	require.NoError(t, syscall.Kill(first.JavaPID, syscall.SIGKILL))
	second := awaitSuccessor(t, dir, first)
	require.NoError(t, second.run(t.Context(), findMarker))

	t.Log("so is one that runs out of memory, and the log says why")
	var log strings.Builder
	config := small(dir)
	config.Log = slog.New(slog.NewTextHandler(&log, nil))
	witness, err := Start(t.Context(), config)
	require.NoError(t, err)
	require.Error(t, second.run(t.Context(), "RETURN size(reduce(s = 'x', i IN range(1, 30) | s + s))"))
	second = awaitSuccessor(t, dir, second)
	require.NoError(t, witness.Close())
	assert.Equal(t, 1, strings.Count(log.String(), "Neo4j crashed"), "earlier crashes are not repeated")
	assert.Contains(t, log.String(), "it ran out of memory")

	t.Log("so is a killed supervisor")
	require.NoError(t, syscall.Kill(second.SupervisorPID, syscall.SIGKILL))
	third := awaitSuccessor(t, dir, second)
	require.NoError(t, third.run(t.Context(), findMarker))

	t.Log("a command may arrive during the shutdown")
	var leaving sync.WaitGroup
	leaving.Go(func() { assert.NoError(t, servers[2].Close()) })
	require.Eventually(t, func() bool { _, err := home(dir).readEndpoint(); return err != nil }, patience, time.Millisecond)
	late := start(t, dir)
	leaving.Wait()
	fourth := running(t, dir)
	require.NoError(t, fourth.run(t.Context(), findMarker))

	t.Log("killing the last command stops it")
	command := exec.Command(os.Args[0])
	command.Env = append(os.Environ(), holdVariable+"="+dir)
	input, err := command.StdinPipe()
	require.NoError(t, err)
	defer input.Close()
	output, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, late.URI+"\n", line)
	require.NoError(t, late.Close())
	require.NoError(t, fourth.ping(t.Context()))
	require.NoError(t, command.Process.Kill())
	require.Error(t, command.Wait())
	require.Eventually(t, func() bool { return !isLocked(home(dir).supervisorLock(), exclusive) }, patience, pollInterval)
	assert.False(t, isListening(fourth))

	t.Log("a shutdown is not recorded as a crash")
	assert.Regexp(t, `^\S+ it was killed.*\n\S+ it ran out of memory.*\n$`, readFrom(home(dir).crashLog(), 0))
}

func TestAFailedStartSaysWhy(t *testing.T) {
	config := small(t.TempDir())
	config.Heap = "1m"
	_, err := Start(t.Context(), config)
	assert.Equal(t, kg.Unavailable, kg.CodeOf(err))
	assert.ErrorContains(t, err, "heap")
}

func TestBadSettingsAreRefused(t *testing.T) {
	for _, config := range []Config{{Version: "4.4.0"}, {Version: "../x"}, {Heap: "lots"}, {PageCache: "1g\nx=y"}} {
		config.Dir = t.TempDir()
		_, err := Start(t.Context(), config)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err), "%+v", config)
	}
}

func TestMissingMavenIsNamedWithItsInstallLine(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	err := fetch(t.Context(), "Neo4j", t.TempDir(), "copy", "")
	assert.ErrorContains(t, err, "install maven")
}

func TestATakenPortIsGivenUp(t *testing.T) {
	h := home(t.TempDir())
	first, err := h.port()
	require.NoError(t, err)
	squatter, err := net.Listen("tcp4", endpoint{Port: first}.address())
	require.NoError(t, err)
	defer squatter.Close()
	second, err := h.port()
	require.NoError(t, err)
	assert.NotEqual(t, first, second)
}

func TestNothingReportsHomeOrBroadcasts(t *testing.T) {
	assert.Contains(t, settings(Config{Version: DefaultVersion}, 0), "dbms.usage_report.enabled=false\n")
	for _, setting := range []string{"dbms.usage_report", "server.bolt.telemetry", "server.fleet_discovery", "dbms.fleet_manager"} {
		assert.Contains(t, settings(Config{Version: "2026.08.1"}, 0), setting+".enabled=false\n")
	}
}

func TestMemoryFollowsTheMachine(t *testing.T) {
	for memory, heap := range map[uint64]string{1 << 30: "-Xmx512m", 12 << 30: "-Xmx2048m", 512 << 30: "-Xmx4096m"} {
		assert.Contains(t, jvmFlags(Config{}, memory), heap)
	}
	assert.Contains(t, jvmFlags(Config{Heap: "9g"}, 1<<30), "-Xmx9g")
}

func TestJavasWarningsDoNotHideTheCause(t *testing.T) {
	const cause = "2026-01-01 12:00:00.000+0000 ERROR Failed to start Neo4j"
	warnings := strings.Repeat(`WARNING: A terminally deprecated method in sun.misc.Unsafe has been called
[0.004s][warning][cds] Unable to use shared archive.
OpenJDK 64-Bit Server VM warning: Sharing is only supported for boot loader classes
`, 8)
	assert.Equal(t, "  "+cause, excerpt(warnings+cause+"\n\tat org.neo4j.server.NeoBootstrapper.start\n"))
}

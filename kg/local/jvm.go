package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

// plan is all that a supervisor needs to run Neo4j.
type plan struct {
	Home     home
	Command  []string
	Settings string
	// APOC is the folder of that plugin, or empty without it.
	APOC   string
	Linger time.Duration
}

// tether runs a command and ends its process group when standard input closes, as it does
// however the parent dies. macOS has no signal for a parent's death.
const tether = `exec 4<&0; (read -r _ <&4; kill -TERM 0) 3>&- & exec "$@" 4<&- </dev/null`

// jvm is one run of Neo4j, or of its importer.
type jvm struct {
	endpoint endpoint
	process  *os.Process
	leash    io.Closer
	exited   chan struct{}
	// outcome may be read once exited is closed.
	outcome *os.ProcessState
}

// launch starts Neo4j and waits until it answers. The JVM shares lock, if there is one, so that
// no successor starts while it still has the store open.
func launch(ctx context.Context, p plan, lock *os.File) (*jvm, error) {
	password, err := p.Home.password()
	if err != nil {
		return nil, err
	}
	if err := p.Home.linkAPOC(p.APOC); err != nil {
		return nil, err
	}
	for {
		port, err := p.Home.port()
		if err != nil {
			return nil, err
		}
		j := &jvm{endpoint: endpoint{Port: port, Password: password, Linger: p.Linger, SupervisorPID: os.Getpid()}}
		logged := fileSize(p.Home.log())
		if err := j.start(p, lock); err != nil {
			return nil, err
		}
		if err = j.awaitReady(ctx); err == nil {
			return j, nil
		}
		j.stop()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		output := readFrom(p.Home.console(), 0) + readFrom(p.Home.log(), logged)
		if _, taken := freePort(fmt.Sprint(port)); taken != nil && strings.Contains(output, "already in use") {
			continue // Another program took the port while Java was starting.
		}
		return nil, kg.Errorf(kg.Unavailable, "Neo4j did not start: %v. Its logs are in %s\n%s",
			err, p.Home.path("logs"), excerpt(output))
	}
}

func (j *jvm) start(p plan, lock *os.File) error {
	address := j.endpoint.address()
	conf := p.Settings + "server.bolt.listen_address=" + address + "\nserver.bolt.advertised_address=" + address + "\n"
	if err := p.Home.write("conf/neo4j.conf", conf); err != nil {
		return err
	}
	return j.run(p.Home, string(p.Home), p.Command, lock)
}

// run starts a command in a folder. It ends when the leash is closed.
func (j *jvm) run(h home, dir string, command []string, lock *os.File) error {
	if err := os.MkdirAll(h.path("logs"), 0o700); err != nil {
		return err
	}
	console, err := os.Create(h.console())
	if err != nil {
		return err
	}
	defer console.Close()
	cmd := exec.Command("/bin/sh", append([]string{"-c", tether, "neo4j"}, command...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, console, console
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if runtime.GOOS == "linux" {
		cmd.Env = append(os.Environ(), "LC_ALL=C.UTF-8") // Java decodes paths by the locale.
	}
	if lock != nil {
		cmd.ExtraFiles = []*os.File{lock}
	}
	if j.leash, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	j.process, j.endpoint.JavaPID, j.exited = cmd.Process, cmd.Process.Pid, make(chan struct{})
	go func() {
		defer close(j.exited)
		_ = cmd.Wait() // ProcessState has the outcome.
		j.outcome = cmd.ProcessState
	}()
	return nil
}

func (j *jvm) awaitReady(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		select {
		case <-j.exited:
			return errors.New("its process ended")
		case <-ctx.Done():
			return fmt.Errorf("no answer in %v", startTimeout)
		case <-time.After(pollInterval):
		}
		conn, err := net.Dial("tcp4", j.endpoint.address())
		if err != nil {
			continue
		}
		conn.Close()
		// Bolt opens after the databases have started, so a refusal from Neo4j itself is final.
		if err := j.endpoint.ping(ctx); err == nil || neo4j.IsNeo4jError(err) {
			return err
		}
	}
}

// stop shuts Neo4j down cleanly, or kills it if that takes too long.
func (j *jvm) stop() {
	j.leash.Close()
	select {
	case <-j.exited:
	case <-time.After(stopTimeout):
		_ = j.process.Kill() // It fails only if the process has just ended.
		<-j.exited
	}
}

func fileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func readFrom(path string, offset int64) string {
	content, _ := os.ReadFile(path)
	return string(content[min(offset, int64(len(content))):])
}

// routineLine matches stack frames, and the notes and warnings of Neo4j, Maven and Java itself.
var routineLine = regexp.MustCompile(`^\t| INFO | WARN |^\S*WARNING\b|\[warning *\]| VM warning: `)

// excerpt is the start of a Java program's output, less its routine lines.
func excerpt(output string) string {
	const maxLines = 8
	var kept []string
	for line := range strings.Lines(output) {
		if line = strings.TrimRight(line, "\n"); line != "" && !routineLine.MatchString(line) {
			kept = append(kept, fmt.Sprintf("  %.400s", line))
		}
	}
	return strings.Join(kept[:min(len(kept), maxLines)], "\n")
}

package local

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/winegraph/winegraph/kg"
)

const (
	supervisorArg = "supervise-neo4j"
	planVariable  = "WINEGRAPH_INTERNAL_NEO4J_PLAN"
	// inheritedLock is the descriptor of the first of a command's ExtraFiles.
	inheritedLock = 3
)

// SuperviseIfAsked turns this process into a supervisor, and never returns, if Start ran it for
// that purpose. Call it first in main and in TestMain.
func SuperviseIfAsked() {
	encoded := os.Getenv(planVariable)
	if encoded == "" || len(os.Args) != 2 || os.Args[1] != supervisorArg {
		return
	}
	// The command that started us may be long gone, and our standard error with it.
	signal.Ignore(syscall.SIGPIPE)
	var p plan
	err := json.Unmarshal([]byte(encoded), &p)
	if err == nil {
		err = supervise(p, os.NewFile(inheritedLock, p.Home.supervisorLock()))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// spawnSupervisor runs this program again, in a session of its own so that it outlives us and
// our terminal, and hands it the lock. The channel tells why it ended.
func spawnSupervisor(p plan, lock *os.File) (<-chan error, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	var complaint bytes.Buffer
	cmd := exec.Command(self, supervisorArg)
	cmd.Dir, cmd.Stderr = string(p.Home), &complaint
	cmd.Env = append(os.Environ(), planVariable+"="+string(encoded))
	cmd.ExtraFiles = []*os.File{lock}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("starting Neo4j's supervisor: %w", err)
	}
	ended := make(chan error, 1)
	go func() {
		_ = cmd.Wait() // ProcessState has the outcome.
		ended <- kg.Errorf(kg.Unavailable, "%s",
			cmp.Or(strings.TrimSpace(complaint.String()), "Neo4j's supervisor ended: "+cmd.ProcessState.String()))
	}()
	return ended, nil
}

// supervise keeps Neo4j running for as long as it has users.
func supervise(p plan, lock *os.File) error {
	users, err := os.Open(p.Home.usersLock())
	if err != nil {
		return err
	}
	// Both locks go only when Neo4j has stopped, the supervisor's first, so that a waiting
	// command finds the post vacant.
	defer users.Close()
	defer lock.Close()

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT)
	defer stop()
	go func() {
		defer stop()
		awaitLastUser(users, p.Linger)
	}()
	for ctx.Err() == nil {
		if err := runOnce(ctx, p, lock); err != nil {
			return err
		}
	}
	return nil
}

// runOnce runs Neo4j until it dies or gives up, or the context ends.
func runOnce(ctx context.Context, p plan, lock *os.File) error {
	// A first start that is cut short can leave a store that never opens, so it is seen through.
	server, err := launch(context.WithoutCancel(ctx), p, lock)
	if err != nil {
		return err
	}
	if err := p.Home.publishEndpoint(server.endpoint); err != nil {
		server.stop()
		return err
	}
	gaveUp := server.watch(ctx, p.Home)
	p.Home.withdrawEndpoint()
	server.stop()
	if cause := server.causeOfCrash(p.Home, gaveUp); cause != "" {
		p.Home.recordCrash(cause)
	}
	return nil
}

// awaitLastUser returns holding the users' lock exclusively, once nobody has held it for linger.
func awaitLastUser(users *os.File, linger time.Duration) {
	fd := int(users.Fd())
	for {
		if err := syscall.Flock(fd, syscall.LOCK_EX); errors.Is(err, syscall.EINTR) {
			continue
		}
		info, err := users.Stat()
		if err != nil {
			return
		}
		remaining := min(linger, linger-time.Since(info.ModTime()))
		if remaining <= 0 || syscall.Flock(fd, syscall.LOCK_UN) != nil {
			return
		}
		time.Sleep(remaining)
	}
}

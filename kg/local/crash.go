package local

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"
)

// outOfMemoryStatus is Java's under -XX:+ExitOnOutOfMemoryError. It is all that tells the cause,
// since Neo4j closes the console once it has started.
const outOfMemoryStatus = 3

// causeOfCrash says in one line why a JVM has ended, or nothing if it was shut down.
func (j *jvm) causeOfCrash(h home, gaveUp bool) string {
	switch status, _ := j.outcome.Sys().(syscall.WaitStatus); {
	case gaveUp:
		return "it refused all work, as it does after a full disk; see " + h.path("logs/debug.log")
	case status.ExitStatus() == outOfMemoryStatus:
		return "it ran out of memory; narrow the query that was running, or raise --neo4j-heap"
	case status.Signal() == syscall.SIGKILL:
		return "it was killed; if nobody did that, the machine or container ran out of memory"
	case j.outcome.Success(), status.ExitStatus() == 128+int(syscall.SIGTERM):
		return ""
	}
	return fmt.Sprintf("it ended with %v; see logs/debug.log and any hs_err_pid file in %s", j.outcome, h)
}

// recordCrash leaves the cause for the folder's commands to log: a supervisor outlives the
// command that started it, and has no log of its own.
func (h home) recordCrash(cause string) {
	file, err := os.OpenFile(h.crashLog(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return // A full disk must not hold up the restart.
	}
	defer file.Close()
	fmt.Fprintln(file, time.Now().UTC().Format(time.RFC3339), cause)
}

// reportCrashes logs those that were recorded since the last call.
func (s *Server) reportCrashes() {
	if fileSize(s.home.crashLog()) == s.crashesRead {
		return
	}
	for line := range strings.Lines(readFrom(s.home.crashLog(), s.crashesRead)) {
		at, cause, _ := strings.Cut(strings.TrimSpace(line), " ")
		s.config.Log.Error("Neo4j crashed", "cause", cause, "at", at)
		s.crashesRead += int64(len(line))
	}
}

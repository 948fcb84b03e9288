package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A round is one kill. They come in this order, so that a short run meets the worst; the seed
// decides the moment.
type round struct{ victim, during string }

func rounds() []round {
	return []round{
		{"server", "upload"}, {"neo4j", "upload"}, {"command", "import"}, {"server", "training"}, {"supervisor", "import"},
		{"command", "feed"}, {"neo4j", "merge"}, {"neo4j", "feed"}, {"command", "merge"},
		{"neo4j", "training"}, {"server", "import"}, {"neo4j", "import"}, {"command", "import"}, {"server", "upload"},
	}
}

func kills(ctx context.Context, l *lab) (string, error) {
	activities := map[string]activity{"import": importCommand, "upload": uploadJob, "training": trainingJob, "feed": feedCommand, "merge": mergeCommand}
	modelsBefore, err := l.countTrained(ctx)
	if err != nil {
		return "", err
	}
	w, writesBefore := &writer{lab: l, to: l.server}, l.ledger.writes.Load()
	// A kill falls within the time that a plain import takes here.
	var span, slowest time.Duration
	err = w.whileWriting(ctx, func() error {
		began := time.Now()
		plain, err := importCommand(ctx, l)
		if err == nil {
			err = plain.finish()
		}
		span = time.Since(began)
		return err
	})
	var trainings int64
	for i := 0; i < l.kills && err == nil; i++ {
		r, delay := rounds()[i%len(rounds())], time.Duration(l.random.Float64()*float64(span))
		if r.during == "training" {
			trainings++
		}
		err = w.whileWriting(ctx, func() error {
			begun, err := activities[r.during](ctx, l)
			if err != nil {
				return err
			}
			time.Sleep(delay)
			l.note("kill %d: the %s, %v into the %s", i+1, r.victim, delay, r.during)
			killedAt := time.Now()
			err = l.kill(ctx, r.victim, begun.command)
			slowest = max(slowest, time.Since(killedAt))
			return errors.Join(err, begun.finish())
		})
		if err == nil {
			err = l.verify(ctx)
		}
		if err != nil {
			err = fmt.Errorf("kill %d, of the %s during the %s: %w", i+1, r.victim, r.during, err)
		}
	}
	if err == nil {
		err = l.settle(ctx)
	}
	if err != nil {
		return "", err
	}
	if models, err := l.countTrained(ctx); err != nil || models-modelsBefore != trainings {
		return "", errors.Join(err, fmt.Errorf("%d trainings made %d models", trainings, models-modelsBefore))
	}
	return fmt.Sprintf("%d kills, %d acknowledged writes, %d reviews; slowest recovery %.1f s",
		l.kills, l.ledger.writes.Load()-writesBefore, len(l.ledger.points), slowest.Seconds()), nil
}

// kill returns when the server is ready again. Only the server itself is started by hand.
func (l *lab) kill(ctx context.Context, victim string, command *exec.Cmd) error {
	switch victim {
	case "command":
		if err := command.Process.Kill(); !errors.Is(err, os.ErrProcessDone) {
			return err
		}
		return nil
	case "server":
		l.server.end(syscall.SIGKILL)
		return l.server.start(ctx)
	}
	before, err := l.neo4jProcesses()
	if err != nil {
		return err
	}
	if err := syscall.Kill(map[string]int{"neo4j": before.JavaPID, "supervisor": before.SupervisorPID}[victim], syscall.SIGKILL); err != nil {
		return err
	}
	return eventually(ctx, func(ctx context.Context) error {
		if now, err := l.neo4jProcesses(); err != nil || now.JavaPID == before.JavaPID {
			return errors.New("there is no new Neo4j")
		}
		return l.server.ready(ctx)
	})
}

// killWorker kills the neural worker while it trains, and then the one that predicts.
func killWorker(ctx context.Context, l *lab) (string, error) {
	const endless, brief = "han:epochs=1000,patience=1000,hidden=8", "han:epochs=1,hidden=8"
	id, err := l.server.train(ctx, endless)
	if codeOf(err) == "UNAVAILABLE" {
		return "", skipped("there is no neural worker; `make torch` builds it")
	}
	if err != nil {
		return "", err
	}
	err = eventually(ctx, func(ctx context.Context) error {
		job, err := l.server.query(ctx, `query($id: ID!) { node(id: $id) { ... on Job { state message } } }`, vars{"id": id})
		if err != nil || !strings.Contains(job.Get("node.message").Str, "epoch") {
			return errors.Join(err, fmt.Errorf("the training is not under way: %s", job.Raw))
		}
		return l.server.killWorkers(ctx)
	})
	if err != nil {
		return "", err
	}
	job, err := l.server.job(ctx, id)
	if err != nil {
		return "", err
	}
	outcome := fmt.Sprintf("the training ended with %q, and a new one succeeded", job.Get("error").Str)
	if id, err = l.server.train(ctx, brief); err == nil {
		_, err = l.server.succeeded(ctx, id)
	}
	if err != nil {
		return "", err
	}
	predict := func(ctx context.Context) error {
		_, err := l.server.query(ctx, `{ analyze(text: "Ripe plum.") { predictions(model: "han") { value } } }`, nil)
		return err
	}
	if err := errors.Join(eventually(ctx, predict), l.server.killWorkers(ctx)); err != nil {
		return "", err
	}
	took, err := timed(ctx, predict)
	return fmt.Sprintf("%s; predictions were back in %v", outcome, took), err
}

// killWorkers ends those of this server's own children that are neural workers.
func (s *server) killWorkers(ctx context.Context) error {
	children, err := exec.CommandContext(ctx, "pgrep", "-P", strconv.Itoa(s.process.Process.Pid), "-f", "winegraph-torch").Output()
	if err != nil {
		return fmt.Errorf("the server has no worker: %w", err)
	}
	for child := range strings.FieldsSeq(string(children)) {
		pid, err := strconv.Atoi(child)
		if err != nil {
			return err
		}
		if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
			return err
		}
	}
	return nil
}

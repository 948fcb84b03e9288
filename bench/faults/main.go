// Command faults kills, starves and cuts off a real winegraph and its Neo4j, and checks that no
// acknowledged write is lost or doubled, that index and graph agree, and that the server comes
// back unaided. It stays on loopback, and ends only processes that it started.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/winegraph/winegraph/kg/local"
)

type settings struct {
	binary, neo4jVersion, corpus string
	seed                         uint64
	kills, clients               int
	soak                         time.Duration
	// short leaves out whatever has to sit through a timeout.
	short bool
}

type scenario struct {
	name string
	// run returns what it measured, or a skipped.
	run func(context.Context, *lab) (string, error)
}

// skipped is the reason why a scenario cannot run on this machine.
type skipped string

func (s skipped) Error() string { return string(s) }

func scenarios() []scenario {
	return []scenario{
		{"imports", twoImports}, {"replicas", replicas}, {"clients", badClients}, {"crowd", crowd}, {"outage", outage},
		{"kills", kills}, {"worker", killWorker}, {"disk", fullDisk}, {"first", killFirstImport}, {"migration", killMigration},
		{"soak", soak},
	}
}

func main() {
	local.SuperviseIfAsked()
	var s settings
	flag.StringVar(&s.binary, "binary", "bin/winegraph", "the program under test")
	flag.StringVar(&s.neo4jVersion, "neo4j-version", "", "release of Neo4j (default the managed one)")
	flag.StringVar(&s.corpus, "corpus", "", "a file of reviews to begin with (default the sample)")
	flag.Uint64Var(&s.seed, "seed", 1, "decides what is killed, and when")
	flag.IntVar(&s.kills, "kills", 50, "number of kills")
	flag.IntVar(&s.clients, "clients", 64, "clients in the soak")
	flag.DurationVar(&s.soak, "soak", 30*time.Second, "length of the soak")
	flag.BoolVar(&s.short, "short", false, "leave out the checks that sit through a timeout")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, s, flag.Args())
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "faults:", err)
		os.Exit(1)
	}
}

// run stops at the first failure, since the scenarios share one graph.
func run(ctx context.Context, s settings, names []string) (err error) {
	chosen, known := scenarios(), []string{}
	for _, each := range chosen {
		known = append(known, each.name)
	}
	if slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(known, name) }) {
		return fmt.Errorf("the scenarios are %s", strings.Join(known, ", "))
	}
	chosen = slices.DeleteFunc(chosen, func(each scenario) bool { return len(names) > 0 && !slices.Contains(names, each.name) })
	dir, err := os.MkdirTemp("", "winegraph-faults-")
	if err != nil {
		return err
	}
	defer func() {
		if err == nil {
			err = os.RemoveAll(dir)
		} else {
			err = fmt.Errorf("%w\nseed %d; logs and data are in %s", err, s.seed, dir)
		}
	}()
	l, err := openLab(ctx, s, dir, dir)
	if err != nil {
		return err
	}
	defer l.close()
	for _, each := range chosen {
		began := time.Now()
		measured, err := each.run(ctx, l)
		if reason, isSkipped := errors.AsType[skipped](err); isSkipped {
			fmt.Printf("skipped %-9s %s\n", each.name, reason)
			continue
		}
		if err == nil {
			err = l.settle(ctx)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", each.name, err)
		}
		fmt.Printf("ok      %-9s %4.0f s  %s\n", each.name, time.Since(began).Seconds(), measured)
	}
	return nil
}

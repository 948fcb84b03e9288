//go:build torch

// Command winegraph-torch is the worker that runs winegraph's neural networks.
package main

import (
	"errors"
	"os"
	"runtime"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch"
	"github.com/winegraph/winegraph/ml/torch/device"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

func main() {
	var flags engineFlags
	root := &cobra.Command{
		Use:               "winegraph-torch",
		Short:             "Run winegraph's neural networks; winegraph starts this worker by itself",
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.PersistentFlags().StringVar(&flags.device, "device", "auto", "auto, cpu or cuda")
	root.PersistentFlags().IntVar(&flags.lanes, "lanes", runtime.GOMAXPROCS(0), "batches that run side by side")
	root.PersistentFlags().IntVar(&flags.threads, "threads", 1, "threads that one batch may use")
	root.AddCommand(serveCommand(&flags), checkCommand(&flags))
	if root.Execute() != nil {
		os.Exit(1)
	}
}

type engineFlags struct {
	device         string
	lanes, threads int
}

func (f *engineFlags) engine() (*torch.Engine, error) {
	if f.lanes < 1 || f.threads < 1 {
		return nil, errors.New("--lanes and --threads must be at least 1")
	}
	choice, err := device.Choose(f.device, func() error { return tensor.Probe(tensor.CUDA) })
	if err != nil {
		return nil, err
	}
	chosen, lanes := tensor.CPU, f.lanes
	if choice.GPU {
		chosen = tensor.CUDA
		// One lane prepares a batch while the other's is on the GPU; more would only fill its memory.
		lanes = min(lanes, 2)
	}
	// A lane is in C nearly all the time; with a spare processor Go need not take its own away.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), lanes+1))
	engine := torch.NewEngine(chosen, lanes, f.threads)
	engine.Reason = choice.Reason
	return engine, nil
}

func serveCommand(flags *engineFlags) *cobra.Command {
	return &cobra.Command{
		Use:    "serve",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			engine, err := flags.engine()
			if err != nil {
				return err
			}
			go exitWithParent()
			plugin.Serve(&plugin.ServeConfig{
				HandshakeConfig: protocol.Handshake(),
				Plugins:         protocol.Plugins(engine),
				Logger:          hclog.NewNullLogger(),
			})
			return nil
		},
	}
}

// exitWithParent frees the memory and the GPU if winegraph is killed; go-plugin would wait forever.
func exitWithParent() {
	for parent := os.Getppid(); os.Getppid() == parent; {
		time.Sleep(time.Second)
	}
	os.Exit(1)
}

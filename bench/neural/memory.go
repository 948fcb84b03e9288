package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/neural"
)

// watchMemory predicts in batches of every size from 1 to 2,048, and prints the worker's resident memory.
func watchMemory(ctx context.Context, runtime *neural.Runtime, model *ml.Trained, reviews []kg.Record) error {
	const total, step = 1_000_000, 100_000
	random := rand.New(rand.NewPCG(1, 1))
	for done, next := 0, step; next <= total; {
		start := random.IntN(len(reviews))
		batch := reviews[start:min(start+1+random.IntN(1<<random.IntN(12)), len(reviews))]
		if _, err := model.Predict(ctx, batch); err != nil {
			return err
		}
		if done += len(batch); done >= next {
			resident, err := exec.CommandContext(ctx, "ps", "-o", "rss=", "-p", strconv.Itoa(runtime.WorkerPID())).Output()
			if err != nil {
				return err
			}
			fmt.Printf("%9d predictions %8s kB\n", next, strings.TrimSpace(string(resident)))
			next += step
		}
	}
	return nil
}

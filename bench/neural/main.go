// Command neural times han, from raw text to result, against PyTorch versions of the same network.
// Run it from the repository's root with `make bench-neural`.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/neural"
	"github.com/winegraph/winegraph/ml/neural/worker"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// speeds are in reviews a second.
type speeds struct{ Train, Batch, Single float64 }

func main() {
	file := flag.String("reviews", "../shared/data/wine-enthusiast.csv.gz", "a file of reviews with points")
	memory := flag.Bool("memory", false, "watch the worker's memory over a million predictions instead")
	graphQL := flag.String("graphql", "", "time one review through this `URL` of a local winegraph with a trained han instead")
	flag.Parse()
	if err := run(context.Background(), *file, *graphQL, *memory); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, file, graphQL string, memory bool) error {
	corpus, err := eval.ReadFiles(ctx, []string{file}, ingest.Options{})
	if err != nil {
		return err
	}
	reviews, validation, _ := corpus.Where(func(r *kg.Record) bool { return r.Points != nil }).Standard()
	folder, err := os.MkdirTemp("", "winegraph-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	forPython := filepath.Join(folder, "reviews.json")
	if err := writeReviews(forPython, reviews); err != nil {
		return err
	}
	if graphQL != "" {
		return compareServers(ctx, graphQL, reviews, forPython)
	}

	runtime := neural.New(neural.Config{Worker: worker.Config{Path: "bin/winegraph-torch", Device: "cpu"}})
	defer runtime.Close()

	start := time.Now()
	model, err := ml.Catalog(runtime.Families(nil, nil)).Fit(ctx,
		ml.Spec{Family: "han", Options: map[string]string{"epochs": "1"}},
		ml.Training{Records: reviews, Validation: validation[:min(len(validation), 64)]})
	if err != nil {
		return err
	}
	ours := speeds{Train: float64(len(reviews)) / time.Since(start).Seconds()}
	if memory {
		return watchMemory(ctx, runtime, model, reviews)
	}
	if ours.Single, err = predictionRate(ctx, model, reviews[:min(len(reviews), 2000)], 1); err != nil {
		return err
	}
	if ours.Batch, err = predictionRate(ctx, model, reviews, len(reviews)); err != nil {
		return err
	}
	theirs, err := timePyTorch(ctx, forPython)
	if err != nil {
		return err
	}
	fmt.Print(report(ours, theirs))
	return nil
}

func predictionRate(ctx context.Context, model *ml.Trained, reviews []kg.Record, batch int) (float64, error) {
	_, err := model.Predict(ctx, reviews[:1])
	start := time.Now()
	for at := 0; at < len(reviews) && err == nil; at += batch {
		_, err = model.Predict(ctx, reviews[at:at+batch])
	}
	return float64(len(reviews)) / time.Since(start).Seconds(), err
}

func timePyTorch(ctx context.Context, reviewsFile string) (byVersion map[string]speeds, err error) {
	python := exec.CommandContext(ctx, "bench/neural/pytorch", "bench/neural/speed.py", reviewsFile)
	python.Stderr = os.Stderr
	output, err := python.Output()
	if err != nil {
		return nil, err
	}
	return byVersion, json.Unmarshal(output, &byVersion)
}

// writeReviews hands over the stop words too, so that both sides read the same words.
func writeReviews(path string, reviews []kg.Record) error {
	var texts []string
	var points []int
	stopWords := map[string]bool{}
	for _, review := range reviews {
		texts, points = append(texts, review.Text), append(points, *review.Points)
		for _, word := range text.Words(review.Text) {
			if text.IsStopWord([]byte(word)) {
				stopWords[word] = true
			}
		}
	}
	encoded, err := json.Marshal(map[string]any{"texts": texts, "points": points, "stopWords": stopWords})
	if err != nil {
		return err
	}
	return os.WriteFile(path, encoded, 0o600)
}

func report(ours speeds, theirs map[string]speeds) table.Table {
	t := table.New("han on the CPU: reviews a second, and winegraph's multiple", "version", "train", "×", "batch", "×", "one by one", "×")
	add := func(name string, s speeds) {
		t.Add(name, int(s.Train), table.Fixed(ours.Train/s.Train, 2), int(s.Batch), table.Fixed(ours.Batch/s.Batch, 2),
			int(s.Single), table.Fixed(ours.Single/s.Single, 2))
	}
	add("winegraph", ours)
	for _, version := range []string{"Padded", "Packed", "Unrolled"} {
		add("PyTorch, "+version, theirs[version])
	}
	return t
}

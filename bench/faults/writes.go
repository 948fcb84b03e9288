package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"mime/multipart"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/tidwall/gjson"
)

const (
	addReview    = `mutation($title: String!, $text: String!, $points: Int) { addReview(input: {wine: {title: $title}, text: $text, points: $points}) { review { id } } }`
	updateReview = `mutation($id: ID!, $points: Int) { updateReview(input: {id: $id, points: $points}) { review { id } } }`
	deleteReview = `mutation($id: ID!) { deleteReview(id: $id) { id } }`
)

// writer adds, edits and deletes reviews. Like a careful client, it sends a write again until it
// has an answer, and never once it has one.
type writer struct {
	*lab
	to *server
	// failures counts the attempts that went unanswered or were refused.
	failures atomic.Int64
}

func (w *writer) insist(ctx context.Context, mutation string, variables vars) (data gjson.Result, err error) {
	repeated := false
	err = eventually(ctx, func(ctx context.Context) error {
		data, err = w.to.query(ctx, mutation, variables)
		if err == nil || repeated && mutation == deleteReview && codeOf(err) == "NOT_FOUND" {
			return nil
		}
		w.note("a write failed: %v", err)
		w.failures.Add(1)
		if repeated = true; codeOf(err) == "NOT_FOUND" {
			return broken{fmt.Errorf("an acknowledged review is lost: %w", err)}
		}
		return err
	})
	return data, err
}

// write adds a review, edits every second, and deletes every third.
func (w *writer) write(ctx context.Context, turn int) error {
	title, text, points := w.ledger.invent()
	added, err := w.insist(ctx, addReview, vars{"title": title, "text": text, "points": points})
	if err != nil {
		return err
	}
	w.ledger.expect(map[string]int64{text: points})
	id := added.Get("addReview.review.id").Str
	if turn%2 == 1 {
		if _, err := w.insist(ctx, updateReview, vars{"id": id, "points": points + 1}); err != nil {
			return err
		}
		w.ledger.expect(map[string]int64{text: points + 1})
	}
	if turn%3 == 2 {
		if _, err := w.insist(ctx, deleteReview, vars{"id": id}); err != nil {
			return err
		}
		w.ledger.record(func() { delete(w.ledger.points, text) })
	}
	return nil
}

// whileWriting keeps two clients writing for as long as the work lasts, and until each has its answer.
func (w *writer) whileWriting(ctx context.Context, work func() error) error {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	var (
		writers  sync.WaitGroup
		done     atomic.Bool
		failures [2]error
	)
	for i := range failures {
		writers.Go(func() {
			for turn := 0; !done.Load() && failures[i] == nil; turn++ {
				failures[i] = w.write(ctx, turn)
			}
		})
	}
	err := work()
	if done.Store(true); err != nil {
		abandon()
		writers.Wait()
		return err
	}
	writers.Wait()
	return errors.Join(failures[:]...)
}

// batch is a file of new reviews.
type batch struct {
	path    string
	csv     []byte
	reviews map[string]int64
}

func (l *lab) newBatch() (batch, error) {
	b := batch{csv: []byte("title,description,points\n"), reviews: map[string]int64{}}
	for range batchRows {
		title, text, points := l.ledger.invent()
		b.csv, b.reviews[text] = fmt.Appendf(b.csv, "%s,%q,%d\n", title, text, points), points
	}
	b.path = filepath.Join(l.dir, fmt.Sprintf("reviews-%d.csv", l.ledger.serial.Load()))
	return b, os.WriteFile(b.path, b.csv, 0o600)
}

// upload returns the ID of the job that imports the batch.
func (s *server) upload(ctx context.Context, b batch) (string, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	err := errors.Join(
		form.WriteField("operations", `{"query": "mutation($file: Upload!) { importFile(file: $file) { id } }", "variables": {"file": null}}`),
		form.WriteField("map", `{"0": ["variables.file"]}`), form.WriteField("0", string(b.csv)), form.Close())
	if err != nil {
		return "", err
	}
	data, err := s.post(ctx, adminKey, form.FormDataContentType(), body.Bytes())
	return data.Get("importFile.id").Str, err
}

// train returns the ID of the job that trains a model.
func (s *server) train(ctx context.Context, model string) (string, error) {
	data, err := s.query(ctx, `mutation($model: String!) { trainModel(input: {model: $model}) { id } }`, vars{"model": model})
	return data.Get("trainModel.id").Str, err
}

// countTrained counts the models that were trained on request.
func (l *lab) countTrained(ctx context.Context) (int64, error) {
	rows, err := l.cypher(ctx, `MATCH (m:Model) WHERE NOT m.automatic RETURN count(m)`, nil)
	if err != nil {
		return 0, err
	}
	return rows[0][0].(int64), nil
}

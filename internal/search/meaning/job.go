package meaning

import (
	"context"
	"time"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/neural"
)

// Job is the type of the job that embeds reviews.
const Job = "EMBED"

// Result is what the job reports.
type Result struct {
	Embedded int    `json:"embedded"`
	Encoder  string `json:"encoder"`
}

const pageSize = 512

// Submit queues the job, unless it is open already.
func (s *Service) Submit(ctx context.Context) (*kg.Job, error) {
	if err := s.neural.Available(); err != nil {
		return nil, err
	}
	return s.jobs.SubmitOnce(ctx, Job, nil)
}

// run needs no checkpoint: each page is stored as it is done, and only what is missing is read.
func (s *Service) run(ctx context.Context, run *jobs.Run) (any, error) {
	total, err := s.store.CountNotesToEmbed(ctx)
	if err != nil {
		return nil, err
	}
	result := Result{Encoder: neural.EmbeddingModel}
	for after := kg.ID(""); ; {
		run.Report(float64(result.Embedded)/float64(max(total, result.Embedded, 1)), "Embedding reviews")
		notes, err := s.store.NotesToEmbed(ctx, after, pageSize)
		switch {
		case err != nil:
			return nil, err
		case len(notes) > 0:
			if err := s.embed(ctx, notes); err != nil {
				return nil, err
			}
			after, result.Embedded = notes[len(notes)-1].Review, result.Embedded+len(notes)
		case after != "":
			after = "" // Reviews may have come in meanwhile.
		default:
			_, err = s.store.Write(ctx, func(tx *store.Tx) error {
				return tx.SetSettings(ctx, map[string]string{settingEncoder: neural.EmbeddingModel})
			})
			return result, err
		}
	}
}

func (s *Service) embed(ctx context.Context, notes []store.Note) error {
	texts := make([]string, len(notes))
	for i, note := range notes {
		texts[i] = note.Text
	}
	embedded, err := s.embedder.Embed(ctx, texts)
	if err != nil {
		return err
	}
	for i := range notes {
		notes[i].Vector = embedded[i]
	}
	_, err = s.store.Write(ctx, func(tx *store.Tx) error { return tx.SetEmbeddings(ctx, neural.EmbeddingModel, notes) })
	return err
}

// KeepUp embeds new and edited reviews until ctx ends, once the job has run for the first time.
func (s *Service) KeepUp(ctx context.Context, m *mirror.Mirror) {
	const interval, afterFailure = time.Second, time.Minute
	for pause := time.Duration(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		pause = interval
		_, err := s.follower.reach(ctx, m.View().Version())
		if err == nil {
			reviews, anyOther := s.follower.backlog.take()
			if err = s.catchUp(ctx, reviews, anyOther); err != nil {
				s.follower.backlog.add(reviews, anyOther)
			}
		}
		if err != nil && ctx.Err() == nil {
			s.log.Warn("cannot keep the embeddings up to date", "error", err)
			pause = afterFailure
		}
	}
}

// catchUp embeds a few reviews by itself, so that not every new review leaves a job behind.
func (s *Service) catchUp(ctx context.Context, reviews []kg.ID, anyOther bool) (err error) {
	var notes []store.Note
	if anyOther {
		notes, err = s.store.NotesToEmbed(ctx, "", pageSize)
	} else if len(reviews) > 0 {
		notes, err = s.store.NotesToEmbedAmong(ctx, reviews)
	}
	switch {
	case err != nil || len(notes) == 0:
		return err
	case len(notes) < pageSize:
		return s.embed(ctx, notes)
	}
	_, err = s.Submit(ctx)
	return err
}

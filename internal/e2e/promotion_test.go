package e2e_test

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
)

// lots is a file of numbered reviews. Storing takes more than one step for 400 of them.
func lots(t *testing.T, from, to int) string {
	file, words := "title,description,points\n", []string{"Thin", "Simple", "Ripe", "Dense", "Profound"}
	for i := from; i < to; i++ {
		file += fmt.Sprintf("Lot %d,%s plum from cask c%[1]d.,%[3]d\n", i, words[i%5], 84+2*(i%5)+i%2)
	}
	return apptest.File(t, "lots.csv", file)
}

// promotionRig has no server, so a job runs only when the test finishes it.
type promotionRig struct {
	modelsRig
	app *app.App
}

// midway runs a job, and calls act once, when some predictions are stored and others are not.
func (r promotionRig) midway(ctx context.Context, job *kg.Job, act func()) error {
	once, reports := sync.OnceFunc(act), 0
	_, err := r.app.Jobs.Finish(ctx, job.ID, func(job *kg.Job) {
		if job.Message == "Storing predictions" {
			if reports++; reports > 1 {
				once()
			}
		}
	})
	return err
}

// stopMidway stops the job as a shutdown does.
func (r promotionRig) stopMidway(t *testing.T, job *kg.Job) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	require.Error(t, r.midway(ctx, job, stop))
}

func (r promotionRig) finishAll(t *testing.T) {
	open, err := r.app.Store.OpenJobs(t.Context())
	require.NoError(t, err)
	for _, job := range open {
		_, err := r.app.Jobs.Finish(t.Context(), job.ID, nil)
		require.NoError(t, err)
	}
}

// shown counts the reviews by the model whose points clients see, with no name and with the name "linear".
func (r promotionRig) shown(t *testing.T) map[string]int {
	mirror, err := r.app.Mirror(t.Context())
	require.NoError(t, err)
	view, err := mirror.Latest(t.Context())
	require.NoError(t, err)
	reviews, err := view.Loaders.Reviews.LoadAll(t.Context(), view.AllReviews().IDs())
	require.NoError(t, err)
	counts := map[string]int{}
	for _, review := range reviews {
		for _, prediction := range view.PromotedAmong(review.StoredPredictions) {
			if prediction.Task == kg.TaskPoints {
				counts[view.Model(string(prediction.ModelID)).Label()]++
			}
		}
	}
	named, err := view.Reviews(&kg.ReviewFilter{Prediction: &kg.PredictionFilter{Task: kg.TaskPoints, Model: new("linear")}})
	require.NoError(t, err)
	counts["linear"] = named.Count()
	return counts
}

func TestPromotionIsOneStep(t *testing.T) {
	g := apptest.NewGraph(t)
	g.Serve(lots(t, 0, 400)).Stop()
	a, err := app.Open(t.Context(), g.Config, app.Use, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	defer func() { require.NoError(t, a.Close()) }()
	r := promotionRig{modelsRig{Graph: g}, a}
	first, second := []string{"linear@1 AT_LEAST_90", "linear@1 POINTS"}, []string{"linear@2 AT_LEAST_90", "linear@2 POINTS"}
	allBy := func(label string) map[string]int {
		reviews := int(g.Cypher(`MATCH (n:Review) RETURN count(n)`, nil)[0][0].(int64))
		return map[string]int{label: reviews, "linear": reviews}
	}
	train := func(t *testing.T) *kg.Job {
		job, err := a.Jobs.Submit(t.Context(), registry.TrainJob, registry.Training{Spec: ml.Spec{Family: "linear"}, Placement: registry.Placement{Promote: true}})
		require.NoError(t, err)
		return job
	}
	cancel := func(t *testing.T, job *kg.Job) {
		_, err := a.Jobs.Cancel(t.Context(), job.ID)
		require.NoError(t, err)
	}

	t.Run("a cancelled training leaves nothing", func(t *testing.T) {
		job := train(t)
		require.ErrorContains(t, r.midway(t.Context(), job, func() { cancel(t, job) }), "cancelled")
		assert.Equal(t, allBy("linear@1"), r.shown(t))
		r.finishAll(t)
		assert.Equal(t, first, r.stored(t))
		assert.Len(t, g.Cypher(`MATCH (m:Model) RETURN m`, nil), 1)
	})

	t.Run("an interrupted one goes on, and covers the reviews added meanwhile", func(t *testing.T) {
		job := train(t)
		r.stopMidway(t, job)
		g.MustRun("import", lots(t, 400, 410))
		assert.Equal(t, allBy("linear@1"), r.shown(t))
		require.NoError(t, r.midway(t.Context(), job, func() {
			g.MustRun("import", lots(t, 410, 420))
		}))
		assert.Equal(t, allBy("linear@2"), r.shown(t))
		assert.Equal(t, second, r.stored(t))
	})

	t.Run("a promotion that is cancelled while no process runs it is undone", func(t *testing.T) {
		job, err := a.Registry.Promote(t.Context(), "linear@1", nil)
		require.NoError(t, err)
		r.stopMidway(t, job)
		_, err = a.Registry.Delete(t.Context(), "linear@1")
		assert.Equal(t, kg.Conflict, kg.CodeOf(err))
		cancel(t, job)
		r.finishAll(t)
		assert.Equal(t, allBy("linear@2"), r.shown(t))
		assert.Equal(t, second, r.stored(t))
		assert.Len(t, g.Cypher(`MATCH (m:Model {storing: false}) RETURN m`, nil), 2)
	})

	t.Run("the promotion that was asked for last stands", func(t *testing.T) {
		_, err := a.Registry.Promote(t.Context(), "linear@1", nil)
		require.NoError(t, err)
		g.MustRun("models", "promote", "linear@2")
		r.finishAll(t)
		assert.Equal(t, second, r.stored(t))
	})

	t.Run("a server completes a model that was promoted without its predictions", func(t *testing.T) {
		g.Cypher(`MATCH (m:Model {version: 1}) SET m.storing = true, m.promotedFor = m.tasks, m.storedFor = m.tasks REMOVE m.claims`, nil)
		g.Cypher(`MATCH (m:Model {version: 2}) SET m.promotedFor = [], m.storedFor = []`, nil)
		server := g.Serve()
		defer server.Stop()
		require.Eventually(t, func() bool {
			return len(g.Cypher(`MATCH (m:Model {version: 2}) WHERE NOT EXISTS { (m)<-[:BY_MODEL]-() } RETURN m`, nil)) == 1
		}, time.Minute, 50*time.Millisecond)
		assert.Equal(t, first, r.stored(t))
	})
}

func TestGrowthDuringTheFirstTrainingCounts(t *testing.T) {
	g := apptest.NewGraph(t)
	g.MustRun("import", lots(t, 0, 400))
	a, err := app.Open(t.Context(), g.Config, app.Use, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	job, err := a.Jobs.Submit(t.Context(), registry.DefaultJob, nil)
	require.NoError(t, err)
	// The server's start-up takes this job over, with a model that knows only the first import.
	promotionRig{app: a}.stopMidway(t, job)
	require.NoError(t, a.Close())
	g.MustRun("import", lots(t, 400, 700))

	server := g.Serve()
	require.Eventually(t, func() bool {
		return server.Query(`{ predictions(first: 1) { nodes { model { version } } } }`, nil).Get("predictions.nodes.0.model.version").Int() == 2
	}, time.Minute, 100*time.Millisecond)
}

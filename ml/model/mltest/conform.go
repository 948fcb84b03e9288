package mltest

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
)

// Conform checks that a family keeps the promises of ml.Model for every task that it offers.
func Conform(t *testing.T, family ml.Family, options map[string]string) {
	catalog := ml.Catalog{family}
	spec := ml.Spec{Family: family.Name, Tasks: family.Tasks, Options: options}
	reviews, unseen := Reviews(600, 1), Reviews(200, 2)
	trained, err := catalog.Train(t.Context(), spec, reviews, nil)
	require.NoError(t, err)
	defer trained.Close()
	estimates := predict(t, trained, unseen)

	t.Run("beats the baseline", func(t *testing.T) {
		for _, task := range family.Tasks {
			checkTask(t, task, ml.Outcomes(task, unseen, estimates), len(unseen))
			drivers, err := trained.Explain(t.Context(), unseen[0], task)
			require.NoError(t, err)
			assert.NotEmpty(t, drivers, task)
		}
	})
	t.Run("survives saving", func(t *testing.T) {
		var file bytes.Buffer
		require.NoError(t, trained.Save(&file))
		loaded, err := catalog.Load(&file)
		require.NoError(t, err)
		defer loaded.Close()
		assert.Equal(t, trained.Card, loaded.Card)
		assert.Equal(t, estimates, predict(t, loaded, unseen))
		assert.Equal(t, predict(t, trained, reviews[:50]), predict(t, loaded, reviews[:50]))
	})
	t.Run("repeats", func(t *testing.T) {
		again, err := catalog.Train(t.Context(), spec, reviews, nil)
		require.NoError(t, err)
		defer again.Close()
		assert.Equal(t, estimates, predict(t, again, unseen))
	})
	t.Run("cannot learn noise", func(t *testing.T) {
		// A model that is measured on a tenth needs this many for probability to stay clear of the bound.
		noise := Reviews(3000, 3)
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(noise), func(a, b int) {
			noise[a].Points, noise[b].Points = noise[b].Points, noise[a].Points
		})
		noise = append(noise, noise...)
		fooled, err := catalog.Train(t.Context(), ml.Spec{Family: family.Name, Tasks: []kg.Task{kg.TaskAtLeast90}, Options: options}, noise, nil)
		require.NoError(t, err)
		defer fooled.Close()
		assert.Less(t, ml.MetricValue(fooled.Card.Metrics, kg.TaskAtLeast90, "auc"), 0.6, "copies of a text leak across folds")
	})
	t.Run("refuses", func(t *testing.T) {
		_, err := catalog.Train(t.Context(), spec, reviews[:ml.MinExamples-1], nil)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err))
		assert.ErrorContains(t, catalog.Check(ml.Spec{Family: family.Name, Options: map[string]string{"colour": "red"}}), `no option "colour"`)
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		_, err = catalog.Train(ctx, spec, reviews, nil)
		assert.ErrorIs(t, err, context.Canceled)
		assert.Empty(t, predict(t, trained, []kg.Record{{}})[0], "an empty note allows no estimate")
	})
}

func predict(t *testing.T, trained *ml.Trained, records []kg.Record) [][]kg.Estimate {
	t.Helper()
	estimates, err := trained.Predict(t.Context(), records)
	require.NoError(t, err)
	require.Len(t, estimates, len(records))
	return estimates
}

func checkTask(t *testing.T, task kg.Task, outcomes []ml.Outcome, want int) {
	t.Helper()
	require.Len(t, outcomes, want, task)
	scored := ml.Score(task, outcomes)
	metric := func(name string) float64 { return ml.MetricValue(scored, task, name) }
	switch ml.KindOf(task) {
	case ml.Numeric:
		assert.Less(t, metric("mae"), 0.7*metric("baseline"), task)
		assert.Greater(t, metric("coverage"), 0.8, task)
	case ml.YesNo:
		assert.Greater(t, metric("auc"), 0.75, task)
	case ml.Labelled:
		assert.Greater(t, metric("accuracy"), metric("baseline")+0.05, task)
	}
	assert.False(t, math.IsNaN(metric("baseline")), task)
}

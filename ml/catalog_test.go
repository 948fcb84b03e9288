package ml_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/linear"
	"github.com/winegraph/winegraph/ml/mltest"
)

// catalog adds "plain": linear without its folds, as a neural model would be.
func catalog() ml.Catalog {
	plain := linear.Family()
	plain.Name, plain.DefaultTasks = "plain", []kg.Task{kg.TaskPoints, kg.TaskCountry}
	plain.New = func(spec ml.Spec) (ml.Model, error) {
		model, err := linear.Family().New(spec)
		return struct{ ml.Model }{model}, err
	}
	return ml.Catalog{linear.Family(), plain}
}

func TestBadSpecsSayWhatWouldDo(t *testing.T) {
	for want, spec := range map[string]ml.Spec{
		`there is no model "tree"; choose from linear, plain`:    {Family: "tree"},
		"model linear cannot learn AT_LEAST_101":                 {Family: "Linear", Tasks: []kg.Task{"AT_LEAST_101"}},
		`option cost must be a number from 0.001 to 1000, not "`: {Family: "linear", Options: map[string]string{"cost": "NaN"}},
	} {
		err := catalog().Check(spec)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err))
	}
}

func TestTasksAreReadAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]kg.Task{"price-band": kg.TaskPriceBand, "90+": kg.TaskAtLeast90, "at_least_92": "AT_LEAST_92"} {
		task, err := ml.ParseTask(typed)
		require.NoError(t, err)
		assert.Equal(t, want, task)
	}
	_, err := ml.ParseTask("colour")
	assert.ErrorContains(t, err, "choose from POINTS")
}

func TestAModelWithoutFoldsMarksTheTextsThatItSaw(t *testing.T) {
	reviews := mltest.Reviews(500, 1)
	trained, err := catalog().Train(t.Context(), ml.Spec{Family: "plain"}, reviews, nil)
	require.NoError(t, err)
	for i := range reviews {
		reviews[i].Text = strings.ToUpper(reviews[i].Text)
	}
	estimates, err := trained.Predict(t.Context(), reviews)
	require.NoError(t, err)
	seen := slices.DeleteFunc(estimates, func(e []kg.Estimate) bool { return e[0].HeldOut })
	assert.Len(t, seen, trained.Card.Examples)
	assert.InDelta(t, 400, len(seen), 30)
}

func TestOnlyADefaultTaskMayLackAnswers(t *testing.T) {
	reviews := mltest.Reviews(200, 1)
	for i := range reviews {
		reviews[i].Origin = nil
	}
	trained, err := catalog().Train(t.Context(), ml.Spec{Family: "plain"}, reviews, nil)
	require.NoError(t, err)
	assert.Equal(t, []kg.Task{kg.TaskPoints}, trained.Card.Tasks)
	_, err = catalog().Train(t.Context(), ml.Spec{Family: "plain", Tasks: []kg.Task{kg.TaskCountry}}, reviews, nil)
	assert.EqualError(t, err, "COUNTRY needs at least 50 reviews with a country, and there are 0")
}

func TestADamagedFileIsRefused(t *testing.T) {
	trained, err := catalog().Train(t.Context(), ml.Spec{Family: "linear"}, mltest.Reviews(60, 1), nil)
	require.NoError(t, err)
	var saved bytes.Buffer
	require.NoError(t, trained.Save(&saved))
	file := saved.Bytes()
	for at := 0; at < len(file); at += 97 {
		flipped := slices.Clone(file)
		flipped[at] ^= 1
		for _, damaged := range [][]byte{flipped, file[:at]} {
			_, err := catalog().Load(bytes.NewReader(damaged))
			require.Equal(t, kg.Invalid, kg.CodeOf(err))
		}
	}
	file[len("winegraph model\n")]++
	_, err = catalog().Load(bytes.NewReader(file))
	assert.ErrorContains(t, err, "has format 2")
}

package ml_test

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/families"
	"github.com/winegraph/winegraph/ml/model/linear"
	"github.com/winegraph/winegraph/ml/model/mltest"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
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
	file := savedBy(t, linear.Family()).Bytes()
	for at := 0; at < len(file); at += 97 {
		flipped := slices.Clone(file)
		flipped[at] ^= 1
		for _, damaged := range [][]byte{flipped, file[:at]} {
			_, err := catalog().Load(bytes.NewReader(damaged))
			require.Equal(t, kg.Invalid, kg.CodeOf(err))
		}
	}
}

func TestAFileOfAnotherFormatIsRefused(t *testing.T) {
	later := linear.Family()
	later.Format++
	_, err := catalog().Load(savedBy(t, later))
	assert.Equal(t, kg.Invalid, kg.CodeOf(err))
	assert.ErrorContains(t, err, "this linear model has format 3, and this winegraph reads formats 1 to 2")
}

// renamedFields saves what a family would if its fields had other names.
type renamedFields struct{ ml.Model }

func (m renamedFields) Save(w io.Writer) error {
	var file bytes.Buffer
	if err := m.Model.Save(&file); err != nil {
		return err
	}
	_, err := io.WriteString(w, strings.NewReplacer("Fits", "Fitz").Replace(file.String()))
	return err
}

func TestAFileWithAnotherLayoutIsRefused(t *testing.T) {
	for _, family := range families.Classical(wheel.Default()) {
		other := family
		other.New = func(spec ml.Spec) (ml.Model, error) {
			model, err := family.New(spec)
			return renamedFields{model}, err
		}
		_, err := ml.Catalog{family}.Load(savedBy(t, other))
		assert.Equal(t, kg.Invalid, kg.CodeOf(err), family.Name)
		assert.ErrorContains(t, err, "a part of it is missing", family.Name)
	}
}

func savedBy(t *testing.T, family ml.Family) *bytes.Buffer {
	trained, err := ml.Catalog{family}.Train(t.Context(), ml.Spec{Family: family.Name}, mltest.Reviews(100, 1), nil)
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, trained.Save(&file))
	return &file
}

package linear_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/linear"
	"github.com/winegraph/winegraph/ml/model/mltest"
)

func TestLinearConforms(t *testing.T) { mltest.Conform(t, linear.Family(), nil) }
func TestBlendConforms(t *testing.T)  { mltest.Conform(t, linear.Blend(), nil) }

func train(t *testing.T, family string, records []kg.Record, tasks ...kg.Task) *ml.Trained {
	t.Helper()
	trained, err := ml.Catalog{linear.Family(), linear.Blend()}.Train(t.Context(), ml.Spec{Family: family, Tasks: tasks, Options: map[string]string{ml.OffsetsOption: "false"}}, records, nil)
	require.NoError(t, err)
	return trained
}

func estimate(t *testing.T, trained *ml.Trained, record kg.Record) []kg.Estimate {
	t.Helper()
	estimates, err := trained.Predict(t.Context(), []kg.Record{record})
	require.NoError(t, err)
	return estimates[0]
}

func note(text string) kg.Record { return kg.Record{ReviewFacts: kg.ReviewFacts{Text: text}} }

func TestAReviewsOwnPointsDoNotMoveItsEstimate(t *testing.T) {
	reviews := mltest.Reviews(300, 1)
	i := slices.IndexFunc(reviews, func(r kg.Record) bool { return *r.Points == 84 })
	before := estimate(t, train(t, "linear", reviews), reviews[i])[0]
	reviews[i].Points = new(96)
	after := estimate(t, train(t, "linear", reviews), reviews[i])[0]
	assert.Equal(t, *before.Value, *after.Value)
	assert.True(t, after.HeldOut)
}

func TestTheOrderOfReviewsDoesNotMatter(t *testing.T) {
	reviews := mltest.Reviews(300, 1)
	forwards := train(t, "linear", reviews)
	slices.Reverse(reviews)
	backwards := train(t, "linear", reviews)
	assert.Equal(t, forwards.Card.Digest, backwards.Card.Digest)
	assert.Equal(t, estimate(t, forwards, note("Elegant plum.")), estimate(t, backwards, note("ELEGANT   plum")))
}

func TestDriversNameTheWordsThatCount(t *testing.T) {
	trained := train(t, "linear", mltest.Reviews(300, 1))
	drivers, err := trained.Explain(t.Context(), note("Lot one is Élégant and soft, with cherry, tar and mint. Best from 2012 through 2020."), kg.TaskAtLeast90)
	require.NoError(t, err)
	assert.Equal(t, "élégant", drivers[0].Term)
	assert.Positive(t, drivers[0].Weight)
}

func TestTheWindowsOwnWordsAreNotRead(t *testing.T) {
	trained := train(t, "linear", mltest.Reviews(300, 1), kg.TaskHold, kg.TaskDrinkUntil)
	assert.Equal(t,
		estimate(t, trained, note("Soft plum. Best from 2008 through 2012.")),
		estimate(t, trained, note("Soft plum. Best after 2024.")))
}

func TestACorpusOfOnlyGreatWinesStillGivesProbabilities(t *testing.T) {
	great := slices.DeleteFunc(mltest.Reviews(400, 1), func(r kg.Record) bool { return *r.Points < 90 })
	assert.Greater(t, *estimate(t, train(t, "linear", great), great[0])[1].Probability, 0.8)
}

func TestDescriptorsStandInForAMissingText(t *testing.T) {
	reviews := mltest.Reviews(300, 1)
	for i := range reviews {
		reviews[i].Descriptors, reviews[i].Text = strings.Fields(reviews[i].Text)[3:6], ""
	}
	assert.Greater(t, ml.MetricValue(train(t, "linear", reviews).Card.Metrics, kg.TaskAtLeast90, "accuracy"), 0.95)
}

func TestBlendReadsThePriceUnlessItIsAsked(t *testing.T) {
	trained := train(t, "blend", mltest.Reviews(600, 1), kg.TaskPoints, kg.TaskPriceBand)
	cheap, costly := note("Soft plum."), note("Soft plum.")
	cheap.Price, costly.Price = new(10.0), new(90.0)
	low, high := estimate(t, trained, cheap), estimate(t, trained, costly)
	assert.Greater(t, *high[0].Value, *low[0].Value+2)
	assert.Equal(t, low[1], high[1])
}

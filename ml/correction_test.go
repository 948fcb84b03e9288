package ml_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/families"
	"github.com/winegraph/winegraph/ml/model/mltest"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

func fit(t *testing.T, name string, records []kg.Record) *ml.Trained {
	t.Helper()
	spec, err := ml.ParseSpec(name)
	require.NoError(t, err)
	trained, err := ml.Catalog(families.Classical(wheel.Default())).Fit(t.Context(), spec, ml.Training{Records: records})
	require.NoError(t, err)
	return trained
}

func estimates(t *testing.T, trained *ml.Trained, record kg.Record) []kg.Estimate {
	t.Helper()
	all, err := trained.Predict(t.Context(), []kg.Record{record})
	require.NoError(t, err)
	return all[0]
}

func measure(t *testing.T, trained *ml.Trained, task kg.Task, records []kg.Record) func(metric string) float64 {
	t.Helper()
	all, err := trained.Predict(t.Context(), records)
	require.NoError(t, err)
	scored := ml.Score(task, ml.Outcomes(task, records, all))
	return func(metric string) float64 { return ml.MetricValue(scored, task, metric) }
}

func note(text string) kg.Record { return kg.Record{ReviewFacts: kg.ReviewFacts{Text: text}} }

func publishedIn(name string, extraPoints int, records []kg.Record) []kg.Record {
	for i := range records {
		records[i].Publication, records[i].Points = name, new(*records[i].Points+extraPoints)
	}
	return records
}

func TestEveryFamilyLearnsAGenerousPublication(t *testing.T) {
	training := slices.Concat(publishedIn("Cork Weekly", 0, mltest.Reviews(1500, 1)), publishedIn("Kind Words", 4, mltest.Reviews(300, 2)))
	rest := publishedIn("kind WORDS", 4, mltest.Reviews(500, 3))
	for _, family := range []string{"linear", "blend"} {
		assert.InDelta(t, 0, measure(t, fit(t, family, training), kg.TaskPoints, rest)("bias"), 0.3, family)
	}
	assert.Less(t, measure(t, fit(t, "linear:offsets=false", training), kg.TaskPoints, rest)("bias"), -2.0)
	assert.Less(t, measure(t, fit(t, "svm", training), kg.TaskAtLeast90, rest)("brier"),
		0.8*measure(t, fit(t, "svm:offsets=false", training), kg.TaskAtLeast90, rest)("brier"))

	drivers, err := fit(t, "linear", training).Explain(t.Context(), rest[0], kg.TaskPoints)
	require.NoError(t, err)
	assert.True(t, slices.ContainsFunc(drivers, func(d kg.Driver) bool { return d.Term == "publication: kind WORDS" && d.Weight > 2 }), drivers)
}

func TestAnUnseenSourceWidensTheIntervalAndShiftsNothing(t *testing.T) {
	trained := fit(t, "linear", publishedIn("Cork Weekly", 0, mltest.Reviews(1000, 1)))
	anonymous := note(mltest.Reviews(1, 2)[0].Text)
	stranger, later := anonymous, anonymous
	stranger.Publication, later.Date = "Kind Words", new(kg.NewDate(2030, time.May, 1))
	usual := estimates(t, trained, anonymous)[0]
	for _, record := range []kg.Record{stranger, later} {
		e := estimates(t, trained, record)[0]
		assert.Greater(t, *e.High-*e.Low, 1.4*(*usual.High-*usual.Low))
	}
	assert.Equal(t, *usual.Value, *estimates(t, trained, stranger)[0].Value)
}

func TestBlendWithNoFactIsLinear(t *testing.T) {
	reviews := mltest.Reviews(600, 1)
	bare := note(mltest.Reviews(1, 2)[0].Text)
	assert.InDelta(t, *estimates(t, fit(t, "linear", reviews), bare)[0].Value, *estimates(t, fit(t, "blend", reviews), bare)[0].Value, 0.1)
}

func TestOnlyANoteGetsAPrediction(t *testing.T) {
	const timetable = "The train is simple to find, and leaves platform four at seven, with a stop at every station."
	reviews := mltest.Reviews(300, 1)
	for i := range reviews {
		reviews[i].Text += " A wine with firm tannins."
	}
	for _, family := range []string{"linear", "bayes", "tagger"} {
		assert.Empty(t, estimates(t, fit(t, family, reviews), note(timetable)), family)
	}
	for i := range reviews {
		reviews[i].Text = reviews[i].Text[:14] + " ist ein einfacher Wein"
	}
	assert.NotEmpty(t, estimates(t, fit(t, "linear", reviews), note("Ein einfacher Wein.")), "notes in another language cannot be judged")
}

func TestAPredictedWindowSuitsTheWine(t *testing.T) {
	trained := fit(t, "aging", mltest.Reviews(600, 1))
	window := func(title string, points, tasted int) (from, until float64) {
		record := note("A dense, tannic wine with cherry and mint on the palate.")
		record.Title, record.Vintage, record.Points, record.Date = title, new(2015), &points, new(kg.NewDate(tasted, time.May, 1))
		found := estimates(t, trained, record)
		opens, _ := ml.Find(found, kg.TaskDrinkFrom)
		closes, _ := ml.Find(found, kg.TaskDrinkUntil)
		return *opens.Value, *closes.Value
	}
	from, until := window("Flat Acre 2015 Rosé", 85, 2016)
	assert.Less(t, from, 2.0)
	assert.Less(t, until, 5.0)
	assert.GreaterOrEqual(t, until, from+2)
	from, _ = window("Flat Acre 2015 Barolo", 96, 2019)
	assert.Greater(t, from, 5.0)
	_, until = window("Flat Acre 2015 Barolo", 96, 2045)
	assert.Greater(t, until, 30.0, "it has not faded when it is tasted")
}

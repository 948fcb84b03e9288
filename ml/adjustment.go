package ml

import (
	"cmp"
	"context"
	"math"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/model/calibrate"
	"github.com/winegraph/winegraph/ml/model/offsets"
)

// adjustment corrects any model's estimates for one task, by what its errors show of who wrote a review and when.
type adjustment struct {
	Task    kg.Task
	Offsets CrossFit[offsets.Model]
	// Bounds keep the score within what is usual for a note of its sentiment.
	Bounds bounds
	// Interval is for a numeric task, in multiples of the model's own.
	Interval calibrate.Interval
}

// circumstances are what an adjustment reads of a review.
type circumstances struct {
	source    offsets.Source
	sentiment float64
	// isUnusual marks a note that is unlike those of the training.
	isUnusual bool
}

// scoreOf is the value of an estimate with the reach of its interval, or its log odds.
func scoreOf(e kg.Estimate) (score, width float64) {
	const leastWidth, nearestCertainty = 0.25, 1e-6
	if e.Value != nil {
		return *e.Value, max((*e.High-*e.Low)/2, leastWidth)
	}
	p := min(max(*e.Probability, nearestCertainty), 1-nearestCertainty)
	return math.Log(p / (1 - p)), 0
}

// fitAdjustment takes outcomes that were held out, with the circumstances and the fold of each.
func fitAdjustment(ctx context.Context, task kg.Task, outcomes []Outcome, all []circumstances, folds []int) (a adjustment, err error) {
	a.Task = task
	examples, scores, sentiments := make([]offsets.Example, len(outcomes)), make([]float64, len(outcomes)), make([]float64, len(outcomes))
	for i, o := range outcomes {
		examples[i] = offsets.Example{Source: all[i].source, Actual: o.Answer.Value}
		if scores[i], examples[i].Width = scoreOf(o.Estimate); o.Answer.Yes {
			examples[i].Actual = 1
		}
		sentiments[i] = all[i].sentiment
	}
	if SourceOf(task) == kg.TaskPoints {
		a.Bounds = fitBounds(sentiments, scores)
	}
	for i := range examples {
		examples[i].Score = a.Bounds.clamp(all[i], scores[i])
	}
	fit := offsets.FitLogOdds
	if KindOf(task) == Numeric {
		fit = offsets.FitValues
	}
	a.Offsets, err = FitFolds(ctx, func(_ context.Context, without int) (offsets.Model, error) {
		kept, _ := metrics.Split(examples, folds, without)
		return fit(kept), nil
	})
	if KindOf(task) == Numeric {
		errors := make([]float64, len(examples))
		for i, e := range examples {
			by := a.Offsets[folds[i]].Adjust(e.Source, e.Score)
			scores[i] = e.Score + by.Shift()
			errors[i] = scores[i] + (e.Actual-scores[i])/(e.Width*widening(by))
		}
		a.Interval = calibrate.FitInterval(scores, errors)
	}
	return a, err
}

func widening(by offsets.Adjustment) float64 { return math.Sqrt(by.Spread*by.Spread + by.Doubt) }

// adjust gives an estimate's score within its bounds, and what the source does to that.
func (a *adjustment) adjust(e kg.Estimate, c circumstances, without int) (score float64, by offsets.Adjustment) {
	score, _ = scoreOf(e)
	score = a.Bounds.clamp(c, score)
	if by = a.Offsets[without].Adjust(c.source, score); c.isUnusual {
		by.Doubt += offsets.Unseen
	}
	return score, by
}

func (a *adjustment) apply(e *kg.Estimate, c circumstances, without int) {
	score, by := a.adjust(*e, c, without)
	if score += by.Shift(); e.Value == nil {
		*e.Probability = calibrate.Sigmoid(score / widening(by))
		return
	}
	most := math.Inf(1)
	if a.Task == kg.TaskPoints {
		most = kg.MaxPoints
	}
	_, width := scoreOf(*e)
	low, high := a.Interval.Around(score)
	at := func(end float64) float64 { return min(max(score+(end-score)*width*widening(by), 0), most) }
	*e.Value, *e.Low, *e.High = at(score), at(low), at(high)
}

// drivers are in the unit of the score.
func (a *adjustment) drivers(e kg.Estimate, record *kg.Record, c circumstances, without int) []kg.Driver {
	own, _ := scoreOf(e)
	score, by := a.adjust(e, c, without)
	return []kg.Driver{
		{Term: "sentiment of the note", Weight: score - own},
		{Term: "publication: " + cmp.Or(record.Publication, "unnamed"), Weight: by.Shifts[offsets.Publication]},
		{Term: "taster: " + record.Taster, Weight: by.Shifts[offsets.Taster]},
		{Term: "year of the review", Weight: by.Shifts[offsets.Year]},
	}
}

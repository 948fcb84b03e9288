package ml

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/tasting"
)

// Trained is a fitted model with its card. It is safe for concurrent use.
type Trained struct {
	Card   Card
	format byte
	model  Model
	// seen holds the sorted keys of the texts that the model was fitted on.
	seen       []uint64
	correction *correction
}

// Predict returns, for each record, an estimate for each task that the record allows, and none for a text
// that is no tasting note. A text that the model was fitted on is answered out of fold if the model is
// CrossFitted, and is otherwise marked as not held out.
func (t *Trained) Predict(ctx context.Context, records []kg.Record) ([][]kg.Estimate, error) {
	estimates := make([][]kg.Estimate, len(records))
	if _, ok := t.model.(CrossFitted); !ok {
		return estimates, t.predictInto(ctx, estimates, records)
	}
	return estimates, InParts(ctx, len(records), func(start, end int) error {
		return t.predictInto(ctx, estimates[start:end], records[start:end])
	})
}

func (t *Trained) predictInto(ctx context.Context, estimates [][]kg.Estimate, records []kg.Record) error {
	var members [unseen + 1][]int
	var judge tasting.Judge
	for i := range records {
		if route := t.route(&records[i]); route != unseen || !t.correction.declines(&judge, &records[i]) {
			members[route] = append(members[route], i)
		}
	}
	var group []kg.Record
	for route, all := range members {
		// Batches bound the copying of records.
		for indexes := range slices.Chunk(all, 4096) {
			group = slices.Grow(group[:0], len(indexes))
			for _, i := range indexes {
				group = append(group, records[i])
			}
			answers, err := t.predictor(route).Predict(ctx, group)
			if err != nil {
				return err
			}
			for n, answer := range answers {
				for e := range answer {
					answer[e].HeldOut = route != seenInFull
				}
				t.correction.apply(answer, &group[n], min(route, AllFolds))
				estimates[indexes[n]] = answer
			}
		}
	}
	return nil
}

// Explain lists what moved the estimate that Predict gives, strongest first.
func (t *Trained) Explain(ctx context.Context, record kg.Record, task kg.Task) ([]kg.Driver, error) {
	if !slices.Contains(t.Card.Tasks, task) {
		return nil, kg.InvalidField("task", "this %s model answers %s, not %s", t.Card.Spec.Family, list(t.Card.Tasks), task)
	}
	route := t.route(&record)
	if route == unseen && t.correction.declines(new(tasting.Judge), &record) {
		return nil, nil
	}
	drivers, err := t.predictor(route).Explain(ctx, record, task)
	// The drivers of a threshold are in the points that it follows from.
	a := cmp.Or(t.correction.adjustmentOf(SourceOf(task)), t.correction.adjustmentOf(task))
	if err != nil || a == nil {
		return drivers, err
	}
	estimates, err := t.predictor(route).Predict(ctx, []kg.Record{record})
	if err != nil {
		return nil, err
	}
	if estimate, ok := Find(estimates[0], a.Task); ok {
		drivers = append(drivers, a.drivers(estimate, &record, t.correction.circumstancesOf(&record), min(route, AllFolds))...)
	}
	return Strongest(drivers), nil
}

// Close frees the model's process or device, if it holds one.
func (t *Trained) Close() error { return closeModel(t.model) }

// A record's route is the fold that answers it, or one of these.
const (
	seenInFull = Folds + iota
	unseen
)

func (t *Trained) route(record *kg.Record) int {
	key := TextKey(record)
	if _, seen := slices.BinarySearch(t.seen, key); !seen {
		return unseen
	}
	if _, ok := t.model.(CrossFitted); ok {
		return FoldOf(key)
	}
	return seenInFull
}

func (t *Trained) predictor(route int) Predictor {
	if route < Folds {
		return t.model.(CrossFitted).Without(route)
	}
	return t.model
}

func closeModel(model Model) error {
	if closer, ok := model.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

// Strongest sorts drivers as Explain returns them. It adds up those of one term, and drops those of no weight.
func Strongest(parts []kg.Driver) (drivers []kg.Driver) {
	sums := map[string]float64{}
	for _, part := range parts {
		sums[part.Term] += part.Weight
	}
	for term, sum := range sums {
		if sum != 0 {
			drivers = append(drivers, kg.Driver{Term: term, Weight: sum})
		}
	}
	slices.SortFunc(drivers, func(a, b kg.Driver) int {
		return cmp.Or(cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)), cmp.Compare(a.Term, b.Term))
	})
	return drivers
}

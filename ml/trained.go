package ml

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Trained is a fitted model with its card. It is safe for concurrent use.
type Trained struct {
	Card   Card
	format byte
	model  Model
	// seen holds the sorted keys of the texts that the model was fitted on.
	seen []uint64
}

// Predict returns, for each record, an estimate for each task that the record allows. A text that
// the model was fitted on is answered out of fold if the model is CrossFitted, and is otherwise
// marked as not held out.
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
	for i := range records {
		route := t.route(&records[i])
		members[route] = append(members[route], i)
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
	return t.predictor(t.route(&record)).Explain(ctx, record, task)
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

// Strongest sorts drivers in place as Explain returns them, and drops those of no weight.
func Strongest(drivers []kg.Driver) []kg.Driver {
	drivers = slices.DeleteFunc(drivers, func(driver kg.Driver) bool { return driver.Weight == 0 })
	slices.SortFunc(drivers, func(a, b kg.Driver) int {
		return cmp.Or(cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)), cmp.Compare(a.Term, b.Term))
	})
	return drivers
}

package ml

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// MinExamples is the fewest answers from which a task is learnt.
const MinExamples = 50

// MinPerClass is the fewest examples from which a classifier learns a class.
const MinPerClass = 5

// Examples are the records that answer one task, with their answers and folds. They are in the
// order of their keys, which is as good as random and does not depend on the source's.
type Examples struct {
	Task    kg.Task
	Records []*kg.Record
	Answers []Answer
	Folds   []int
}

// ExamplesOf picks the records that answer the task and that a model can read. Fewer than
// MinExamples are a kg.Invalid error.
func ExamplesOf(task kg.Task, records []kg.Record, readable func(*kg.Record) bool) (Examples, error) {
	type example struct {
		key    uint64
		record *kg.Record
		answer Answer
	}
	var found []example
	answered := 0
	for i := range records {
		record := &records[i]
		if answer, ok := AnswerOf(task, record); ok {
			if answered++; readable(record) {
				found = append(found, example{TextKey(record), record, answer})
			}
		}
	}
	if answered < MinExamples {
		return Examples{}, tooFewAnswers(task, answered)
	}
	if len(found) < MinExamples {
		return Examples{}, kg.Errorf(kg.Invalid, "%s needs at least %d reviews with a note that this model can read, and there are %d",
			task, MinExamples, len(found))
	}

	slices.SortFunc(found, func(a, b example) int { return cmp.Compare(a.key, b.key) })
	examples := Examples{task, make([]*kg.Record, len(found)), make([]Answer, len(found)), make([]int, len(found))}
	for i, e := range found {
		examples.Records[i], examples.Answers[i], examples.Folds[i] = e.record, e.answer, FoldOf(e.key)
	}
	return examples, nil
}

func tooFewAnswers(task kg.Task, count int) error {
	return kg.Errorf(kg.Invalid, "%s needs at least %d reviews with %s, and there are %d", task, MinExamples, needOf(task), count)
}

func tooFewLabels(task kg.Task, count int) error {
	return kg.Errorf(kg.Invalid, "%s needs two labels with at least %d reviews each, and there are %d", task, MinPerClass, count)
}

// needOf names what a review needs in order to answer the task.
func needOf(task kg.Task) string {
	switch {
	case IsAging(task):
		return "a vintage and a drinking window"
	case task == kg.TaskPriceBand:
		return "a price"
	case KindOf(task) == Labelled:
		return "a " + kg.Fold(string(task))
	}
	return "points"
}

// Thin keeps at most limit examples, evenly spread.
func (e Examples) Thin(limit int) Examples {
	return Examples{e.Task, thin(e.Records, limit), thin(e.Answers, limit), thin(e.Folds, limit)}
}

func thin[T any](items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}
	kept := make([]T, limit)
	for i := range kept {
		kept[i] = items[i*len(items)/limit]
	}
	return kept
}

// MaxLabels is the most labels that a classifier tells apart. A rarer one is never given.
const MaxLabels = 50

// Classes lists the commonest labels, and gives each example the index of its own, or -1 if that is
// too rare. A yes-or-no task has no labels: yes is 0 and no is -1. Too few examples of two
// classes are a kg.Invalid error.
func (e Examples) Classes() (labels []string, classes []int, err error) {
	classes = make([]int, len(e.Answers))
	if KindOf(e.Task) == YesNo {
		for i, answer := range e.Answers {
			if !answer.Yes {
				classes[i] = -1
			}
		}
		if counts := metrics.Counts(classes); min(counts[0], counts[-1]) < MinPerClass {
			return nil, nil, kg.Errorf(kg.Invalid, "%s needs at least %d reviews on each side, and there are %d with yes and %d with no; choose another task or threshold",
				e.Task, MinPerClass, counts[0], counts[-1])
		}
		return nil, classes, nil
	}

	counts := map[string]int{}
	for _, answer := range e.Answers {
		counts[answer.Label]++
	}
	labels = slices.DeleteFunc(metrics.Commonest(counts), func(label string) bool { return counts[label] < MinPerClass })
	if labels = labels[:min(len(labels), MaxLabels)]; len(labels) < 2 {
		return nil, nil, tooFewLabels(e.Task, len(labels))
	}
	for i, answer := range e.Answers {
		classes[i] = slices.Index(labels, answer.Label)
	}
	return labels, classes, nil
}

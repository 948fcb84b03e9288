package ml

import (
	"github.com/winegraph/winegraph/kg"
)

// MinExamples is the fewest answers from which a task is learnt.
const MinExamples = 50

// MinPerClass is the fewest examples from which a classifier learns a class.
const MinPerClass = 5

// Examples are the records that answer one task, with their answers and folds.
type Examples struct {
	Task    kg.Task
	Records []*kg.Record
	Answers []Answer
	Folds   []int
}

// ExamplesOf picks the records that answer the task and that a model can read. Fewer than
// MinExamples are a kg.Invalid error.
func ExamplesOf(task kg.Task, records []kg.Record, readable func(*kg.Record) bool) (Examples, error) {
	examples := Examples{Task: task}
	answered := 0
	for i := range records {
		record := &records[i]
		answer, ok := AnswerOf(task, record)
		if !ok {
			continue
		}
		if answered++; readable(record) {
			examples.Records = append(examples.Records, record)
			examples.Answers = append(examples.Answers, answer)
			examples.Folds = append(examples.Folds, FoldOf(TextKey(record)))
		}
	}
	if answered < MinExamples {
		return examples, tooFewAnswers(task, answered)
	}
	if len(examples.Records) < MinExamples {
		return examples, kg.Errorf(kg.Invalid, "%s needs at least %d reviews with a note that this model can read, and there are %d",
			task, MinExamples, len(examples.Records))
	}
	return examples, nil
}

func tooFewAnswers(task kg.Task, count int) error {
	return kg.Errorf(kg.Invalid, "%s needs at least %d reviews with %s, and there are %d", task, MinExamples, sourceOf(task), count)
}

// sourceOf names what a review needs in order to answer the task.
func sourceOf(task kg.Task) string {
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

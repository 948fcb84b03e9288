package eval

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// prepare keeps the reviews that answer the task, and hides what would give a tag away.
func prepare(corpus Corpus, plan *Plan, task kg.Task) (prepared Corpus, description string) {
	answers := func(record *kg.Record) bool {
		_, ok := ml.AnswerOf(task, record)
		return ok
	}
	prepared = corpus.Where(answers)
	if ml.KindOf(task) != ml.Labelled || task == kg.TaskPriceBand {
		return prepared, ""
	}

	label := func(record *kg.Record) string {
		answer, _ := ml.AnswerOf(task, record)
		return answer.Label
	}
	counts := map[string]int{}
	for i := range prepared.Records {
		counts[label(&prepared.Records[i])]++
	}
	labels := metrics.Commonest(counts)[:min(len(counts), cmp.Or(plan.Labels, DefaultLabels))]
	common := func(record *kg.Record) bool { return slices.Contains(labels, label(record)) }
	mask, masked := newGrapeMask(corpus.Records, plan.Test), "every grape name is masked"
	if prepared = prepared.Where(common); plan.Test != nil {
		plan.Test = CorpusOf(plan.Test).Where(common).Records
	}
	switch plan.Mask {
	case MaskLabels:
		mask, masked = newGrapeMask(prepared.Records), "their grape names are masked"
	case MaskNone:
		mask, masked = &grapeMask{}, "nothing is masked"
	}
	for _, records := range [][]kg.Record{prepared.Records, plan.Test} {
		for i := range records {
			records[i].Text = mask.apply(records[i].Text)
		}
	}
	return prepared, fmt.Sprintf(" Only the %d commonest labels count, and %s.", len(labels), masked)
}

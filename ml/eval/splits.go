package eval

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/model/offsets"
)

// trial is one training and its test.
type trial struct {
	data ml.Training
	test []kg.Record
}

// trials are made one at a time, since each copies the corpus.
type trials struct {
	count       int
	nth         func(int) trial
	description string
}

func (p Plan) trials(corpus Corpus, task kg.Task) (trials, error) {
	k := cmp.Or(p.Folds, DefaultFolds)
	switch {
	case p.Test != nil:
		return trials{1, func(int) trial { return trial{ml.Training{Records: corpus.Records}, p.Test} },
			fmt.Sprintf("Trained on %d reviews and tested on others.", len(corpus.Records))}, nil
	case p.Split == Standard:
		training, validation, test := corpus.Standard()
		return trials{1, func(int) trial { return trial{ml.Training{Records: training, Validation: validation}, test} },
			fmt.Sprintf("Standard split: %d reviews for training, %d for validation, %d for the test.", len(training), len(validation), len(test))}, nil
	case p.Split == Forward:
		return forward(corpus.Records, k)
	case p.Split == BySource:
		return bySource(corpus.Records, k)
	}
	strata := make([]string, len(corpus.Records))
	for i := range strata {
		answer, _ := ml.AnswerOf(ml.SourceOf(task), &corpus.Records[i])
		strata[i] = fmt.Sprintf("%s%03.0f", answer.Label, answer.Value)
	}
	nth := byFold(corpus.Records, metrics.StratifiedFolds(ml.TextKeys(corpus.Records), strata, k, p.Seed))
	if p.Split == HoldOut {
		return trials{1, nth, fmt.Sprintf("One stratified part in %d of %d reviews was held out.", k, len(strata))}, nil
	}
	return trials{k, nth, fmt.Sprintf("Stratified %d-fold cross-validation of %d reviews.", k, len(strata))}, nil
}

// byFold does not test a copy of a text that it trains on.
func byFold(records []kg.Record, folds []int) func(int) trial {
	return func(fold int) trial {
		training, test := metrics.Split(records, folds, fold)
		seen := kg.Distinct(ml.TextKeys(training))
		return trial{ml.Training{Records: training}, slices.DeleteFunc(test, func(r kg.Record) bool {
			_, isCopy := slices.BinarySearch(seen, ml.TextKey(&r))
			return isCopy
		})}
	}
}

// forward tests on the last years that hold one part in k. It leaves out the reviews of no known year.
func forward(records []kg.Record, k int) (trials, error) {
	records = slices.DeleteFunc(slices.Clone(records), func(r kg.Record) bool { return offsets.YearOf(&r) == 0 })
	years := make([]int, len(records))
	for i := range records {
		years[i] = offsets.YearOf(&records[i])
	}
	sorted := slices.Sorted(slices.Values(years))
	if len(sorted) == 0 || sorted[0] == sorted[len(sorted)-1] {
		return trials{}, kg.InvalidField("split", "a split in time needs reviews of several years, by their dates or vintages")
	}
	first := max(sorted[len(sorted)*(k-1)/k], sorted[0]+1)
	for i, year := range years {
		years[i] = min(year, first)
	}
	nth := byFold(records, years)
	return trials{1, func(int) trial { return nth(first) },
		fmt.Sprintf("Trained on the reviews before %d, and tested on the later ones. One with no date counts from its vintage.", first)}, nil
}

// bySource shares out the publications or, if there is but one, the tasters. The largest goes first, to the emptiest fold.
func bySource(records []kg.Record, k int) (trials, error) {
	for _, by := range []Grouping{
		{"publications", func(r *kg.Record) string { return cmp.Or(r.Publication, r.File) }},
		{"tasters", func(r *kg.Record) string { return r.Taster }},
	} {
		sizes := map[string]int{}
		for i := range records {
			sizes[by.Of(&records[i])]++
		}
		if delete(sizes, ""); len(sizes) < 2 {
			continue
		}
		filled, foldOf := make([]int, min(k, len(sizes))), map[string]int{"": -1}
		for _, name := range metrics.Commonest(sizes) {
			foldOf[name] = slices.Index(filled, slices.Min(filled))
			filled[foldOf[name]] += sizes[name]
		}
		folds := make([]int, len(records))
		for i := range records {
			folds[i] = foldOf[by.Of(&records[i])]
		}
		return trials{len(filled), byFold(records, folds),
			fmt.Sprintf("Each of %d %s was tested on a model that had seen none of its reviews, in %d folds.", len(sizes), by.Name, len(filled))}, nil
	}
	return trials{}, kg.InvalidField("split", "a split by source needs several publications, files or tasters")
}

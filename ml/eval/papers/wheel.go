package papers

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/mining/critics"
	"github.com/winegraph/winegraph/ml/mining/patterns"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// The paper's third classifier, which needs the torch worker.
const network = "wheel-mlp"

// critic holds the accuracies that the paper's text gives for wheel 3.0, by feature set (C, N,
// CSN) and classifier (naive Bayes, SVM, network), on its elite and its big data set.
type critic struct {
	name       string
	elite, big [3][3]float64
}

// WheelClassifiers repeats the paper on the Computational Wine Wheel 3.0, and tries its proposals.
func (l Lab) WheelClassifiers(ctx context.Context) ([]table.Table, error) {
	threshold := thresholdFor(l.Corpus.Records)
	var tables []table.Table
	for _, c := range []critic{
		{"Robert Parker's Wine Advocate", [3][3]float64{{0, 74.07, 73.48}, {75.83, 0, 72.89}, {75.24, 74.27, 81.76}},
			[3][3]float64{{67.80, 69.28, 69.61}, {75.88, 78.76, 82.03}, {74.78, 78.48, 82.74}}},
		{"Wine Spectator", [3][3]float64{{}, {0, 77.01, 75.28}, {77.13, 78.36, 86.69}},
			[3][3]float64{{77.85, 72.08, 78.44}, {81.20, 79.76, 86.59}, {79.88, 79.60, 86.67}}},
	} {
		corpus := l.Corpus.Where(func(record *kg.Record) bool { return record.Publication == c.name })
		t, err := l.featureSets(ctx, "Figures 2 to 5. "+c.name, corpus, threshold, c)
		if kg.CodeOf(err) == kg.Invalid {
			t.Notef("These data have too few of this critic's notes: %v.", err)
		} else if err != nil {
			return nil, err
		}
		tables = append(tables, t)
	}
	if threshold != 95 {
		tables[0].Notef("The paper predicts 95+. Nine in ten of these reviews lie on one side of it, so the line here is %d.", threshold)
	}
	tables[0].Notef("The paper's 513 elite and 10,232 other wines are not public. Its figures are for its own wheel, as far as its text gives them.")

	all, err := l.featureSets(ctx, "All critics", l.Corpus, threshold, critic{})
	if err != nil {
		return nil, err
	}
	high, low, err := patterns.SelectionOf(l.Wheel, l.Corpus.Records).KeyAttributes(threshold, 10)
	if err != nil {
		return nil, err
	}
	keys := patterns.KeyTable(high, low, threshold)
	keys.Title = "Table 7. " + keys.Title
	keys.Notef("The paper finds great, black currant, purple and full-bodied at 95+, and medium-bodied, well-balanced and velvet below.")
	wheels, err := l.compareWheels(ctx, threshold)
	if err != nil {
		return nil, err
	}
	tables = append(tables, wheels, all, keys)

	agreements, err := critics.Agreements(l.Wheel, l.Corpus.Records, threshold)
	if err != nil {
		tables[len(tables)-2].Notef("Notes are not merged, nor critics compared: %v.", err)
		return tables, nil
	}
	merged, err := l.featureSets(ctx, "Each wine's notes merged", eval.CorpusOf(critics.Merge(l.Corpus.Records)), threshold, critic{})
	return append(tables, merged, critics.Table(agreements, threshold)), err
}

// thresholdFor follows the paper, which moves from 90 to 95 because nearly all of its wines reach 90.
func thresholdFor(records []kg.Record) int {
	var points []float64
	for i := range records {
		if records[i].Points != nil {
			points = append(points, float64(*records[i].Points))
		}
	}
	slices.Sort(points)
	for _, threshold := range []float64{95, 90} {
		if metrics.Quantile(points, 0.1) < threshold && threshold <= metrics.Quantile(points, 0.9) {
			return int(threshold)
		}
	}
	if len(points) == 0 {
		return 95
	}
	return min(int(metrics.Quantile(points, 0.5))+1, 100)
}

// featureSets gives the published figures even if the corpus is too small for ours.
func (l Lab) featureSets(ctx context.Context, title string, corpus eval.Corpus, threshold int, c critic) (table.Table, error) {
	t := table.New(title, "Features", "Classifier", "Accuracy %", "Majority %", "Paper: elite", "Paper: big")
	var failure error
	for s, set := range []string{"C", "N", "CSN"} {
		for f, family := range []string{"bayes", "svm", network} {
			row := []any{set, family, nil, nil, published(c.elite[s][f]), published(c.big[s][f])}
			result, err := l.classify(ctx, corpus, family, set, ml.AtLeast(threshold))
			note := result.Method
			switch {
			case err == nil:
				row[2], row[3] = table.Percent(result.Metric("accuracy")), table.Percent(result.Metric("baseline"))
			case l.lacksWorker(family, err):
				note = needsWorker
			case kg.CodeOf(err) == kg.Invalid:
				failure = err
			default:
				return t, err
			}
			t.Add(row...)
			if note != "" && !slices.Contains(t.Notes, note) {
				t.Notef("%s", note)
			}
		}
	}
	if c.name == "" {
		t.Columns = t.Columns[:4]
		for i := range t.Rows {
			t.Rows[i] = t.Rows[i][:4]
		}
	}
	return t, failure
}

const needsWorker = "The network needs the worker winegraph-torch."

func (l Lab) lacksWorker(family string, err error) bool {
	return family == network && (kg.CodeOf(err) == kg.Unavailable || !slices.Contains(l.Catalog.Names(), network))
}

// compareWheels sets the lab's wheel against the built-in one, on all attributes.
func (l Lab) compareWheels(ctx context.Context, threshold int) (table.Table, error) {
	t := table.New("Figure 6. One wheel against another", "Classifier", "Chosen wheel %", "Built-in wheel %")
	t.Notef("The paper's network does better on wheel 3.0 than on 2.0, for both critics and both data sets; it reaches 82%% and 86%%.")
	builtIn := l
	if builtIn.Wheel = wheel.Default(); builtIn.Wheel.Version() == l.Wheel.Version() {
		t.Notef("Name another wheel with --wheel FILE to compare it with the built-in one.")
		return t, nil
	}
	builtIn.Catalog = l.CatalogOf(builtIn.Wheel)
	for _, family := range []string{"bayes", "svm", network} {
		row := []any{family, nil, nil}
		for i, lab := range []Lab{l, builtIn} {
			result, err := lab.classify(ctx, l.Corpus, family, "CSN", ml.AtLeast(threshold))
			if err != nil && l.lacksWorker(family, err) {
				t.Notef(needsWorker)
				break
			} else if err != nil {
				return t, err
			}
			row[1+i] = table.Percent(result.Metric("accuracy"))
		}
		t.Add(row...)
	}
	return t, nil
}

func (l Lab) classify(ctx context.Context, corpus eval.Corpus, family, set string, task kg.Task) (eval.Result, error) {
	spec := noteAlone(family, task)
	if spec.Options["features"] = set; family == network {
		spec.Options["target"] = "label"
	} else {
		spec = asPublished(family, task, spec.Options)
	}
	results, err := l.crossValidate(ctx, corpus, 5, spec)
	if err != nil {
		return eval.Result{}, err
	}
	return results[0], nil
}

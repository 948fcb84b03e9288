package papers

import (
	"context"
	"fmt"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/model/price"
)

const pricedInPaper = 9721

// Price repeats "Wine Score Prediction with Wine Price and Reviews", and tries its two proposals.
func (l Lab) Price(ctx context.Context) ([]table.Table, error) {
	graded, err := price.GradedOf(l.Corpus.Records)
	if err != nil {
		return nil, err
	}
	priced := l.Corpus.Where(func(record *kg.Record) bool { return record.Price != nil })
	for i := range priced.Records {
		priced.Records[i].Publication = "" // The paper's data have no such column for a model to learn from.
	}
	rules := append([]string{"none"}, kg.Strings[string](price.Rules())...)
	var specs []ml.Spec
	for _, family := range []string{"bayes", "svm"} {
		for _, rule := range rules {
			specs = append(specs, asPublished(family, kg.TaskAtLeast90, map[string]string{"price": rule}))
		}
	}
	results, err := l.crossValidate(ctx, priced, 5, append(specs, ml.Spec{Family: "blend", Tasks: []kg.Task{kg.TaskAtLeast90}})...)
	if err != nil {
		return nil, err
	}
	bayes, svm, blend := results[:len(rules)], results[len(rules):2*len(rules)], results[2*len(rules)]
	proposal, err := l.predictedPrice(ctx, priced)
	if err != nil {
		return nil, err
	}
	return append(distributions(graded),
		accuracyByRule(rules, bayes, svm, blend, len(graded.Prices)),
		errorsByRule("Table 8. Naive Bayes", rules, bayes, [][]float64{
			{82.28, 78.56, 87.89}, {83.16, 79.83, 88.67}, {84.31, 79.39, 88.19}, {84.07, 79.50, 88.19}, {84.40, 79.51, 88.27},
		}),
		errorsByRule("Table 9. SVM", rules, svm, [][]float64{
			{78.75, 84.27, 92.06}, {79.34, 85.31, 92.62}, {80.28, 84.20, 91.92}, {80.31, 84.23, 91.92}, {80.31, 84.51, 92.08},
		}),
		accuracyByBand(graded, svm[0], svm[len(svm)-1], blend),
		proposal,
	), nil
}

func distributions(graded price.Graded) []table.Table {
	// Each pair is the wines of a band, and those of them with 90 or more.
	inPaper := [][][2]int{
		{{7656, 1811}, {2065, 1592}},
		{{4637, 578}, {5084, 2825}},
		{{0, 0}, {2169, 145}, {2386, 539}, {2060, 854}, {1401, 900}, {1016, 885}},
		{{5301, 785}, {4420, 2618}},
		{{4343, 504}, {5378, 2899}},
	}
	tables := graded.Distributions(90)
	for i := range tables {
		t := &tables[i]
		t.Title = fmt.Sprintf("Table %d. %s", i+1, t.Title)
		t.Columns = append(t.Columns, "Paper: reviews", "Paper: 90+", "Same")
		for r, counts := range append([][2]int{{pricedInPaper, 3403}}, inPaper[i]...) {
			same := "no"
			if t.Rows[r][1] == counts[0] && t.Rows[r][2] == counts[1] {
				same = "yes"
			}
			t.Rows[r] = append(t.Rows[r], counts[0], counts[1], same)
		}
	}
	if len(graded.Prices) != pricedInPaper {
		tables[0].Notef("The paper has %d priced Bordeaux wines; these are other data.", pricedInPaper)
	}
	tables[2].Notef("The paper's bands add up to 9032 wines, not its total of %d, so no count can match them all.", pricedInPaper)
	return tables
}

func accuracyByRule(rules []string, bayes, svm eval.Results, blend eval.Result, priced int) table.Table {
	inPaper := [][2]float64{{85.93, 87.41}, {86.74, 87.98}, {86.83, 87.86}, {86.82, 87.84}, {86.92, 87.95}}
	t := table.New("Table 7. Accuracy at 90+", "Price feature", "Naive Bayes %", "Paper", "SVM %", "Paper")
	for i, rule := range rules {
		t.Add(rule, table.Percent(bayes[i].Metric("accuracy")), published(inPaper[i][0]),
			table.Percent(svm[i].Metric("accuracy")), published(inPaper[i][1]))
	}
	t.Notef("%s The price threshold is fitted on the training folds; the paper fits it on all wines.", blend.Method)
	if bare := priced - len(svm[0].Outcomes); bare > 0 {
		t.Notef("%d reviews have neither a note nor an attribute, and get no prediction.", bare)
	}
	t.Notef("The model blend reaches %s%% on the same folds.", table.Percent(blend.Metric("accuracy")))
	return t
}

func errorsByRule(title string, rules []string, results eval.Results, inPaper [][]float64) table.Table {
	t := table.New(title, "Price feature", "Recall %", "Paper", "Precision %", "Paper", "Specificity %", "Paper")
	for i, rule := range rules {
		t.Add(append([]any{rule}, beside(results[i], []string{"recall", "precision", "specificity"}, inPaper[i])...)...)
	}
	return t
}

func accuracyByBand(graded price.Graded, unpriced, priced, blend eval.Result) table.Table {
	t := table.New("Accuracy at 90+ within each price band", "Price", "Tested", "Majority %", "SVM %", "SVM with price %", "blend %")
	for _, band := range append(graded.Boxplot(), price.Band{Name: "$28 to $46, which the paper finds hardest", From: 28, To: 46}) {
		within := func(result eval.Result) eval.Result {
			return result.Within(func(record *kg.Record) bool { return band.Holds(*record.Price) })
		}
		if first := within(unpriced); len(first.Outcomes) > 0 {
			t.Add(band.Name, len(first.Outcomes), table.Percent(first.Metric("baseline")), table.Percent(first.Metric("accuracy")),
				table.Percent(within(priced).Metric("accuracy")), table.Percent(within(blend).Metric("accuracy")))
		}
	}
	return t
}

// predictedPrice measures the paper's figure 6, by hiding the price of each tested wine.
func (l Lab) predictedPrice(ctx context.Context, priced eval.Corpus) (table.Table, error) {
	t := table.New("Figure 6. Predict the price band, then the grade", "Price of the tested wine", "Accuracy at 90+ %")
	for _, c := range []struct{ name, rule, missing string }{
		{"not used", "none", "mark"},
		{"predicted from its note", string(price.BoxplotMedian), "predict"},
		{"known", string(price.BoxplotMedian), "mark"},
	} {
		plan := eval.Plan{
			Specs: []ml.Spec{asPublished("svm", kg.TaskAtLeast90, map[string]string{"price": c.rule, "missing-price": c.missing})},
			Seed:  l.Seed,
		}
		if c.missing == "predict" {
			plan.Hide = []string{"price"}
		}
		results, err := eval.Run(ctx, l.Catalog, priced, plan)
		if err != nil {
			return t, err
		}
		t.Add(c.name, table.Percent(results[0].Metric("accuracy")))
	}
	t.Notef("The paper proposes this and gives no figures. Both steps are SVMs, and the bands part at the boxplot median.")
	return t, nil
}

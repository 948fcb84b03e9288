package sentiment

import (
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// The series that table 5 compares.
const (
	pointsSeries = iota
	priceSeries
	vaderSeries
	ownSeries
	seriesCount
)

var seriesNames = [seriesCount]string{"Points", "Price", "VADER", "winegraph"}

// reading is one review's value in each series, or nil.
type reading [seriesCount]*float64

// PaperTables repeats table 5 of the paper, and its comparison of US wines with the rest.
func (a *Analyzer) PaperTables(vader *Vader, records []kg.Record) []table.Table {
	var all, american, others []reading
	for _, record := range records {
		if record.Text == "" {
			continue
		}
		r := reading{nil, record.Price, new(vader.Review(record.Text).Score), new(a.Review(record.Text).Score)}
		if record.Points != nil {
			r[pointsSeries] = new(float64(*record.Points))
		}
		all = append(all, r)
		switch country := record.PlaceAt(kg.Country); {
		case kg.Fold(country) == "us" || kg.Fold(country) == "united states":
			american = append(american, r)
		case country != "":
			others = append(others, r)
		}
	}

	origins := table.New("Section 3.3. US wines and the rest", "Wines", "Reviews",
		"VADER mean", "Paper", "VADER with points", "Paper", "winegraph mean", "winegraph with points")
	addOrigin := func(name string, readings []reading, paperMean, paperCorrelation float64) {
		origins.Add(name, len(readings), fixed(metrics.Mean(series(readings, vaderSeries))), fixed(paperMean),
			fixed(correlation(readings, vaderSeries, pointsSeries)), table.Fixed(paperCorrelation, 2),
			fixed(metrics.Mean(series(readings, ownSeries))), fixed(correlation(readings, ownSeries, pointsSeries)))
	}
	addOrigin("US", american, 0.478, 0.29)
	addOrigin("Other", others, 0.515, 0.35)
	return []table.Table{correlationsTable(all), statisticsTable(all), origins}
}

func correlationsTable(readings []reading) table.Table {
	t := table.New("Table 5. Correlations", "", "Points", "Price", "VADER", "winegraph", "Paper: points", "Paper: price")
	published := [seriesCount][2]any{{fixed(1), fixed(0.324)}, {fixed(0.324), fixed(1)}, {fixed(0.316), fixed(0.069)}}
	for first, name := range seriesNames {
		row := []any{name}
		for second := range seriesCount {
			row = append(row, fixed(correlation(readings, first, second)))
		}
		t.Add(append(row, published[first][:]...)...)
	}
	t.Add("TextBlob", nil, nil, nil, nil, fixed(0.131), fixed(0.003))
	t.Add("Flair", nil, nil, nil, nil, fixed(0.282), fixed(0.048))
	t.Notef("Pearson's r over the reviews that have both figures. The paper's 46,572 reviews are another scrape, mostly of US wines.")
	t.Notef("TextBlob and Flair are Python libraries, and are not run.")
	return t
}

func statisticsTable(readings []reading) table.Table {
	t := table.New("Table 5. Scores", "Analyser", "Count", "Mean", "Std dev", "Min", "25%", "Median", "75%", "Max", "% above 0")
	for _, index := range []int{ownSeries, vaderSeries} {
		scores := metrics.Sorted(series(readings, index))
		means, positive := make([]float64, len(scores)), 0
		mean := metrics.Mean(scores)
		for i, score := range scores {
			if means[i] = mean; score > 0 {
				positive++
			}
		}
		row := []any{seriesNames[index], len(scores), fixed(mean), fixed(metrics.RMSE(scores, means))}
		for _, quantile := range []float64{0, 0.25, 0.5, 0.75, 1} {
			row = append(row, fixed(metrics.Quantile(scores, quantile)))
		}
		t.Add(append(row, table.Percent(metrics.Share(positive, len(scores))))...)
	}
	t.Add("VADER in the paper", 46572, fixed(0.5), fixed(0.368), fixed(-0.939), fixed(0.255), fixed(0.599), fixed(0.807), fixed(0.993),
		table.Percent(0.8094))
	return t
}

// PolarityTable compares both analysers with the labels of some sentences.
func (a *Analyzer) PolarityTable(vader *Vader, sentences []string, labels []kg.Polarity) table.Table {
	t := table.New("Sentence polarity, three classes", "Analyser", "Sentences", "Accuracy", "Macro-F1")
	add := func(name string, review func(string) kg.Sentiment) {
		predicted := make([]kg.Polarity, len(sentences))
		for i, sentence := range sentences {
			predicted[i] = review(sentence).Polarity
		}
		t.Add(name, len(sentences), fixed(metrics.Accuracy(labels, predicted)), fixed(metrics.MacroF1(labels, predicted)))
	}
	add(seriesNames[ownSeries], a.Review)
	add(seriesNames[vaderSeries], vader.Review)
	return t
}

func series(readings []reading, index int) (values []float64) {
	for _, r := range readings {
		values = append(values, *r[index])
	}
	return values
}

func correlation(readings []reading, first, second int) float64 {
	var xs, ys []float64
	for _, r := range readings {
		if r[first] != nil && r[second] != nil {
			xs, ys = append(xs, *r[first]), append(ys, *r[second])
		}
	}
	return metrics.Pearson(xs, ys)
}

func fixed(value float64) table.Number { return table.Fixed(value, 3) }

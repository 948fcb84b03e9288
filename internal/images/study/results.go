package study

import (
	"slices"

	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// measure is one number about a participant who has finished.
type measure func(Response) float64

// group is some of the participants who have finished.
type group []Response

func (g group) values(of measure) []float64 {
	values := make([]float64, len(g))
	for i, response := range g {
		values[i] = of(response)
	}
	return values
}

func (g group) mean(of measure) float64 { return metrics.Mean(g.values(of)) }

func (g group) where(of measure, value float64) group {
	return slices.DeleteFunc(slices.Clone(g), func(response Response) bool { return of(response) != value })
}

// rated weighs a scale's sum in each set, and divides last so that equal means are equal exactly.
func rated(scale func(Rating) int, weight1, weight2 int) measure {
	return func(response Response) float64 {
		total := 0
		for i := range response.Ratings[0] {
			total += weight1*scale(response.Ratings[0][i]) + weight2*scale(response.Ratings[1][i])
		}
		return float64(total) / float64(len(response.Ratings[0]))
	}
}

func relevance(rating Rating) int { return rating.Relevance }
func appeal(rating Rating) int    { return rating.Appeal }

func meanAppeal(r Response) float64      { return rated(appeal, 1, 1)(r) / 2 }
func relevanceGap(r Response) float64    { return rated(relevance, -1, 1)(r) }
func appealGap(r Response) float64       { return rated(appeal, -1, 1)(r) }
func styleDifference(r Response) float64 { return float64(r.Opinion.StyleDifference) }
func preference(r Response) float64      { return float64(r.Opinion.Preference) }
func prefersSet2(r Response) float64     { return indicator(r.Opinion.Preference > 0) }
func expert(r Response) float64          { return indicator(r.Opinion.isExpert()) }

func ticked(factor Factor) measure {
	return func(r Response) float64 { return indicator(slices.Contains(r.Opinion.Factors, factor.Key)) }
}

func twoDecimals(value float64) table.Number { return table.Fixed(value, 2) }
func pValue(value float64) table.Number      { return table.Fixed(value, 4) }

// Results computes the published study's tables 9 and 10 and their tests, over those who finished.
func (d Design) Results(responses []Response) []table.Table {
	finished := group(slices.DeleteFunc(slices.Clone(responses), func(r Response) bool { return r.Opinion == nil }))
	sets := table.New("Mean ratings", "Set", "Back end", "Relevance", "Appeal")
	sets.Add(1, d.Backends[0], twoDecimals(finished.mean(rated(relevance, 1, 0))), twoDecimals(finished.mean(rated(appeal, 1, 0))))
	sets.Add(2, d.Backends[1], twoDecimals(finished.mean(rated(relevance, 0, 1))), twoDecimals(finished.mean(rated(appeal, 0, 1))))
	sets.Notef("%d of %d participants finished; all tables count only those.", len(finished), len(responses))
	return []table.Table{sets, byStyleDifference(finished), styleCorrelations(finished), byFactor(finished), regressions(finished)}
}

func byStyleDifference(all group) table.Table {
	result := table.New("Preference and rating gaps by perceived stylistic difference (table 9)",
		"Style difference", "n", "% Set 2 pref.", "Pref. strength", "Δ relevance", "Δ appeal")
	for i, label := range StyleDifferences() {
		some := all.where(styleDifference, float64(i+1))
		result.Add(label, len(some), table.Percent(some.mean(prefersSet2)),
			twoDecimals(some.mean(preference)), twoDecimals(some.mean(relevanceGap)), twoDecimals(some.mean(appealGap)))
	}
	result.Notef("Preference runs from -2 (strongly set 1) to 2; Δ is set 2 minus set 1.")
	return result
}

func styleCorrelations(all group) table.Table {
	result := table.New("Pearson correlations with style difference", "Measure", "r", "p")
	add := func(name string, of measure) {
		r, p := correlate(all.values(styleDifference), all.values(of))
		result.Add(name, twoDecimals(r), pValue(p))
	}
	add("Pref. strength", preference)
	add("Δ relevance", relevanceGap)
	add("Δ appeal", appealGap)
	return result
}

func byFactor(all group) table.Table {
	result := table.New("Factor endorsement rates and correlations with appeal (table 10)",
		"Factor", "% novices", "% experts", "r (novices)", "p (novices)", "r (experts)", "p (experts)")
	novices, experts := all.where(expert, 0), all.where(expert, 1)
	for _, factor := range Factors() {
		row := []any{factor.Label, table.Percent(novices.mean(ticked(factor))), table.Percent(experts.mean(ticked(factor)))}
		for _, some := range []group{novices, experts} {
			r, p := correlate(some.values(ticked(factor)), some.values(meanAppeal))
			row = append(row, twoDecimals(r), pValue(p))
		}
		result.Add(row...)
	}
	result.Notef("%d novices (experience 1 or 2) and %d experts (3 to 5); r is point-biserial, with mean appeal over both sets.", len(novices), len(experts))
	return result
}

func regressions(all group) table.Table {
	result := table.New("Logistic regressions of high appeal on factor × expertise", "Factor", "Term", "Coefficient", "SE", "p")
	median := metrics.Median(all.values(meanAppeal))
	high := func(r Response) float64 { return indicator(meanAppeal(r) > median) }
	for _, factor := range Factors() {
		count := func(hasFactor, isExpert float64) outcomes {
			some := all.where(ticked(factor), hasFactor).where(expert, isExpert)
			return outcomes{float64(len(some.where(high, 1))), float64(len(some.where(high, 0)))}
		}
		add := func(term string, plus, minus []outcomes) {
			coefficient, standardError, p := contrast(plus, minus)
			result.Add(factor.Label, term, twoDecimals(coefficient), twoDecimals(standardError), pValue(p))
		}
		neither, factorOnly, expertOnly, both := count(0, 0), count(1, 0), count(0, 1), count(1, 1)
		add("intercept", []outcomes{neither}, nil)
		add("factor", []outcomes{factorOnly}, []outcomes{neither})
		add("expert", []outcomes{expertOnly}, []outcomes{neither})
		add("factor × expert", []outcomes{both, neither}, []outcomes{factorOnly, expertOnly})
	}
	result.Notef("The outcome is a participant's mean appeal above the median; p is Wald's.")
	result.Notef("A term is blank where one of its groups is empty or all on one side of the median, since no finite estimate exists.")
	return result
}

package eval

import (
	"fmt"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// Grouping sorts reviews into named groups. Those with an empty name are left out.
type Grouping struct {
	Name string
	Of   func(*kg.Record) string
}

// Groupings lists the ways in which errors can be broken down.
func Groupings() []Grouping {
	label := func(task kg.Task) func(*kg.Record) string {
		return func(record *kg.Record) string {
			answer, _ := ml.AnswerOf(task, record)
			return answer.Label
		}
	}
	return []Grouping{
		{"country", label(kg.TaskCountry)},
		{"province", func(record *kg.Record) string { return record.PlaceAt(kg.Province) }},
		{"style", label(kg.TaskStyle)},
		{"variety", label(kg.TaskVariety)},
		{"taster", func(record *kg.Record) string { return record.Taster }},
		{"publication", func(record *kg.Record) string { return record.Publication }},
		{"price", label(kg.TaskPriceBand)},
	}
}

// GroupingNamed finds a grouping, or returns a kg.Invalid error that lists them.
func GroupingNamed(name string) (Grouping, error) {
	var known []string
	for _, grouping := range Groupings() {
		if grouping.Name == kg.Fold(name) {
			return grouping, nil
		}
		known = append(known, grouping.Name)
	}
	return Grouping{}, kg.InvalidField("by", "errors cannot be shown by %q; choose from %s", name, strings.Join(known, ", "))
}

// Within scores only the reviews that keep accepts.
func (r Result) Within(keep func(*kg.Record) bool) Result {
	all := r.Outcomes
	r.Outcomes = nil
	for _, outcome := range all {
		if keep(outcome.Record) {
			r.Outcomes = append(r.Outcomes, outcome)
		}
	}
	r.Metrics = ml.Score(r.Task, r.Outcomes)
	return r
}

// By gives, for each task, the models' accuracy or error in the largest groups.
func (r Results) By(grouping Grouping) []table.Table {
	const maxGroups = 20
	var tables []table.Table
	for _, rivals := range r.byTask() {
		first := rivals[0]
		measure := columnsFor(first.Task)[0]
		t := table.New(fmt.Sprintf("%s: %s by %s", first.Task, measure.heading, grouping.Name), "Group", "Tested", "Baseline")
		for _, result := range rivals {
			t.Columns = append(t.Columns, result.Model)
		}
		sizes := map[string]int{}
		for _, outcome := range first.Outcomes {
			sizes[grouping.Of(outcome.Record)]++
		}
		if unknown := sizes[""]; unknown > 0 {
			t.Notef("%d reviews have no %s.", unknown, grouping.Name)
			delete(sizes, "")
		}
		if len(sizes) > maxGroups {
			t.Notef("These are the %d largest of %d groups.", maxGroups, len(sizes))
		}
		for _, group := range metrics.Commonest(sizes)[:min(len(sizes), maxGroups)] {
			inGroup := func(record *kg.Record) bool { return grouping.Of(record) == group }
			row := []any{group, sizes[group], measure.show(first.Within(inGroup).Metric("baseline"))}
			for _, result := range rivals {
				row = append(row, measure.show(result.Within(inGroup).Metric(measure.metric)))
			}
			t.Add(row...)
		}
		tables = append(tables, t)
	}
	return tables
}

// Package linear holds the sparse linear models that read the words of a note: linear, which reads
// nothing else, and blend, which adds what is known of the wine.
package linear

import (
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
)

const format = 2

// Family is the default model.
func Family() ml.Family {
	return ml.Family{
		Name:         "linear",
		Summary:      "Linear models on the words and word pairs of a note",
		Format:       format,
		Tasks:        kg.Tasks(),
		DefaultTasks: []kg.Task{kg.TaskPoints, kg.TaskAtLeast90},
		AnyThreshold: true,
		New:          func(spec ml.Spec) (ml.Model, error) { return newModel(spec, false) },
	}
}

// Blend is linear with the facts of the wine added. It does not tag, since those facts hold the tags.
func Blend() ml.Family {
	return ml.Family{
		Name:    "blend",
		Summary: "linear, with price, place, variety, winery, vintage and taster added to the note",
		Format:  format,
		Tasks: []kg.Task{
			kg.TaskPoints, kg.TaskAtLeast90, kg.TaskAtLeast95, kg.TaskHold, kg.TaskPriceBand,
			kg.TaskDrinkFrom, kg.TaskDrinkUntil,
		},
		DefaultTasks: []kg.Task{kg.TaskPoints, kg.TaskAtLeast90},
		AnyThreshold: true,
		ReadsFacts:   func(ml.Spec) bool { return true },
		New:          func(spec ml.Spec) (ml.Model, error) { return newModel(spec, true) },
	}
}

// FactsAlone is the baseline of a model that reads facts: blend, without the note.
func FactsAlone(tasks ...kg.Task) ml.Spec {
	return ml.Spec{Family: "blend", Tasks: tasks, Options: map[string]string{"note": "false"}}
}

// Tagger is linear under a name of its own, with the tags as its default tasks.
func Tagger() ml.Family {
	return restricted(Family(), "tagger", "linear, for variety, style and country", kg.TaskVariety, kg.TaskStyle, kg.TaskCountry)
}

// Aging is blend under a name of its own, with the drinking window as its default tasks.
func Aging() ml.Family {
	return restricted(Blend(), "aging", "blend, for drink or hold and the drinking window", kg.TaskHold, kg.TaskDrinkFrom, kg.TaskDrinkUntil)
}

func restricted(family ml.Family, name, summary string, tasks ...kg.Task) ml.Family {
	family.Name, family.Summary = name, summary
	family.Tasks, family.DefaultTasks, family.AnyThreshold = tasks, tasks, false
	return family
}

func newModel(spec ml.Spec, facts bool) (ml.Model, error) {
	options := ml.ReadOptions(spec)
	m := &model{spec: spec, facts: facts, cost: options.Float("cost", 1, 0.001, 1000)}
	m.skipsNote = facts && !options.Bool("note", true)
	return m, options.Err()
}

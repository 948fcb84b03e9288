package facts

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
)

// Sure is the least probability at which a predicted label becomes a fact.
const Sure = 0.9

// PredictedTasks are those whose labels may become facts.
func PredictedTasks() []kg.Task { return []kg.Task{kg.TaskVariety, kg.TaskStyle, kg.TaskCountry} }

// MayFill reports whether a prediction would become a fact, if its model is promoted.
func MayFill(p kg.Prediction) bool {
	return p.Probability != nil && *p.Probability >= Sure && slices.Contains(PredictedTasks(), p.Task)
}

// LacksPredictable reports whether a prediction could add to the facts.
func (f *Facts) LacksPredictable() bool {
	return len(f.Grapes) == 0 || f.Style == "" || f.Location.IsEmpty()
}

func (f *Facts) fillFromPredictions(predicted []kg.Estimate, g *gazetteer.Gazetteer) {
	if style := kg.Style(agreed(predicted, kg.TaskStyle)); f.Style == "" && style != "" {
		f.Style = style
		f.SetOrigin(kg.FieldStyle, kg.Predicted)
	}
	// A note that reads like a Chardonnay does not make a red wine one.
	if grape := g.GrapeNamed(agreed(predicted, kg.TaskVariety)); len(f.Grapes) == 0 && grape != nil && (f.Style == "" || f.Style == grape.Style) {
		f.Grapes = []*gazetteer.Grape{grape}
		f.SetOrigin(kg.FieldVarieties, kg.Predicted)
	}
	if country := g.CountryNamed(agreed(predicted, kg.TaskCountry)); f.Location.IsEmpty() && country != nil {
		f.Location.Place = country
		f.SetOrigin(kg.FieldCountry, kg.Predicted)
		f.SetOrigin(kg.FieldRegion, kg.Predicted)
	}
}

// agreed is the label of a task, or empty if the reviews have none or several.
func agreed(predicted []kg.Estimate, task kg.Task) (label string) {
	for _, p := range predicted {
		switch {
		case p.Task != task:
		case label != "" && label != p.Label:
			return ""
		default:
			label = p.Label
		}
	}
	return label
}

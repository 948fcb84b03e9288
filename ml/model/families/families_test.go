package families_test

import (
	"testing"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/families"
	"github.com/winegraph/winegraph/ml/model/mltest"
)

func TestStoredModelsPredictAsTheyDid(t *testing.T) {
	catalog := families.Classical(mltest.Wheel(t))
	options := map[string]map[string]string{
		"bayes": {"features": "CSN", "price": "median"},
		"svm":   {"features": "CSN", "missing-price": "predict"},
	}
	var specs []ml.Spec
	for _, family := range catalog {
		spec := ml.Spec{Family: family.Name, Options: options[family.Name]}
		if len(family.DefaultTasks) == 1 {
			spec.Tasks = append([]kg.Task{kg.TaskVariety}, family.DefaultTasks...)
		}
		specs = append(specs, spec)
	}
	mltest.Stored(t, catalog, specs...)
}

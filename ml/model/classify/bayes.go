package classify

import (
	"math"

	"github.com/winegraph/winegraph/ml/model/sparse"
)

// fitBayes gives naive Bayes in its linear form. Each class is scored against a reference, so that a
// weight says how far an attribute speaks for it: against "no" in a yes-or-no task, else against all rows.
func fitBayes(p problem, smoothing float64) *sparse.Classes {
	reference := p.scored
	sizes := make([]float64, p.scored+1)
	occurs := make([]float64, p.width*len(sizes))
	count := func(row sparse.Vector, class int) {
		sizes[class]++
		for _, entry := range row {
			occurs[int(entry.Column)*len(sizes)+class]++
		}
	}
	for i, row := range p.rows {
		if p.classes[i] >= 0 {
			count(row, p.classes[i])
		}
		if p.classes[i] < 0 || p.scored > 1 {
			count(row, reference)
		}
	}
	logProbabilities := func(column, class int) (present, absent float64) {
		probability := (occurs[column*len(sizes)+class] + smoothing) / (sizes[class] + 2*smoothing)
		return math.Log(probability), math.Log1p(-probability)
	}

	fitted := &sparse.Classes{Columns: make([]float32, p.width*p.scored), Biases: make([]float32, p.scored)}
	for class := range p.scored {
		bias := math.Log((sizes[class] + smoothing) / (sizes[reference] + smoothing))
		for column := range p.width {
			present, absent := logProbabilities(column, class)
			referencePresent, referenceAbsent := logProbabilities(column, reference)
			bias += absent - referenceAbsent
			fitted.Columns[column*p.scored+class] = float32(present - absent - referencePresent + referenceAbsent)
		}
		fitted.Biases[class] = float32(bias)
	}
	return fitted
}

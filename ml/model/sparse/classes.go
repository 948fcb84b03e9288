package sparse

import "context"

// Classes is one linear function for each class.
type Classes struct {
	// Columns holds the weights of one column for all classes side by side, so they are read together.
	Columns []float32
	Biases  []float32
}

// Of is the weight of one column for one class.
func (c *Classes) Of(column uint32, class int) float64 {
	if at := int(column)*len(c.Biases) + class; at < len(c.Columns) {
		return float64(c.Columns[at])
	}
	return 0
}

// Scores applies each function.
func (c *Classes) Scores(v Vector) []float64 {
	count := len(c.Biases)
	scores := make([]float64, count)
	for class, bias := range c.Biases {
		scores[class] = float64(bias)
	}
	for _, entry := range v {
		if at := int(entry.Column) * count; at < len(c.Columns) {
			for class, weight := range c.Columns[at:][:count] {
				scores[class] += float64(weight * entry.Value)
			}
		}
	}
	return scores
}

// OneVersusRest fits an SVM for each of count classes. A row of any other class is always negative.
func (s Solver) OneVersusRest(ctx context.Context, rows []Vector, classes []int, count int) (Classes, error) {
	s.Width = Width(rows)
	fitted := Classes{Columns: make([]float32, s.Width*count), Biases: make([]float32, count)}
	positive := make([]bool, len(rows))
	for class := range count {
		for i := range positive {
			positive[i] = classes[i] == class
		}
		weights, err := s.SVM(ctx, rows, positive)
		if err != nil {
			return Classes{}, err
		}
		fitted.Biases[class] = float32(weights.Bias)
		for column, weight := range weights.Columns {
			fitted.Columns[column*count+class] = weight
		}
	}
	return fitted, nil
}

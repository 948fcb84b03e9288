// Package classify holds the classifiers that wineinformatics runs on the attributes of a wheel:
// Bernoulli naive Bayes, a linear SVM, and nearest neighbours by Jaccard distance.
package classify

import (
	"context"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/attributes"
	"github.com/winegraph/winegraph/ml/model/price"
	"github.com/winegraph/winegraph/ml/model/sparse"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// problem is what one classifier is fitted on.
type problem struct {
	rows  []sparse.Vector
	width int
	// classes holds the class of each row, from 0 to scored-1, or -1 if it has none of them.
	// A yes-or-no task scores one class, which is yes.
	classes []int
	scored  int
}

// method is one way to learn a problem.
type method struct {
	// binary is set if it needs every feature to be 0 or 1.
	binary bool
	learn  func(ctx context.Context, p problem, fit *classifier) error
}

// Bayes is Bernoulli naive Bayes with Laplace smoothing.
func Bayes(w *wheel.Wheel) ml.Family {
	return family(w, "bayes", "Bernoulli naive Bayes on the wheel's attributes", func(_ ml.Spec, options *ml.Options) method {
		smoothing := options.Float("smoothing", 1, 0.001, 1000)
		return method{binary: true, learn: func(_ context.Context, p problem, fit *classifier) error {
			fit.Linear = fitBayes(p, smoothing)
			return nil
		}}
	})
}

// SVM is a linear support vector machine. Its cost defaults to that of SVM-light, which the papers use.
func SVM(w *wheel.Wheel) ml.Family {
	return family(w, "svm", "Linear support vector machine on the wheel's attributes", func(spec ml.Spec, options *ml.Options) method {
		solver := sparse.Solver{Cost: options.Float("cost", 0, 0.0001, 1000), Seed: spec.Seed, Tolerance: 0.05}
		return method{learn: func(ctx context.Context, p problem, fit *classifier) error {
			weights, err := solver.OneVersusRest(ctx, p.rows, p.classes, p.scored)
			fit.Linear = &weights
			return err
		}}
	})
}

// KNN lets the reviews nearest by Jaccard distance vote.
func KNN(w *wheel.Wheel) ml.Family {
	knn := family(w, "knn", "Nearest neighbours by Jaccard distance on the wheel's attributes", func(_ ml.Spec, options *ml.Options) method {
		k := options.Int("k", 0, 1, 1000)
		return method{binary: true, learn: func(_ context.Context, p problem, fit *classifier) error {
			fit.Neighbours = newNeighbours(p, k)
			return nil
		}}
	})
	knn.Measured = 2000
	return knn
}

func family(w *wheel.Wheel, name, summary string, choose func(ml.Spec, *ml.Options) method) ml.Family {
	return ml.Family{
		Name:    name,
		Summary: summary,
		Format:  2,
		Tasks: []kg.Task{
			kg.TaskAtLeast90, kg.TaskAtLeast95, kg.TaskHold, kg.TaskVariety, kg.TaskStyle, kg.TaskCountry, kg.TaskPriceBand,
		},
		DefaultTasks: []kg.Task{kg.TaskAtLeast90},
		AnyThreshold: true,
		ReadsFacts:   attributes.ReadsPrice,
		New: func(spec ml.Spec) (ml.Model, error) {
			options := ml.ReadOptions(spec)
			m := &model{
				tasks:      spec.Tasks,
				wheel:      w,
				features:   attributes.ReadOptions(options),
				method:     choose(spec, options),
				calibrated: options.Bool("calibrate", true),
				fillPrices: options.Choice("missing-price", "mark", "predict") == "predict",
			}
			if m.fillPrices && m.features.Price == "" {
				m.features.Price = price.BoxplotMedian
			}
			m.features.Binary = m.method.binary
			return m, options.Err()
		},
	}
}

// Package families lists the models that need no worker.
package families

import (
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/classify"
	"github.com/winegraph/winegraph/ml/model/linear"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Classical lists the families written in pure Go. Those that read attributes train on w.
func Classical(w *wheel.Wheel) []ml.Family {
	return []ml.Family{linear.Family(), linear.Blend(), classify.Bayes(w), classify.SVM(w), classify.KNN(w), linear.Tagger(), linear.Aging()}
}

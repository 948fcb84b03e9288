// Package similarity learns the weights of similarity's parts from a graph's own pairs, and
// measures how well they find a wine's other vintages.
package similarity

import (
	"context"
	"math"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/store"
)

const (
	// fewestPairs are needed to learn from, and no more than mostPairs are used.
	fewestPairs, mostPairs = 1000, 10_000
	// othersEach is how many other wines a pair is compared with, from each stratum.
	othersEach = 3
	// ridge is the penalty on the squared distance from the prior, beside the mean loss.
	ridge = 0.01
)

// prior is what the weights are drawn towards. Vintages share grapes and place by construction, so
// their pairs alone would set no limit to the weights of those. Model-written.
var prior = kg.Weights{
	kg.PartGrapes: 3, kg.PartPlace: 2, kg.PartType: 1, kg.PartFlavours: 1.5, kg.PartSweetness: 1.5, kg.PartBody: 0.5,
	kg.PartTannin: 0.5, kg.PartAcidity: 0.5, kg.PartOak: 0.5, kg.PartAlcohol: 2, kg.PartPrice: 1,
}

// Relearn stores new weights if the graph's pairs have grown or shrunk by a quarter since it last did.
func Relearn(ctx context.Context, graph *store.Store, snapshot *index.Snapshot) error {
	stored, pairs := snapshot.Weighting(), snapshot.Pairs()
	if len(pairs) < fewestPairs {
		pairs = nil
	}
	if 4*math.Abs(float64(len(pairs))-stored.Pairs) <= stored.Pairs {
		return nil
	}
	learned := []*kg.Weighting{{Identity: stored.Identity, Pairs: float64(len(pairs)), Weights: Learn(snapshot, pairs)}}
	_, err := graph.Write(ctx, func(tx *store.Tx) error {
		existing, err := tx.Existing(ctx, kg.KindWeighting, kg.IDsOf(learned))
		if err != nil {
			return err
		}
		return store.Save(ctx, tx, learned[len(existing):], learned[:len(existing)])
	})
	return err
}

// Learn returns the built-in weights if there are too few pairs.
func Learn(snapshot *index.Snapshot, pairs []index.Pair) kg.Weights {
	if len(pairs) < fewestPairs {
		return kg.BuiltInWeights()
	}
	// Their IDs are hashes, so the first are a fair sample.
	return fit(snapshot.Contrasts(pairs[:min(len(pairs), mostPairs)], othersEach))
}

// fit is logistic regression with no intercept and no negative weight: the chance that a pair is more
// alike than one of it and another wine is the logistic function of their weighted contrast. It
// takes Newton's steps, one weight at a time.
func fit(contrasts []kg.Weights) (w kg.Weights) {
	for i := range contrasts {
		for part, difference := range contrasts[i] {
			if math.IsNaN(difference) {
				contrasts[i][part] = 0
			}
		}
	}
	penalty := ridge * float64(max(len(contrasts), 1))
	const mostSweeps, tolerance = 100, 1e-3
	margins := make([]float64, len(contrasts))
	for sweep, moved := 0, math.Inf(1); sweep < mostSweeps && moved > tolerance; sweep++ {
		moved = 0
		for part := range w {
			slope, curvature := penalty*(w[part]-prior[part]), penalty
			for i := range contrasts {
				if difference := contrasts[i][part]; difference != 0 {
					wrong := 1 / (1 + math.Exp(margins[i]))
					slope, curvature = slope-wrong*difference, curvature+wrong*(1-wrong)*difference*difference
				}
			}
			step := max(-slope/curvature, -w[part])
			w[part], moved = w[part]+step, max(moved, math.Abs(step))
			for i := range contrasts {
				margins[i] += step * contrasts[i][part]
			}
		}
	}
	return w
}

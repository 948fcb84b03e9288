package neural

import (
	"math"

	"github.com/winegraph/winegraph/ml"
)

// schedule is how a network trains.
type schedule struct {
	// Training ends after epochs, or once patience of them have not lowered the validation loss.
	epochs, patience, batch int
	rate, weightDecay       float64
	// decay is the share of the rate that applies after so many epochs, which need not be whole.
	decay func(done float64, epochs int) float64
	// averaged networks predict with a moving average of their weights, which evens out the noise of the last steps.
	averaged bool
}

func (s *schedule) read(options *ml.Options) {
	s.epochs = options.Int("epochs", s.epochs, 1, 1000)
	s.patience = options.Int("patience", s.patience, 1, 1000)
	s.batch = options.Int("batch", s.batch, 1, 4096)
	s.rate = options.Float("rate", s.rate, 1e-7, 1)
	s.averaged = options.Bool("average", s.averaged)
}

// batchSize shrinks for a small corpus, on which the rate would otherwise decay before anything is learnt.
func (s *schedule) batchSize(examples int) int {
	const fewestSteps, smallest = 100, 4
	return min(s.batch, max(examples/fewestSteps, smallest))
}

// averaging makes the moving average span about one epoch.
func (s *schedule) averaging(examples int) float64 {
	if !s.averaged {
		return 0
	}
	return min(float64(s.batchSize(examples))/float64(examples), 1)
}

// everyFiveEpochs is paper 000's StepLR.
func everyFiveEpochs(done float64, _ int) float64 { return math.Pow(0.1, math.Floor(done/5)) }

func constant(float64, int) float64 { return 1 }

func warmThenLinear(done float64, epochs int) float64 {
	const warmUp = 0.06
	share := done / float64(epochs)
	return min(share/warmUp, (1-share)/(1-warmUp))
}

package sentiment

import (
	"github.com/jonreiter/govader"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// Vader is the general-purpose analyser of Hutto and Gilbert (2014), kept for comparison. It is
// safe for concurrent use.
type Vader struct {
	analyzer *govader.SentimentIntensityAnalyzer
}

// NewVader loads its lexicon, so keep the result.
func NewVader() *Vader { return &Vader{govader.NewSentimentIntensityAnalyzer()} }

// Review is the compound score, with the polarity at its authors' threshold.
func (v *Vader) Review(note string) kg.Sentiment {
	const neutralWithin = 0.05
	score := v.analyzer.PolarityScores(note).Compound
	return kg.Sentiment{Score: metrics.Round(score), Polarity: polarityOf(score, -neutralWithin, neutralWithin)}
}

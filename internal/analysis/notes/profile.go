// Package notes samples the graph's notes, profiles their senses, and retrains the models that find those.
package notes

import (
	"cmp"
	"context"
	"math"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/nlp/senses"
)

// sampleSize bounds the notes that one profile's scores read.
const sampleSize = 500

// Profile is how much some notes speak of each sense.
type Profile struct {
	Name        string
	ReviewCount int
	Chances     kg.Senses

	scores func(context.Context) (kg.Senses, error)
}

// Scores reads the notes, so it costs more than Chances.
func (p *Profile) Scores(ctx context.Context) (*kg.Senses, error) {
	scores, err := p.scores(ctx)
	return &scores, err
}

// Radar draws this profile alone.
func (p *Profile) Radar(ctx context.Context, scale Scale) (string, error) {
	return Radar(ctx, scale, p)
}

// Scale says which figures a chart draws.
type Scale string

// The scales.
const (
	Scores  Scale = "SCORES"
	Chances Scale = "CHANCES"
)

// ParseScale reads a scale in any letter case. Empty means Scores.
func ParseScale(name string) (Scale, error) {
	scale := cmp.Or(Scale(strings.ToUpper(name)), Scores)
	if scale != Scores && scale != Chances {
		return "", kg.InvalidField("scale", "the scale is scores or chances, not %.20q", name)
	}
	return scale, nil
}

// Radar draws profiles over one another, as SVG.
func Radar(ctx context.Context, scale Scale, profiles ...*Profile) (string, error) {
	shapes := make([]senses.Profile, len(profiles))
	for i, profile := range profiles {
		shapes[i] = senses.Profile{Name: profile.Name, Senses: profile.Chances}
		if scale == Scores {
			scores, err := profile.Scores(ctx)
			if err != nil {
				return "", err
			}
			shapes[i].Senses = *scores
		}
	}
	return senses.Radar(shapes...)
}

// OfText profiles one note. It is nil for an empty one.
func (p Profiler) OfText(name, note string) *Profile {
	if note == "" {
		return nil
	}
	scores := func(context.Context) (kg.Senses, error) { return p.Model.Scores(note), nil }
	return &Profile{Name: cmp.Or(name, strings.Join(strings.Fields(note), " ")), ReviewCount: 1, Chances: p.Model.Probabilities(note), scores: scores}
}

// OfReviews profiles a selection, allowing for who wrote it. It is nil if no review in it has a note.
func (p Profiler) OfReviews(name string, reviews *index.Selection) *Profile {
	means := reviews.AdjustedMeans(kg.ByVision, kg.BySmell, kg.ByTaste, kg.ByTouch)
	if math.IsNaN(means[0]) {
		return nil
	}
	scores := func(ctx context.Context) (kg.Senses, error) { return p.adjustedScores(ctx, reviews) }
	return &Profile{Name: name, ReviewCount: reviews.Count(), Chances: withinScale([senses.Count]float64(means)), scores: scores}
}

// adjustedScores take off what the same critics score above all critics. A score grows with the
// number of notes, so that is measured on samples of one size.
func (p Profiler) adjustedScores(ctx context.Context, reviews *index.Selection) (kg.Senses, error) {
	own, err := Sample(ctx, p.View, reviews, sampleSize)
	critics := reviews.ByCritic()
	if err != nil || len(critics) == 0 {
		return p.Model.Scores(own...), err
	}
	var theirs []string
	for _, critic := range critics {
		notes, err := Sample(ctx, p.View, critic.All, int(math.Round(critic.Weight*sampleSize)))
		if err != nil {
			return kg.Senses{}, err
		}
		theirs = append(theirs, notes...)
	}
	everyones, err := Sample(ctx, p.View, p.View.AllReviews(), len(theirs))
	s, t, e := p.Model.Scores(own...), p.Model.Scores(theirs...), p.Model.Scores(everyones...)
	return withinScale([senses.Count]float64{
		s.Vision - t.Vision + e.Vision, s.Smell - t.Smell + e.Smell, s.Taste - t.Taste + e.Taste, s.Touch - t.Touch + e.Touch,
	}), err
}

func withinScale(values [senses.Count]float64) kg.Senses {
	for i, value := range values {
		values[i] = min(max(value, 0), 1)
	}
	return senses.Rounded(values)
}

// ExtremeKind is LARGEST, SMALLEST, or a sense.
type ExtremeKind string

// Extreme is a group of reviews that stands out.
type Extreme struct {
	Kind    ExtremeKind
	Node    kg.AnyTerm
	Profile *Profile
}

// Extremes finds the groups of at least minCount reviews that stand out by their mean chances.
func (p Profiler) Extremes(reviews *index.Selection, by kg.Grouping, minCount int) ([]*Extreme, error) {
	groups, err := reviews.Groups(by, nil, math.MaxInt, minCount)
	if err != nil {
		return nil, err
	}
	var candidates []Extreme
	var shapes []senses.Profile
	for _, group := range groups {
		if profile := p.OfReviews(group.Name, group.Selection); profile != nil {
			candidates = append(candidates, Extreme{Node: group.Term.Typed(), Profile: profile})
			shapes = append(shapes, senses.Profile{Senses: profile.Chances})
		}
	}
	var extremes []*Extreme
	for _, found := range senses.Extremes(shapes) {
		extreme := candidates[found.Index]
		extreme.Kind = ExtremeKind(strings.ToUpper(found.In))
		extremes = append(extremes, &extreme)
	}
	return extremes, nil
}

package resolvers

import (
	"cmp"
	"context"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/analysis"
	"github.com/winegraph/winegraph/internal/analysis/notes"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/nlp/senses"
)

// maxTrainingSentences keeps training within the time of one request.
const maxTrainingSentences = 10_000

func (r *Resolver) profileOfReviews(ctx context.Context, name string, reviews *index.Selection) (*notes.Profile, error) {
	profiler, err := r.services.Analysis.Profiler(ctx, viewOf(ctx))
	if err != nil {
		return nil, err
	}
	return profiler.OfReviews(cmp.Or(name, "Reviews"), reviews), nil
}

func (r *Resolver) profileOfText(ctx context.Context, note string) (*notes.Profile, error) {
	profiler, err := r.services.Analysis.Profiler(ctx, viewOf(ctx))
	if err != nil {
		return nil, err
	}
	return profiler.OfText("", note), nil
}

func (r analysisResolver) SenseProfile(ctx context.Context, note *analysis.Note) (*notes.Profile, error) {
	return r.profileOfText(ctx, note.Record.Text)
}

func (r reviewResolver) SenseProfile(ctx context.Context, review *kg.Review) (*notes.Profile, error) {
	return r.profileOfText(ctx, review.Text)
}

func (r wineResolver) SenseProfile(ctx context.Context, wine *kg.Wine) (*notes.Profile, error) {
	return r.profileOfReviews(ctx, wine.Title, viewOf(ctx).Linked(wine.ID, kg.KindReview))
}

func (r termResolver[T]) SenseProfile(ctx context.Context, node T) (*notes.Profile, error) {
	term := (*kg.Term)(node)
	return r.profileOfReviews(ctx, term.Name, viewOf(ctx).Linked(term.ID, kg.KindReview))
}

func (r statsResolver) SenseProfile(ctx context.Context, stats *search.Stats) (*notes.Profile, error) {
	return r.profileOfReviews(ctx, stats.Name, stats.Reviews)
}

func (r queryResolver) SenseProfile(ctx context.Context, filter *kg.ReviewFilter) (*notes.Profile, error) {
	reviews, err := viewOf(ctx).Reviews(filter)
	if err != nil {
		return nil, err
	}
	return r.profileOfReviews(ctx, "", reviews)
}

func (r queryResolver) Radar(ctx context.Context, subjects []*notes.Subject, scale notes.Scale) (string, error) {
	return r.services.Analysis.Radar(ctx, viewOf(ctx), subjects, scale)
}

func (r queryResolver) SenseExtremes(
	ctx context.Context, filter *kg.ReviewFilter, groupBy kg.Dimension, within *string, level *kg.Level, minCount int,
) ([]*notes.Extreme, error) {
	profiler, err := r.services.Analysis.Profiler(ctx, viewOf(ctx))
	if err != nil {
		return nil, err
	}
	reviews, err := profiler.View.Reviews(filter)
	if err != nil {
		return nil, err
	}
	return profiler.Extremes(reviews, kg.Grouping{By: groupBy, Within: within, Level: level}, minCount)
}

func (r mutationResolver) TrainSenses(ctx context.Context, labelled []*model.LabelledSentence, topN *int, dryRun bool) (*notes.Training, error) {
	if len(labelled) > maxTrainingSentences {
		return nil, kg.Errorf(kg.LimitExceeded, "a request takes %d sentences; `winegraph senses train` takes more", maxTrainingSentences)
	}
	sentences := make([]senses.Sentence, len(labelled))
	for i, s := range labelled {
		if s.Text == "" || len(s.Text) > senses.MaxSentenceBytes {
			return nil, kg.InvalidField("sentences", "sentence %d has %d bytes, and needs 1 to %d", i+1, len(s.Text), senses.MaxSentenceBytes)
		}
		sentences[i] = senses.Sentence{Text: s.Text, SpeaksOf: [senses.Count]bool{s.Vision, s.Smell, s.Taste, s.Touch}}
	}
	training, err := notes.Train(ctx, sentences, *cmp.Or(topN, new(0)))
	if err != nil || dryRun {
		return training, err
	}
	training.Job, err = r.services.Analysis.InstallSenses(ctx, training.Model)
	return training, r.catchUp(ctx, err)
}

func (r mutationResolver) ResetSenses(ctx context.Context) (*kg.Job, error) {
	job, err := r.services.Analysis.InstallSenses(ctx, nil)
	return job, r.catchUp(ctx, err)
}

package senses

import (
	"context"
	_ "embed"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/model/sparse"
	"github.com/winegraph/winegraph/ml/nlp/text"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Sentence is a labelled example.
type Sentence struct {
	Text     string
	SpeaksOf [Count]bool
	// Polarity is empty unless the source gave one.
	Polarity kg.Polarity
}

// Options say how to train.
type Options struct {
	// TopN is how many features each sense keeps. With 0, cross-validation chooses for each.
	TopN int
	// WordsOnly leaves out the word classes, as the paper does.
	WordsOnly bool
}

// Folds is the number of folds of every cross-validation here, as in the paper.
const Folds = 5

// AllFeatures is a TopN that selects nothing out.
const AllFeatures = math.MaxInt32

//go:embed sentences.txt
var builtIn string

// Default trains the built-in model, which takes some milliseconds, so keep the result.
func Default() *Model {
	model, err := Train(context.Background(), BuiltInSentences(), Options{TopN: AllFeatures})
	if err != nil {
		panic(fmt.Sprintf("training on the built-in sentences: %v", err))
	}
	return model
}

// BuiltInSentences are the examples behind Default.
func BuiltInSentences() []Sentence {
	var sentences []Sentence
	var speaksOf [Count]bool
	for line := range strings.Lines(builtIn) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "["):
			for sense := range Count {
				speaksOf[sense] = strings.Contains(line, sense.String())
			}
		case line != "" && line[0] != '#':
			sentences = append(sentences, Sentence{Text: line, SpeaksOf: speaksOf})
		}
	}
	return sentences
}

// Train fits a model. Each sense needs at least Folds sentences that speak of it and Folds that do not.
func Train(ctx context.Context, sentences []Sentence, options Options) (*Model, error) {
	words, lessons, err := prepare(sentences, options)
	if err != nil {
		return nil, err
	}
	model := &Model{words: words, version: kg.Digest(fmt.Sprint(sentences, words, options))}
	for sense, lesson := range lessons {
		if model.machines[sense], err = lesson.learn(ctx, options.TopN); err != nil {
			return nil, err
		}
	}
	return model, nil
}

func prepare(sentences []Sentence, options Options) (words vocabulary, lessons [Count]lesson, err error) {
	if options.TopN < 0 {
		return nil, lessons, kg.InvalidField("topN", "the number of features to keep cannot be negative")
	}
	var cues map[string]cue
	if !options.WordsOnly {
		cues = cuesOf(wheel.Default())
	}
	words = newVocabulary(sentences, cues)
	rows, keys := make([]sparse.Vector, len(sentences)), make([]string, len(sentences))
	var tokenizer text.Tokenizer
	for i, sentence := range sentences {
		rows[i], keys[i] = words.features(nil, tokenizer.Split(sentence.Text)), kg.Fold(sentence.Text)
	}
	for sense := range Count {
		yes, distinct := make([]bool, len(sentences)), map[string]bool{}
		for i, sentence := range sentences {
			yes[i], distinct[keys[i]] = sentence.SpeaksOf[sense], sentence.SpeaksOf[sense]
		}
		counts := metrics.Counts(slices.Collect(maps.Values(distinct)))
		if min(counts[true], counts[false]) < Folds {
			return nil, lessons, kg.Errorf(kg.Invalid,
				"%d different sentences speak of %s and %d do not; training needs at least %d of each", counts[true], sense, counts[false], Folds)
		}
		lessons[sense] = lesson{rows, yes, keys}
	}
	return words, lessons, nil
}

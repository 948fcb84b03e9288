package registry

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/mining/critics"
)

// Choice says which reviews to learn from. Its zero value is all of them.
type Choice struct {
	// Filter needs a graph.
	Filter *kg.ReviewFilter `json:"filter,omitempty"`
	// Critics names tasters or publications.
	Critics []string `json:"critics,omitempty"`
	// MergeNotes makes one review of all the chosen reviews of a wine.
	MergeNotes bool `json:"mergeNotes,omitempty"`
}

// Among applies all of the choice but its filter.
func (c Choice) Among(corpus eval.Corpus) (eval.Corpus, error) {
	if len(c.Critics) > 0 {
		wrote, err := critics.Filter(corpus.Records, c.Critics...)
		if err != nil {
			return corpus, err
		}
		corpus = corpus.Where(wrote)
	}
	if c.MergeNotes {
		corpus = eval.CorpusOf(critics.Merge(corpus.Records))
	}
	return corpus, nil
}

// Corpus reads the chosen reviews from the graph.
func (s *Service) Corpus(ctx context.Context, choice Choice) (eval.Corpus, error) {
	records, err := s.records(ctx, choice.Filter)
	if err != nil {
		return eval.Corpus{}, err
	}
	return choice.Among(eval.CorpusOf(records))
}

// records come in the order of their IDs, so that the same graph trains the same model anywhere.
func (s *Service) records(ctx context.Context, filter *kg.ReviewFilter) (all []kg.Record, err error) {
	var ids []kg.ID
	if filter == nil {
		ids, err = s.parts.Store.AllReviewIDs(ctx)
	} else {
		ids, err = s.parts.Select(ctx, filter)
	}
	if err != nil {
		return nil, err
	}
	sorted, all := slices.Sorted(slices.Values(ids)), make([]kg.Record, len(ids))
	err = s.parts.Store.Stream(ctx, ids, false, func(read store.Streamed) error {
		place, _ := slices.BinarySearch(sorted, read.Review.ID)
		all[place] = read.Record
		return nil
	})
	// A review that was deleted meanwhile has left a gap.
	return slices.DeleteFunc(all, func(r kg.Record) bool { return r.Title == "" && r.Text == "" }), err
}

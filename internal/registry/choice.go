package registry

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/prices"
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
	// KeepSuspectPrices is for repeating a paper that used them. Otherwise they are unknown.
	KeepSuspectPrices bool `json:"-"`
}

// Among applies all of the choice but its filter to the reviews of files.
func (c Choice) Among(corpus eval.Corpus) (eval.Corpus, error) {
	if !c.KeepSuspectPrices {
		prices.DropSuspect(corpus.Records)
	}
	return c.byCritics(corpus)
}

func (c Choice) byCritics(corpus eval.Corpus) (eval.Corpus, error) {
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
	records, err := s.records(ctx, choice)
	if err != nil {
		return eval.Corpus{}, err
	}
	return choice.byCritics(eval.CorpusOf(records))
}

// records come in the order of their IDs, so that the same graph trains the same model anywhere.
func (s *Service) records(ctx context.Context, choice Choice) (all []kg.Record, err error) {
	var ids []kg.ID
	if choice.Filter == nil {
		ids, err = s.parts.Store.AllReviewIDs(ctx)
	} else {
		ids, err = s.parts.Select(ctx, choice.Filter)
	}
	if err != nil {
		return nil, err
	}
	imports, err := s.parts.Store.Imports(ctx)
	if err != nil {
		return nil, err
	}
	importsByID := kg.ByNodeID(imports)
	sorted, all := slices.Sorted(slices.Values(ids)), make([]kg.Record, len(ids))
	err = s.parts.Store.Stream(ctx, ids, false, func(read store.Streamed) error {
		place, _ := slices.BinarySearch(sorted, read.Review.ID)
		record := &all[place]
		*record = read.Record
		record.Wine = read.Review.WineID
		if ids := read.Review.ImportIDs; len(ids) > 0 && importsByID[ids[0]] != nil {
			record.File = importsByID[ids[0]].Name
		}
		if read.Review.PriceSuspect && !choice.KeepSuspectPrices {
			record.Price = nil
		}
		return nil
	})
	// A review that was deleted meanwhile has left a gap, and a flawed bottle teaches nothing.
	return slices.DeleteFunc(all, func(r kg.Record) bool { return r.Title == "" && r.Text == "" || r.Flawed }), err
}

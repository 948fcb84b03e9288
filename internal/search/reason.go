package search

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/nlp/ask"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// maxReviewsRead bounds the search for the best quotation in a wine with very many reviews.
const maxReviewsRead = 20

// explain loads the wines, and quotes for each the review that says most of what was asked.
func explain(ctx context.Context, view *mirror.View, plan ask.Plan, ranked []kg.ID) ([]*Hit, error) {
	wines, err := view.Loaders.Wines.LoadAll(ctx, ranked)
	if err != nil {
		return nil, err
	}
	var reviewIDs []kg.ID
	for _, wine := range wines {
		ids := view.Linked(wine.ID, kg.KindReview).IDs()
		slices.Sort(ids)
		reviewIDs = append(reviewIDs, ids[:min(len(ids), maxReviewsRead)]...)
	}
	reviews, err := view.Loaders.Reviews.LoadAll(ctx, reviewIDs)
	if err != nil {
		return nil, err
	}
	wanted := newWanted(view.Snapshot, plan)
	best := map[kg.ID]evidence{}
	for _, review := range reviews {
		found := wanted.in(review)
		if old, seen := best[review.WineID]; review.Text != "" && (!seen || len(found.terms) > len(old.terms)) {
			best[review.WineID] = found
		}
	}
	hits := make([]*Hit, len(wines))
	for i, wine := range wines {
		hits[i] = best[wine.ID].hit(wine, plan.Words)
	}
	return hits, nil
}

// wanted knows which descriptors and foods were asked for, or lie under one that was.
type wanted struct {
	snapshot *index.Snapshot
	known    map[kg.ID]bool
}

func newWanted(snapshot *index.Snapshot, plan ask.Plan) wanted {
	w := wanted{snapshot, map[kg.ID]bool{}}
	for kind, names := range map[kg.Kind][]string{kg.KindDescriptor: plan.Descriptors, kg.KindFood: plan.Foods} {
		for _, name := range names {
			for _, term := range snapshot.Resolve(kind, name) {
				w.known[term.ID] = true
			}
		}
	}
	return w
}

func (w wanted) has(id kg.ID) bool {
	if _, settled := w.known[id]; !settled {
		w.known[id] = false
		if term := w.snapshot.Term(id); term != nil {
			w.known[id] = slices.ContainsFunc(term.ParentIDs, w.has)
		}
	}
	return w.known[id]
}

// evidence is what one review has of what was asked.
type evidence struct {
	review *kg.Review
	terms  []*kg.Term
}

func (w wanted) in(review *kg.Review) evidence {
	found := evidence{review: review}
	for _, id := range slices.Concat(review.MentionIDs, review.FoodIDs) {
		if term := w.snapshot.Term(id); term != nil && w.has(id) {
			found.terms = append(found.terms, term)
		}
	}
	slices.SortFunc(found.terms, kg.CompareNames)
	return found
}

func (e evidence) hit(wine *kg.Wine, words []string) *Hit {
	hit := &Hit{Wine: wine, Review: e.review}
	var facts, sentences []string
	if wine.Points != nil {
		facts = append(facts, fmt.Sprintf("%.4g points", math.Round(*wine.Points*10)/10))
	}
	if wine.Price != nil {
		facts = append(facts, "$"+strings.TrimSuffix(fmt.Sprintf("%.2f", *wine.Price), ".00"))
	}
	phrases := slices.Clone(words)
	for _, term := range e.terms {
		phrases = append(phrases, term.Name)
		phrases = append(phrases, term.Aliases...)
		if term.Kind == kg.KindFood {
			facts = append(facts, "recommended with "+term.Name)
		} else {
			facts = append(facts, term.Name)
		}
	}
	if len(facts) > 0 {
		sentences = append(sentences, strings.Join(facts, ", ")+".")
	}
	if e.review == nil {
		sentences = append(sentences, "It has no tasting note.")
	} else {
		hit.Excerpt = newQuoter(stemsOf(phrases)).Quote(e.review.Text)
		sentences = append(sentences, "“"+hit.Snippet+"”")
	}
	hit.Reason = strings.Join(sentences, " ")
	return hit
}

func stemsOf(phrases []string) [][]string {
	var (
		all       [][]string
		tokenizer text.Tokenizer
	)
	for _, phrase := range phrases {
		var stems []string
		for _, token := range tokenizer.Split(phrase) {
			stems = append(stems, index.Stem(token.Word))
		}
		if len(stems) > 0 {
			all = append(all, stems)
		}
	}
	return all
}

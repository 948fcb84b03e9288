package search

import (
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/search/prose"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/nlp/ask"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// maxTextsRead bounds the search for the best quotation in a wine with very many reviews or offers.
const maxTextsRead = 20

// quoteEvidence loads the wines, and quotes for each the review that says most of what was asked, or a
// shop's description if that says more.
func quoteEvidence(ctx context.Context, view *mirror.View, among *index.Selection, plan ask.Plan, ranked []kg.ID) ([]*Hit, error) {
	wines, err := view.Loaders.Wines.LoadAll(ctx, ranked)
	if err != nil {
		return nil, err
	}
	var reviewIDs []kg.ID
	for _, wine := range wines {
		ids := view.Linked(wine.ID, kg.KindReview).IDs()
		slices.Sort(ids)
		reviewIDs = append(reviewIDs, ids[:min(len(ids), maxTextsRead)]...)
	}
	reviews, err := view.Loaders.Reviews.LoadAll(ctx, reviewIDs)
	if err != nil {
		return nil, err
	}
	described, err := descriptionsOf(ctx, view, among, wines)
	if err != nil {
		return nil, err
	}
	wanted := newWanted(view.Snapshot, plan)
	best := map[kg.ID]evidence{}
	consider := func(wine kg.ID, found evidence) {
		if old, seen := best[wine]; found.text != "" && (!seen || len(found.terms) > len(old.terms)) {
			best[wine] = found
		}
	}
	for _, review := range reviews {
		if !review.Flawed {
			consider(review.WineID, evidence{review.Text, review, wanted.among(slices.Concat(review.MentionIDs, review.FoodIDs))})
		}
	}
	for _, offer := range described {
		consider(offer.WineID, evidence{text: offer.Description, terms: wanted.among(offer.MentionIDs)})
	}
	offers, err := OffersOf(ctx, view, among, wines)
	hits := make([]*Hit, len(wines))
	for i, wine := range wines {
		hits[i] = best[wine.ID].hit(wine, offers[wine.ID], view.Currency(), plan)
	}
	return hits, err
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

// evidence is what one text has of what was asked.
type evidence struct {
	text string
	// review is nil for a shop's description.
	review *kg.Review
	terms  []*kg.Term
}

func (w wanted) among(ids []kg.ID) (terms []*kg.Term) {
	for _, id := range ids {
		if term := w.snapshot.Term(id); term != nil && w.has(id) {
			terms = append(terms, term)
		}
	}
	slices.SortFunc(terms, kg.CompareNames)
	return terms
}

func (e evidence) hit(wine *kg.Wine, offer *kg.Offer, currency string, plan ask.Plan) *Hit {
	hit := &Hit{Wine: wine, Offer: offer, Review: e.review}
	var facts, sentences []string
	if wine.Points != nil {
		facts = append(facts, prose.Points(*wine.Points))
	}
	if offer != nil && offer.Price != nil {
		facts = append(facts, ShelfPrice(offer))
	} else if offer == nil && wine.Price != nil {
		facts = append(facts, prose.Money(*wine.Price, currency))
	}
	for _, scale := range plan.Scales {
		if word := prose.Taste("", scale, kg.WineSchema.Field(scale.Name()).Number(wine)); word != "" {
			facts = append(facts, word)
		}
	}
	phrases := slices.Concat(plan.Words, plan.TasteWords)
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
	hit.Excerpt = newQuoter(stemsOf(phrases)).Quote(e.text)
	switch {
	case e.text == "":
		sentences = append(sentences, "It has no tasting note.")
	case e.review == nil:
		hit.QuotesSeller = true
		sentences = append(sentences, "Its seller says: “"+hit.Snippet+"”")
	default:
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

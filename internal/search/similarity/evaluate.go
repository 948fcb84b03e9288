package similarity

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/internal/analysis/inmemory"
	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/eval/table"
)

const (
	listSize = 10
	// mostQueries bounds the time that a large corpus takes.
	mostQueries = 5000
)

// Evaluate learns weights from seven in ten of the records' cuvées, and reports how often they find
// another vintage for the rest, and for the new cuvées of some later reviews, which may be none.
// Settings were chosen on validation cuvées, so no other row has those.
func Evaluate(ctx context.Context, tagger *tagging.Tagger, records, later []kg.Record) ([]table.Table, error) {
	known := inmemory.New(records, tagger)
	training, seen := slices.DeleteFunc(known.Pairs(), func(p index.Pair) bool { return setOf(p.Group) != trainingSet }), map[kg.ID]bool{}
	for _, pair := range training {
		seen[pair.Group] = true
	}
	weights := Learn(known.Snapshot, training)

	found := table.New("Another vintage of the cuvée in the top ten", "Cuvées", "Wines", "Among", "Similar", "TF-IDF, one text", "TF-IDF, two texts")
	found.Notef("Titles, wineries and prices are hidden, and so are the words of wineries' and wines' names in the notes.")
	found.Notef("TF-IDF compares note, grapes and place as one text, or adds the cosine of the notes to that of the rest.")
	add := func(name string, t *trial, isAsked func(cuvee kg.ID) bool) {
		if r := t.run(ctx, weights, isAsked); r.queries > 0 {
			found.Add(name, r.queries, len(t.wines), table.Fixed(r.similar, 3), table.Fixed(r.oneText, 3), table.Fixed(r.twoTexts, 3))
		}
	}
	own := newTrial(records, known, tagger)
	for _, set := range []string{validationSet, testSet} {
		add(set, own, func(cuvee kg.ID) bool { return setOf(cuvee) == set })
	}
	if len(later) > 0 {
		add("later reviews", newTrial(later, inmemory.New(later, tagger), tagger), func(cuvee kg.ID) bool { return !seen[cuvee] && setOf(cuvee) != validationSet })
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(found.Rows) == 0 {
		return nil, kg.Errorf(kg.Invalid, "too few of these wines have another vintage among them")
	}
	return []table.Table{found, weightsTable(weights, len(training))}, nil
}

func weightsTable(weights kg.Weights, pairs int) table.Table {
	t := table.New("Weights", "Part", "Weight", "Share, %")
	for part, share := range weights.Scaled(1) {
		t.Add(kg.Part(part).String(), table.Fixed(weights[part], 2), table.Percent(share))
	}
	if pairs < fewestPairs {
		t.Notef("These are the built-in weights: learning needs %d pairs, and there are %d.", fewestPairs, pairs)
	} else {
		t.Notef("Learned from %d pairs.", min(pairs, mostPairs))
	}
	return t
}

const trainingSet, validationSet, testSet = "training", "validation", "test"

func setOf(cuvee kg.ID) string {
	hash, _ := strconv.ParseUint(kg.Digest(string(cuvee)), 16, 64) // A digest is 16 hex digits.
	switch hash % 10 {
	case 0, 1:
		return testSet
	case 2:
		return validationSet
	}
	return trainingSet
}

// trial is some wines, each with one note, and without what would give their cuvées away.
type trial struct {
	// wines are as they really are, and hidden has them in the same order.
	wines  []*kg.Wine
	hidden inmemory.Graph
	// facts has their grapes and places, and both those with the notes.
	notes, facts, both *tfidf
}

func newTrial(records []kg.Record, known inmemory.Graph, tagger *tagging.Tagger) *trial {
	var (
		t                  trial
		hidden             []kg.Record
		notes, facts, both []string
		taken              = map[*kg.Wine]bool{nil: true}
	)
	for i, wine := range known.WineOf {
		if taken[wine] || records[i].Text == "" {
			continue
		}
		record := anonymous(records[i], wine, len(hidden))
		words := slices.Clone(record.Varieties)
		for _, place := range record.Origin {
			words = append(words, place.Name)
		}
		taken[wine], t.wines, hidden = true, append(t.wines, wine), append(hidden, record)
		stated := strings.Join(words, " ")
		notes, facts, both = append(notes, record.Text), append(facts, stated), append(both, record.Text+" "+stated)
	}
	t.hidden, t.notes, t.facts, t.both = inmemory.New(hidden, tagger), newTFIDF(notes), newTFIDF(facts), newTFIDF(both)
	return &t
}

// anonymous keeps a review's note, critic and points, and what its row states of grapes, place, style and alcohol.
func anonymous(r kg.Record, wine *kg.Wine, number int) kg.Record {
	names := strings.Fields(kg.Fold(strings.Join([]string{r.Winery, r.Designation, wine.WineryName}, " ")))
	words := slices.DeleteFunc(strings.Fields(r.Text), func(word string) bool {
		// Names are capitalised, which spares the cherry in a note on Cherry Hill.
		return word != strings.ToLower(word) && slices.ContainsFunc(strings.Fields(kg.Fold(word)), func(part string) bool { return slices.Contains(names, part) })
	})
	return kg.Record{
		WineFacts:   kg.WineFacts{Title: fmt.Sprintf("w%dx", number), Style: r.Style, Alcohol: r.Alcohol},
		ReviewFacts: kg.ReviewFacts{Text: strings.Join(words, " "), Points: r.Points, Date: r.Date},
		Varieties:   r.Varieties, Origin: r.Origin, Taster: r.Taster, Publication: r.Publication,
	}
}

// recall is the share of queries for which each method found another vintage.
type recall struct {
	queries                    int
	similar, oneText, twoTexts float64
}

// run asks for the likes of those wines of some cuvées that have another vintage.
func (t *trial) run(ctx context.Context, weights kg.Weights, isAsked func(cuvee kg.ID) bool) (r recall) {
	byCuvee := map[kg.ID][]int{}
	for i, wine := range t.wines {
		if wine.CuveeID != "" && wine.Vintage != nil && t.hidden.WineOf[i] != nil && isAsked(wine.CuveeID) {
			byCuvee[wine.CuveeID] = append(byCuvee[wine.CuveeID], i)
		}
	}
	all, options := t.hidden.AllWines(), index.Options{Weights: &weights, OtherVintages: true, RepeatWineries: true}
	for _, cuvee := range slices.Sorted(maps.Keys(byCuvee)) {
		for _, own := range byCuvee[cuvee] {
			others := slices.DeleteFunc(slices.Clone(byCuvee[cuvee]), func(other int) bool { return *t.wines[other].Vintage == *t.wines[own].Vintage })
			if len(others) == 0 || r.queries == mostQueries || ctx.Err() != nil {
				continue
			}
			r.queries++
			if slices.ContainsFunc(all.Similar(t.hidden.WineOf[own].ID, listSize, options, nil), func(like index.Likeness) bool {
				return slices.ContainsFunc(others, func(other int) bool { return t.hidden.WineOf[other].ID == like.ID })
			}) {
				r.similar++
			}
			isOther := func(near int) bool { return slices.Contains(others, near) }
			if slices.ContainsFunc(nearest(own, listSize, t.both), isOther) {
				r.oneText++
			}
			if slices.ContainsFunc(nearest(own, listSize, t.notes, t.facts), isOther) {
				r.twoTexts++
			}
		}
	}
	asked := float64(r.queries)
	return recall{r.queries, r.similar / asked, r.oneText / asked, r.twoTexts / asked}
}

package customers

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/collab"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// listSize is the length of the lists that are scored.
const listSize = 10

// Evaluate scores the recommendations for the graph's customers. Each one's last wine is held out, or
// for validation the one before it.
func (s *Service) Evaluate(ctx context.Context, view *mirror.View, validation bool) (table.Table, error) {
	var all []*kg.Customer
	if err := s.store.EachCustomer(ctx, func(c *kg.Customer) { all = append(all, c) }); err != nil {
		return table.Table{}, err
	}
	return evaluate(ctx, all, view, validation)
}

// EvaluateFiles needs no graph. It takes each SKU for a wine, of which it knows nothing more.
func EvaluateFiles(ctx context.Context, files []*Content, validation bool) (table.Table, error) {
	var grouped byCustomer
	for _, c := range files {
		for _, e := range c.events {
			grouped.add(e)
		}
	}
	all, now := make([]*kg.Customer, len(grouped.groups)), time.Now()
	for i, events := range grouped.groups {
		c := &kg.Customer{Key: events[0].Customer}
		for number, e := range events {
			c.Interactions = append(c.Interactions, kg.Interaction{
				WineID: kg.ID(e.Seller + "\x00" + e.SKU), Kind: e.Kind, Rating: e.Rating, Date: cmp.Or(e.Date, now), Number: number,
			})
		}
		slices.SortFunc(c.Interactions, kg.CompareInteractions)
		all[i] = c
	}
	return evaluate(ctx, all, nil, validation)
}

// folds share out the customers. Each fold's are tested on a model that has all that the others did,
// as a real customer is.
const folds = 5

// trial is one customer's history without its newest wine, and that wine.
type trial struct {
	history collab.History
	next    kg.ID
}

// holdOut returns what a model may learn from, and the trials of one fold.
func holdOut(histories []collab.History, fold int) (known []collab.History, trials []trial) {
	known = slices.Clone(histories)
	for i := fold; i < len(known); i += folds {
		if h := known[i]; len(h) > 1 {
			known[i], trials = h[1:], append(trials, trial{h[1:], h[0].Wine})
		}
	}
	return known, trials
}

// score sums up one method's lists.
type score struct {
	hits, gain float64
	shown      map[kg.ID]bool
}

func (s *score) add(list []kg.ID, next kg.ID) {
	for rank, wine := range list {
		if s.shown[wine] = true; wine == next {
			s.hits, s.gain = s.hits+1, s.gain+1/math.Log2(float64(rank+2))
		}
	}
}

func evaluate(ctx context.Context, all []*kg.Customer, view *mirror.View, validation bool) (table.Table, error) {
	result := table.New("The next wine in the top ten", "Method", "Hit rate", "NDCG", "Wines shown", "Fit, CPU s")
	slices.SortFunc(all, func(a, b *kg.Customer) int { return strings.Compare(a.Key, b.Key) })
	heldOut, histories := "last", make([]collab.History, len(all))
	for i, c := range all {
		if histories[i] = collab.HistoryOf(c.Interactions); validation && len(histories[i]) > 0 {
			heldOut, histories[i] = "second-last", histories[i][1:]
		}
	}
	newScore := func() *score { return &score{shown: map[kg.ID]bool{}} }
	popularity, neighbours, blended := newScore(), newScore(), newScore()
	tested, fitting := 0, time.Duration(0)
	for fold := range folds {
		known, trials := holdOut(histories, fold)
		began := processTime()
		model := collab.Fit(known)
		tested, fitting = tested+len(trials), fitting+processTime()-began
		popular := byCount(known)
		for _, t := range trials {
			if err := ctx.Err(); err != nil {
				return result, err
			}
			popularity.add(untried(t.history, popular), t.next)
			neighbours.add(untried(t.history, byScore(model.Predict(t.history))), t.next)
			if view != nil {
				blended.add(winesOf(blend(view.AllWines(), model, t.history, listSize, index.Options{})), t.next)
			}
		}
	}
	if tested == 0 {
		return result, kg.Errorf(kg.Invalid, "no customer has enough wines to hold one out; `winegraph import --interactions FILE` adds some")
	}
	add := func(method string, s *score, fitTime any) {
		result.Add(method, table.Fixed(s.hits/float64(tested), 4), table.Fixed(s.gain/float64(tested), 4), len(s.shown), fitTime)
	}
	fitTime := table.Fixed(fitting.Seconds()/folds, 3)
	add("popularity", popularity, nil)
	add("neighbours", neighbours, fitTime)
	if view != nil {
		add("recommend", blended, fitTime)
	}
	result.Notef("The %s wine of each of %d customers is held out, in %d folds of customers.", heldOut, tested, folds)
	return result, nil
}

func winesOf(picks []pick) []kg.ID {
	wines := make([]kg.ID, len(picks))
	for i, p := range picks {
		wines[i] = p.ID
	}
	return wines
}

func byCount(histories []collab.History) []kg.ID {
	counts := map[kg.ID]int{}
	for _, h := range histories {
		for _, c := range h {
			counts[c.Wine]++
		}
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b kg.ID) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
}

func byScore(predictions []collab.Prediction) []kg.ID {
	slices.SortFunc(predictions, func(a, b collab.Prediction) int { return cmp.Compare(b.Score, a.Score) })
	wines := make([]kg.ID, len(predictions))
	for i, p := range predictions {
		wines[i] = p.Wine
	}
	return wines
}

// untried takes the first of some wines that a history has not tried.
func untried(h collab.History, ranked []kg.ID) (wines []kg.ID) {
	tried := h.Tried()
	for i := 0; i < len(ranked) && len(wines) < listSize; i++ {
		if !slices.Contains(tried, ranked[i]) {
			wines = append(wines, ranked[i])
		}
	}
	return wines
}

// processTime is the CPU time that the process has used, which other programs do not lengthen.
func processTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a wrong argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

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
	all := make([]*kg.Customer, len(grouped.groups))
	for i, events := range grouped.groups {
		c := &kg.Customer{Key: events[0].Customer}
		for number, e := range events {
			c.Interactions = append(c.Interactions, kg.Interaction{WineID: kg.ID(e.Seller + e.SKU), Kind: e.Kind, Rating: e.Rating, Date: e.Date, Number: number})
		}
		slices.SortFunc(c.Interactions, kg.CompareInteractions)
		all[i] = c
	}
	return evaluate(ctx, all, nil, validation)
}

// split is what a model learns from, and each history's next wine. That is empty if the history is not tested.
type split struct {
	histories []collab.History
	next      []kg.ID
	tested    int
}

func holdOut(all []*kg.Customer, validation bool) (s split) {
	slices.SortFunc(all, func(a, b *kg.Customer) int { return strings.Compare(a.Key, b.Key) })
	hidden := 1
	if validation {
		hidden = 2
	}
	for _, c := range all {
		history, next := collab.HistoryOf(c.Interactions), kg.ID("")
		if len(history) > hidden {
			history, next = history[hidden:], history[hidden-1].Wine
			s.tested++
		}
		s.histories, s.next = append(s.histories, history), append(s.next, next)
	}
	return s
}

// method lists the best wines for a history.
type method struct {
	name      string
	recommend func(collab.History) []kg.ID
	fitTime   any
}

func evaluate(ctx context.Context, all []*kg.Customer, view *mirror.View, validation bool) (table.Table, error) {
	result := table.New("The next wine in the top ten", "Method", "Hit rate", "NDCG", "Wines shown", "Fit, CPU s")
	s := holdOut(all, validation)
	if s.tested == 0 {
		return result, kg.Errorf(kg.Invalid, "no customer has enough wines to hold one out; `winegraph import --interactions FILE` adds some")
	}
	began := processTime()
	model := collab.Fit(s.histories)
	fitTime := table.Fixed((processTime() - began).Seconds(), 3)
	popular := byCount(s.histories)
	methods := []method{
		{"popularity", func(h collab.History) []kg.ID { return untried(h, popular) }, nil},
		{"neighbours", func(h collab.History) []kg.ID { return untried(h, byScore(model.Predict(h))) }, fitTime},
	}
	if view != nil {
		methods = append(methods, method{"recommend", func(h collab.History) (wines []kg.ID) {
			for _, p := range blend(view.AllWines(), model, h, listSize, index.Options{}) {
				wines = append(wines, p.ID)
			}
			return wines
		}, fitTime})
	}
	for _, m := range methods {
		var hits, gain float64
		shown := map[kg.ID]bool{}
		for i, next := range s.next {
			if next == "" {
				continue
			}
			if err := ctx.Err(); err != nil {
				return result, err
			}
			for rank, wine := range m.recommend(s.histories[i]) {
				if shown[wine] = true; wine == next {
					hits, gain = hits+1, gain+1/math.Log2(float64(rank+2))
				}
			}
		}
		result.Add(m.name, table.Fixed(hits/float64(s.tested), 4), table.Fixed(gain/float64(s.tested), 4), len(shown), m.fitTime)
	}
	result.Notef("The %s wine of each of %d customers is held out.", map[bool]string{false: "last", true: "second-last"}[validation], s.tested)
	return result, nil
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

package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/match"
)

// MaxCandidates is how many wines of its vintage a name is compared with, and how many of any.
const MaxCandidates = 50

// Candidate is a wine that a name may stand for.
type Candidate struct {
	// Confidence is the probability that it is this wine, and no other candidate.
	Confidence float64
	Reason     string
	Wine       *kg.Wine
}

// MatchWine ranks the wines that a record may be about.
func (s *Service) MatchWine(ctx context.Context, view *mirror.View, sought kg.Record, size int) ([]*Candidate, error) {
	if size > MaxCandidates {
		return nil, kg.Errorf(kg.LimitExceeded, "first is %d, and the limit is %d", size, MaxCandidates)
	}
	if err := cmp.Or(kg.CheckPageSize("first", size), ingest.CleanWine(&sought)); err != nil {
		return nil, err
	}
	deriver, err := s.facts.At(ctx, view.Epoch)
	if err != nil {
		return nil, err
	}
	f := deriver.Derive(facts.Evidence{Statements: []kg.Statement{sought.Statement()}, KnownWinery: knownWinery(view)})
	wines, err := nearestWines(ctx, view, &f)
	if err != nil {
		return nil, err
	}
	name, verdicts := match.NameOf(&f), make([]match.Verdict, len(wines))
	for i, wine := range wines {
		verdicts[i] = match.Compare(name, nameOf(deriver, wine, view.Lookup(ctx)))
	}
	candidates := make([]*Candidate, len(wines))
	for i, verdict := range match.AtMostOne(verdicts) {
		candidates[i] = &Candidate{verdict.Confidence, verdict.Reason, wines[i]}
	}
	slices.SortStableFunc(candidates, func(a, b *Candidate) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return candidates[:min(len(candidates), size)], nil
}

// knownWinery passes over those that were read from titles, as an import does.
func knownWinery(view *mirror.View) func(string) (string, bool) {
	return func(folded string) (string, bool) {
		for _, winery := range view.Resolve(kg.KindWinery, folded) {
			for _, spelling := range append([]string{winery.Name}, winery.Aliases...) {
				if !winery.IsInferred && kg.Fold(spelling) == folded {
					return spelling, true
				}
			}
		}
		return "", false
	}
}

// nearestWines searches the wine's own vintage apart, or a producer's other years would crowd it out.
func nearestWines(ctx context.Context, view *mirror.View, f *facts.Facts) ([]*kg.Wine, error) {
	filters := []*kg.WineFilter{nil}
	if f.Vintage != nil {
		filters = []*kg.WineFilter{{Vintage: &kg.Range{Eq: new(float64(*f.Vintage))}}, nil}
	}
	var ids []kg.ID
	for _, filter := range filters {
		among, err := view.Wines(filter)
		if err != nil {
			return nil, err
		}
		for _, hit := range among.Nearest(strings.Join([]string{f.Winery, f.Title, f.Designation}, " "), MaxCandidates) {
			if !slices.Contains(ids, hit.ID) {
				ids = append(ids, hit.ID)
			}
		}
	}
	return view.Loaders.Wines.LoadAll(ctx, ids)
}

// nameOf reads a stored wine's name from the facts that it has, and so needs none of its reviews.
func nameOf(deriver *facts.Deriver, wine *kg.Wine, find kg.TermLookup) match.Name {
	record := kg.RecordOf(&kg.Review{}, wine, find)
	stated := record.Statement()
	known := cmp.Or(wine.WineryName, record.Winery)
	if stated.Winery != "" {
		stated.Winery = known
	}
	f := deriver.Derive(facts.Evidence{
		Statements:  []kg.Statement{stated},
		KnownWinery: func(folded string) (string, bool) { return known, folded == kg.Fold(known) },
	})
	return match.NameOf(&f)
}

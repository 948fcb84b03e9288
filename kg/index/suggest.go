package index

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// typing is a text as far as it has been typed: for each word, those that it may stand for.
type typing [][]uint32

func (s *Snapshot) readTyping(typed string, forgiving bool) (typing, error) {
	if err := checkQuery(typed); err != nil {
		return nil, err
	}
	words := text.Words(typed)
	all := make(typing, len(words))
	for i, word := range words {
		stem := Stem([]byte(word))
		all[i] = findAll(&s.words.dictionary, []string{stem})
		if i == len(words)-1 {
			all[i] = append(all[i], s.words.completions(word)...)
		}
		if forgiving {
			all[i] = append(all[i], s.words.near(stem)...)
		}
	}
	return all, nil
}

func (s *Snapshot) matchTyping(t typing, in *table) *bitset.BitSet {
	if len(t) == 0 {
		return in.none()
	}
	set := in.live.Clone()
	for i := 0; i < len(t) && set.Any(); i++ {
		set.InPlaceIntersection(s.addKeys(in.none(), &in.text, t[i]...))
	}
	return set
}

// Suggestion is a node whose name completes what was typed.
type Suggestion struct {
	Scored
	// Term is nil for a wine.
	Term *kg.Term
	// Label is a term's name, with a wider place if it has namesakes.
	Label string
	// Exact marks a term whose name or synonym is just what was typed.
	Exact bool
	Wines int
}

// Suggest completes a name among the given kinds, or all if there are none, and the selected
// wines. Terms come before wines: exact names first, then by their number of wines, with a lead
// for names that begin as typed, and groupings last. Typos are forgiven if nothing matches as typed.
func (sel *Selection) Suggest(prefix string, kinds []kg.Kind, size int) ([]Suggestion, error) {
	var found []Suggestion
	for _, forgiving := range []bool{false, true} {
		typed, err := sel.snapshot.readTyping(prefix, forgiving)
		if err != nil {
			return nil, err
		}
		wantsWines := len(kinds) == 0 || slices.Contains(kinds, kg.KindWine)
		var wines []Suggestion
		if wantsWines {
			wines = sel.suggestWines(prefix, typed, size)
		}
		// Wines keep a third of the list, so that a common word does not crowd them all out.
		found = append(sel.suggestTerms(prefix, typed, kinds, size-min(len(wines), size/3)), wines...)
		if len(found) > 0 {
			break
		}
	}
	return found[:min(size, len(found))], nil
}

func (sel *Selection) suggestTerms(prefix string, typed typing, kinds []kg.Kind, size int) []Suggestion {
	const exactLead, beginningLead, aliasPenalty = 100, 2, 5
	s, folded := sel.snapshot, kg.Fold(prefix)
	exact, lastWord := map[kg.Kind][]uint32{}, folded[strings.LastIndex(folded, " ")+1:]
	top := kg.NewTop(size, func(a, b Suggestion) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), kg.CompareNames(a.Term, b.Term))
	})
	wineCount := sel.termWineCounter()
	for _, row := range rowsOf(s.matchTyping(typed, s.terms.table)) {
		term := s.terms.nodes.at(row)
		if len(kinds) > 0 && !slices.Contains(kinds, term.Kind) || len(kinds) == 0 && (term.Kind != namespace(term.Kind) || term.Kind == kg.KindSeller) {
			continue
		}
		wines := wineCount(row)
		if wines == 0 {
			continue
		}
		if _, known := exact[term.Kind]; !known {
			exact[term.Kind] = s.spelled(exactSpelling(term.Kind, prefix))
		}
		isExact := slices.Contains(exact[term.Kind], row)
		score := math.Log1p(float64(wines)) + exactLead*flag(isExact) + beginningLead*flag(strings.HasPrefix(s.terms.names.at(row), folded))
		// Chardonnay is also called Pinot Chardonnay, and is not what somebody who types "pinot" wants first.
		if !isExact && !strings.Contains(s.terms.names.at(row), lastWord) {
			score -= aliasPenalty
		}
		if term.IsGrouping && !isExact {
			score -= exactLead
		}
		top.Offer(Suggestion{Scored: Scored{term.ID, score, row}, Term: term, Exact: isExact, Wines: wines})
	}
	return mapped(top.Sorted(), func(found Suggestion) Suggestion {
		found.Label = s.distinctName(found.row)
		return found
	})
}

// termWineCounter counts a term's wines among the selected ones.
func (sel *Selection) termWineCounter() func(term uint32) int {
	s := sel.snapshot
	if sel.isEverything() {
		return s.wineCount
	}
	allowed := sel.set()
	return func(term uint32) (count int) {
		for _, wine := range s.winesOfTerm(term) {
			count += int(oneIf(allowed.Test(uint(wine))))
		}
		return count
	}
}

// suggestWines ranks by points, with a lead for titles that begin with what was typed, or hold it.
func (sel *Selection) suggestWines(prefix string, typed typing, size int) []Suggestion {
	const lead = 1000
	s, folded := sel.snapshot, kg.Fold(prefix)
	inside := " " + folded
	matches := s.matchTyping(typed, s.wines.table)
	matches.InPlaceIntersection(sel.set())
	top := s.newRanking(size)
	for _, row := range rowsOf(matches) {
		score := s.column(winePoints).get(row)
		if math.IsNaN(score) {
			score = 0
		}
		if score+2*lead < top.floor {
			continue
		}
		if title := s.wines.titles.at(row); strings.HasPrefix(title, folded) {
			score += 2 * lead
		} else if score+lead >= top.floor && strings.Contains(title, inside) {
			score += lead
		}
		top.offer(row, score)
	}
	return mapped(top.Sorted(), func(hit Scored) Suggestion { return Suggestion{Scored: hit, Wines: 1} })
}

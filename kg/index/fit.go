package index

import (
	"iter"
	"slices"

	"github.com/winegraph/winegraph/kg/match"
)

// Fit is how much of a wine's name some words hold.
type Fit struct {
	// Winery and Cuvee leave out words such as Château. The cuvée's are those of the title that tell
	// no winery, year, colour, grape or place.
	Winery, Cuvee Coverage
	// Others counts the rest of the title's words that they lack.
	Others int
	Typos  int
}

// Coverage counts the words of a name that a text has, and those that it lacks.
type Coverage struct{ Has, Lacks int }

// IsWhole is false of a name with no words.
func (c Coverage) IsWhole() bool { return c.Has > 0 && c.Lacks == 0 }

func (c *Coverage) count(has bool) { c.Has, c.Lacks = c.Has+int(oneIf(has)), c.Lacks+int(oneIf(!has)) }

// IsTitle reports words that leave out nothing of the title.
func (f Fit) IsTitle() bool { return f.Winery.Lacks+f.Cuvee.Lacks+f.Others == 0 }

// distance is 0 for the title itself. A whole winery counts for more than a whole cuvée.
func (f Fit) distance() float64 {
	return 8*float64(f.Typos) + 4*flag(f.Winery.Lacks > 0) + 2*flag(f.Cuvee.Lacks > 0) +
		0.2*float64(min(f.Winery.Lacks+f.Cuvee.Lacks, 8)) + 0.01*flag(f.Others > 0)
}

// distanceFrom measures wines against the folded words of a name.
func (s *Snapshot) distanceFrom(name []string) measure {
	var words []uint32
	for _, word := range name {
		words = append(words, s.formsOf(Stem([]byte(word)))...)
	}
	return func(row uint32) float64 { return s.fitOf(row, words).distance() }
}

func (s *Snapshot) fitOf(row uint32, words []uint32) (f Fit) {
	winery := s.terms.text.keys.at(s.wineryOf(row))
	for name := range phrasesIn(winery) {
		if c := s.coverage(name, words); f.Winery == (Coverage{}) || c.Has > 0 && c.Lacks < f.Winery.Lacks {
			f.Winery = c
		}
	}
	for _, word := range firstPhrase(s.wines.text.keys.at(row)) {
		if has := slices.Contains(words, word); !slices.Contains(winery, word) && !s.isGeneric(word) && !s.describes(row, word) {
			f.Cuvee.count(has)
		} else if !has {
			f.Others++
		}
	}
	return f
}

// coverage counts the generic words only of a name that has no others.
func (s *Snapshot) coverage(name, words []uint32) Coverage {
	var telling, all Coverage
	for _, word := range name {
		has := slices.Contains(words, word)
		if all.count(has); !s.isGeneric(word) {
			telling.count(has)
		}
	}
	if telling == (Coverage{}) {
		return all
	}
	return telling
}

func (s *Snapshot) isGeneric(word uint32) bool { return match.IsGeneric(s.words.words.at(word)) }

// describes reports a word that tells a wine's year, colour, grape or place.
func (s *Snapshot) describes(row, word uint32) bool {
	spelling := s.words.words.at(word)
	if len(spelling) == 4 && "1800" <= spelling && spelling < "2100" || slices.Contains([]string{"nv", "red", "white", "style"}, spelling) {
		return true
	}
	names := func(term uint32) bool { return slices.Contains(s.terms.text.keys.at(term), word) }
	return slices.ContainsFunc(s.wines.varieties.keys.at(row), names) || slices.ContainsFunc(s.wines.regions.keys.at(row), names)
}

// phrasesIn parts words at their gaps.
func phrasesIn(words []uint32) iter.Seq[[]uint32] {
	return func(yield func([]uint32) bool) {
		for len(words) > 0 {
			phrase := firstPhrase(words)
			if len(phrase) > 0 && !yield(phrase) {
				return
			}
			words = words[min(len(phrase)+1, len(words)):]
		}
	}
}

func firstPhrase(words []uint32) []uint32 {
	if end := slices.Index(words, 0); end >= 0 {
		return words[:end]
	}
	return words
}

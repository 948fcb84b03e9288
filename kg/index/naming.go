package index

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/names"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Namer finds the wines that stretches of a text may name. It is for one goroutine.
type Namer struct {
	*Snapshot
	text []nameWord
	// effort is how many more wines it may look at.
	effort int
}

// nameWord is a word of the text.
type nameWord struct {
	typed, stem string
	isLast      bool
	// spellings are the words of names that it stands for. They are its cures if isTypo is set.
	spellings []uint32
	isTypo    bool
	wines     int
	// resembled has the verdicts of resembles so far, by word.
	resembled map[uint32]bool
}

// longBeginning is how many letters of a word stand for it anywhere in a name.
const longBeginning = 4

// Namer takes folded words. One that no name has is taken for a typo if mayBeTypo says so.
func (s *Snapshot) Namer(words []string, mayBeTypo func(i int) bool) *Namer {
	const effort = 100_000
	n := &Namer{Snapshot: s, text: make([]nameWord, len(words)), effort: effort}
	inNames := func(word uint32) bool { return len(s.wines.text.rows.at(word)) > 0 }
	for i, typed := range words {
		w := nameWord{typed: typed, stem: Stem([]byte(typed)), isLast: i == len(words)-1, resembled: map[uint32]bool{}}
		if w.spellings = filtered(s.formsOf(w.stem), inNames); len(w.spellings) == 0 && mayBeTypo(i) {
			w.spellings, w.isTypo = filtered(s.words.near(w.stem), inNames), true
		}
		if w.isLast && i > 0 && len(typed) < longBeginning {
			if whole := s.continuation(n.text[i-1].stem, typed); whole != 0 {
				w.spellings, w.isTypo = []uint32{whole}, s.words.words.at(whole) != w.stem
			}
		}
		for _, word := range w.spellings {
			w.wines += len(s.wines.text.rows.at(word))
		}
		n.text[i] = w
	}
	return n
}

// continuation is the word with a prefix that most often follows another in wines' names, or 0. The prefix itself comes first.
func (s *Snapshot) continuation(before, prefix string) (best uint32) {
	const mostRead = 2000
	first, counts := s.words.find(before), map[uint32]int{}
	rows := s.wines.text.rows.at(first)
	for _, row := range rows[:min(len(rows), mostRead)] {
		words := s.wines.text.keys.at(row)
		if at := slices.Index(words, first) + 1; at < len(words) && strings.HasPrefix(s.words.words.at(words[at]), prefix) && !hasDigit(prefix) {
			next := words[at]
			if s.words.words.at(next) == prefix {
				return next
			}
			if counts[next]++; counts[next] > counts[best] {
				best = next
			}
		}
	}
	return best
}

// formsOf numbers a stem with its abbreviations, as far as the index has them.
func (s *Snapshot) formsOf(stem string) []uint32 {
	if forms := names.Forms(stem); forms != nil {
		return findAll(&s.words.dictionary, forms)
	}
	return findAll(&s.words.dictionary, []string{stem})
}

// resembles reports a typo of a word, or its beginning.
func (w *nameWord) resembles(word string) bool {
	const shortest = 3
	if strings.HasPrefix(word, w.typed) && (w.isLast || len(w.typed) >= longBeginning) {
		return !hasDigit(word)
	}
	slips := max(slipsAllowed(w.stem), 1)
	return len(word) >= shortest && !hasDigit(word) && (withinSlips(w.stem, word, slips) || withinSlips(w.typed, word+"s", slips))
}

// Naming is how some words name the wine that they fit best.
type Naming struct {
	Fit
	// Words are as that wine spells them.
	Words []NamingWord
	// Wineries are those that the words name in full.
	Wineries []*kg.Term
}

// NamingWord is a word of a name, folded.
type NamingWord struct {
	Text     string
	OfWinery bool
	// Follows is set if it comes right after the word before it in the wine's names too.
	Follows bool
}

// Match finds a wine whose names have words[from:to]. Of two or more, one may be misspelt or cut short.
// Words that very many wines have name none of them.
func (n *Namer) Match(from, to int) (Naming, bool) {
	var (
		words    = n.text[from:to]
		best     Fit
		bestRow  uint32
		wineries []uint32
		spelled  = make([]uint32, len(words))
	)
	for _, row := range n.candidates(words) {
		typos, has := n.spell(row, words, spelled)
		if !has {
			continue
		}
		fit := n.fitOf(row, spelled)
		if fit.Typos = typos; bestRow == 0 || fit.distance() < best.distance() {
			if typos < best.Typos {
				wineries = nil
			}
			best, bestRow = fit, row
		}
		if fit.Winery.IsWhole() && typos == best.Typos {
			wineries = append(wineries, n.wineryOf(row))
		}
	}
	if bestRow == 0 {
		return Naming{}, false
	}
	n.spell(bestRow, words, spelled)
	return Naming{best, n.namingWords(bestRow, words, spelled), n.termsAt(kg.Distinct(wineries))}, true
}

// candidates have one of the two rarest words, since one word may be misspelt.
func (n *Namer) candidates(words []nameWord) (rows []uint32) {
	const leastOfMany = 2000
	many := max(leastOfMany, int(n.wines.ids.size)/50)
	rarest := slices.SortedFunc(slices.Values(words), func(a, b nameWord) int { return a.wines - b.wines })
	for _, w := range rarest[:min(len(rarest), 2)] {
		if w.wines <= min(many, n.effort) {
			n.effort -= w.wines
			for _, word := range w.spellings {
				rows = append(rows, n.wines.text.rows.at(word)...)
			}
		}
	}
	return rows
}

// spell finds each word among a wine's names.
func (n *Namer) spell(row uint32, words []nameWord, spelled []uint32) (typos int, has bool) {
	all, missed := n.wines.text.keys.at(row), -1
	for i := range words {
		at := slices.IndexFunc(all, func(word uint32) bool { return slices.Contains(words[i].spellings, word) })
		switch {
		case at >= 0:
			spelled[i], typos = all[at], typos+int(oneIf(words[i].isTypo))
		case missed >= 0 || len(words) == 1:
			return 0, false
		default:
			spelled[i], missed = 0, i
		}
	}
	if missed < 0 {
		return typos, true
	}
	for _, word := range firstPhrase(all) {
		resembles, known := words[missed].resembled[word]
		if !known {
			resembles = words[missed].resembles(n.words.words.at(word))
			words[missed].resembled[word] = resembles
		}
		if resembles && (spelled[missed] == 0 || !slices.Contains(spelled, word)) {
			spelled[missed] = word
		}
	}
	return typos + 1, spelled[missed] != 0
}

func (n *Namer) namingWords(row uint32, words []nameWord, spelled []uint32) []NamingWord {
	named, title, run := make([]NamingWord, len(words)), text.Words(n.wines.titles.at(row)), 0
	for i, word := range spelled {
		w := NamingWord{Text: n.words.words.at(word), OfWinery: slices.Contains(n.terms.text.keys.at(n.wineryOf(row)), word)}
		if w.Text == words[i].stem {
			w.Text = words[i].typed
		} else if at := slices.IndexFunc(title, func(whole string) bool { return Stem([]byte(whole)) == w.Text }); at >= 0 {
			w.Text = title[at]
		}
		if w.Follows = i > 0 && occurrences(n.wines.text.keys.at(row), spelled[run:i+1]) > 0; !w.Follows {
			run = i
		}
		named[i] = w
	}
	return named
}

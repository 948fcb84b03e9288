package wheel

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Coverage is how much of a body of notes a wheel reads.
type Coverage struct {
	Notes int `json:"notes"`
	// Tagged counts the notes with at least one mention.
	Tagged   int `json:"tagged"`
	Mentions int `json:"mentions"`
	Negated  int `json:"negated"`
	// DescriptorsUsed counts the descriptors that some note mentions.
	DescriptorsUsed int `json:"descriptorsUsed"`
	// Categories counts the notes that mention each category, in the wheel's order.
	Categories []Count `json:"categories"`
	// Missed are the commonest words and pairs of words that no term covers.
	Missed []Count `json:"missed"`
}

// Count is the number of notes that have something.
type Count struct {
	Name  string `json:"name"`
	Notes int    `json:"notes"`
}

// Survey measures a wheel's coverage, a note at a time. It is not safe for concurrent use.
type Survey struct {
	wheel      *Wheel
	scratch    scratch
	coverage   Coverage
	used       map[int]bool
	categories []tally
	missed     tallies
}

// tally counts each note once.
type tally struct{ notes, lastNote int }

func (t tally) with(note int) tally {
	if t.lastNote == note {
		return t
	}
	return tally{t.notes + 1, note}
}

// tallies counts the notes, numbered from 1, that have each phrase.
type tallies map[string]tally

func (t tallies) count(phrase string, note int) { t[phrase] = t[phrase].with(note) }

func (t tallies) commonest(size int) []Count {
	counts := make([]Count, 0, len(t))
	for phrase, tally := range t {
		counts = append(counts, Count{phrase, tally.notes})
	}
	slices.SortFunc(counts, func(a, b Count) int { return cmp.Or(b.Notes-a.Notes, cmp.Compare(a.Name, b.Name)) })
	return counts[:min(max(size, 0), len(counts))]
}

// NewSurvey starts a survey of no notes.
func (w *Wheel) NewSurvey() *Survey {
	return &Survey{wheel: w, used: map[int]bool{}, categories: make([]tally, len(w.Categories)), missed: tallies{}}
}

// Add reads one note. A review without one does not count.
func (s *Survey) Add(note string) {
	if note == "" {
		return
	}
	tokens, hits := s.wheel.read(&s.scratch, note)
	s.coverage.Notes++
	s.coverage.Tagged += min(len(hits), 1)
	s.coverage.Mentions += len(hits)
	for _, hit := range hits {
		s.used[hit.value] = true
		if tokens[hit.from].Negated {
			s.coverage.Negated++
			continue
		}
		category := s.wheel.Subcategories[s.wheel.Descriptors[hit.value].Subcategories[0]].Category
		s.categories[category] = s.categories[category].with(s.coverage.Notes)
	}
	s.addMissed(note, tokens)
}

func (s *Survey) addMissed(note string, tokens []text.Token) {
	previous := ""
	for i, token := range tokens {
		isName := token.Break != text.Sentence && note[token.Start] != token.Word[0]
		if s.scratch.terms.owners[i] != 0 || isName || len(token.Word) < 3 || token.Word[0] <= '9' || isFiller(token.Word) {
			previous = ""
			continue
		}
		word := string(token.Word)
		s.missed.count(word, s.coverage.Notes)
		if previous != "" && token.Break <= text.Space {
			s.missed.count(previous+" "+word, s.coverage.Notes)
		}
		previous = word
	}
}

// Coverage reports on the notes so far, with at most that many missed phrases.
func (s *Survey) Coverage(missed int) Coverage {
	coverage := s.coverage
	coverage.DescriptorsUsed = len(s.used)
	for i, category := range s.wheel.Categories {
		coverage.Categories = append(coverage.Categories, Count{category.Name, s.categories[i].notes})
	}
	coverage.Missed = s.missed.commonest(missed)
	return coverage
}

// isFiller reports the words that every note is built from, and that describe no wine.
func isFiller(word []byte) bool {
	switch string(text.Singular(word)) {
	case "wine", "flavor", "flavored", "flavour", "aroma", "scent", "note", "hint", "touch", "tone", "accent", "whiff",
		"palate", "nose", "mouth", "mouthfeel", "bouquet", "finish", "aftertaste", "texture", "character", "style",
		"taste", "feel", "like", "edge", "core", "side", "end", "glass", "bottle", "bottling", "blend", "vineyard",
		"vintage", "grape", "year", "drink", "drinking", "now", "through", "alongside", "offer", "offering", "show",
		"showing", "deliver", "give", "giving", "lead", "come", "make", "made", "followed", "well", "very", "more",
		"most", "much", "just", "still", "not", "yet", "out", "over", "one", "bit", "slightly", "lightly", "almost",
		"quite", "rather", "plenty", "little", "enough", "together", "although", "though", "already", "even", "too":
		return true
	}
	return text.IsStopWord(word)
}

package wheel

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/ml/text"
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
	missed     map[string]tally
}

// tally counts each note once.
type tally struct{ notes, lastNote int }

func (t tally) with(note int) tally {
	if t.lastNote == note {
		return t
	}
	return tally{t.notes + 1, note}
}

// NewSurvey starts a survey of no notes.
func (w *Wheel) NewSurvey() *Survey {
	return &Survey{wheel: w, used: map[int]bool{}, categories: make([]tally, len(w.Categories)), missed: map[string]tally{}}
}

// Add reads one note.
func (s *Survey) Add(note string) {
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
	miss := func(phrase string) { s.missed[phrase] = s.missed[phrase].with(s.coverage.Notes) }
	previous := ""
	for i, token := range tokens {
		isName := token.Break != text.Sentence && note[token.Start] != token.Word[0]
		if s.scratch.terms.owners[i] != 0 || isName || len(token.Word) < 3 || token.Word[0] <= '9' || isFiller(token.Word) {
			previous = ""
			continue
		}
		word := string(token.Word)
		miss(word)
		if previous != "" && token.Break <= text.Space {
			miss(previous + " " + word)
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
	coverage.Missed = make([]Count, 0, len(s.missed))
	for phrase, count := range s.missed {
		coverage.Missed = append(coverage.Missed, Count{phrase, count.notes})
	}
	slices.SortFunc(coverage.Missed, func(a, b Count) int { return cmp.Or(b.Notes-a.Notes, cmp.Compare(a.Name, b.Name)) })
	coverage.Missed = slices.Clone(coverage.Missed[:min(max(missed, 0), len(coverage.Missed))])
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

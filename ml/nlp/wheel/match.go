package wheel

import (
	"slices"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Mention is one place where a note speaks of a descriptor.
type Mention struct {
	// Descriptor indexes Wheel.Descriptors.
	Descriptor int
	// Start and End count code points.
	Start, End int
	// Negated is true for "no oak" and "lacks acidity".
	Negated bool
}

// scratch holds the buffers that one reading of a note needs.
type scratch struct {
	tokenizer    text.Tokenizer
	words        numbered
	terms, foods search
	pairings     []pairing
}

func (w *Wheel) borrow() *scratch {
	if s, ok := w.scratch.Get().(*scratch); ok {
		return s
	}
	return new(scratch)
}

// Match finds the mentions in a note, in order: longest phrase first, on word boundaries, blind to
// case, accents, hyphens and plurals. It passes over names ("Dry Creek") and food to pair with.
func (w *Wheel) Match(note string) []Mention {
	return w.AppendMatches(nil, note)
}

// AppendMatches is Match into a slice that the caller reuses.
func (w *Wheel) AppendMatches(mentions []Mention, note string) []Mention {
	s := w.borrow()
	defer w.scratch.Put(s)
	tokens, hits := w.read(s, note)
	return appendMentions(mentions, note, tokens, hits)
}

// MatchWithFoods is Match and Foods, from one reading of the note.
func (w *Wheel) MatchWithFoods(note string) ([]Mention, []string) {
	s := w.borrow()
	defer w.scratch.Put(s)
	tokens, hits := w.read(s, note)
	return appendMentions(nil, note, tokens, hits), w.menu.names(tokens, s.pairings)
}

func appendMentions(mentions []Mention, note string, tokens []text.Token, hits []hit) []Mention {
	mentions = slices.Grow(mentions, len(hits))
	offsets := text.NewOffsets(note)
	for _, hit := range hits {
		mentions = append(mentions, Mention{
			Descriptor: hit.value,
			Start:      offsets.CodePoint(tokens[hit.from].Start),
			End:        offsets.CodePoint(tokens[hit.to-1].End),
			Negated:    tokens[hit.from].Negated,
		})
	}
	return mentions
}

// read returns the note's words and the terms among them that describe the wine.
func (w *Wheel) read(s *scratch, note string) ([]text.Token, []hit) {
	tokens := s.tokenizer.Split(note)
	if !w.readsAsFormat1 {
		partLines(note, tokens)
	}
	text.MarkNegated(tokens)
	w.terms.words.number(&s.words, note, tokens)
	hits, pairings := w.terms.find(&s.terms, &s.words), w.menu.pairings(s)
	names := nameFinder{&s.words}
	kept := hits[:0]
	for _, hit := range hits {
		for len(pairings) > 0 && pairings[0].to <= hit.from {
			pairings = pairings[1:]
		}
		if isFood := len(pairings) > 0 && pairings[0].from <= hit.from; !isFood && !names.covers(hit) {
			kept = append(kept, hit)
		}
	}
	if !w.readsAsFormat1 {
		w.settleDenials(tokens, kept)
	}
	return tokens, kept
}

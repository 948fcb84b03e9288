package wheel

import "github.com/winegraph/winegraph/ml/text"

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
	tokens := s.tokenizer.Split(note)
	hits := w.terms.find(&s.terms, note, tokens)
	if len(hits) == 0 {
		return mentions
	}
	if mentions == nil {
		mentions = make([]Mention, 0, len(hits))
	}
	text.MarkNegated(tokens)
	pairings := w.menu.pairings(s, note, tokens)
	names := nameFinder{note: note, tokens: tokens, numbers: s.terms.numbers}
	offsets := text.NewOffsets(note)
	for _, hit := range hits {
		for len(pairings) > 0 && pairings[0].to <= hit.from {
			pairings = pairings[1:]
		}
		if len(pairings) > 0 && pairings[0].from <= hit.from || names.covers(hit) {
			continue
		}
		mentions = append(mentions, Mention{
			Descriptor: hit.value,
			Start:      offsets.CodePoint(tokens[hit.from].Start),
			End:        offsets.CodePoint(tokens[hit.to-1].End),
			Negated:    tokens[hit.from].Negated,
		})
	}
	return mentions
}

// Package palate reads what a note says of a wine's sweetness, body, tannin, acidity and oak. It goes
// by the wheel's descriptors, and by the words around them.
package palate

import (
	"slices"
	"sync"

	"github.com/winegraph/winegraph/kg/taste"
	"github.com/winegraph/winegraph/ml/nlp/text"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Reader is safe for concurrent use.
type Reader struct {
	wheel *wheel.Wheel
	// cues are by descriptor.
	cues       [][]cue
	tokenizers sync.Pool
}

// New makes the reader for a wheel. Where the wheel has one descriptor for several cues of a scale, the first counts.
func New(w *wheel.Wheel) *Reader {
	r := &Reader{wheel: w, cues: make([][]cue, len(w.Descriptors))}
	r.tokenizers.New = func() any { return new(text.Tokenizer) }
	for _, c := range listedCues() {
		n, found := w.Lookup(c.term)
		if found && !slices.ContainsFunc(r.cues[n], func(earlier cue) bool { return earlier.scale == c.scale }) {
			r.cues[n] = append(r.cues[n], c)
		}
	}
	return r
}

// Read takes a note with its mentions, and the descriptors that its source stated beside it.
func (r *Reader) Read(note string, mentions []wheel.Mention, stated []int) (im taste.Impression) {
	tokenizer := r.tokenizers.Get().(*text.Tokenizer)
	defer r.tokenizers.Put(tokenizer)
	tokens, offsets, at := tokenizer.Split(note), text.NewOffsets(note), 0
	// A source may list what its note says too.
	counted := make([]int, 0, 16)
	for _, m := range mentions {
		if r.cues[m.Descriptor] == nil {
			continue
		}
		for offsets.CodePoint(tokens[at].Start) < m.Start {
			at++
		}
		p := phrase{tokens, at, at + 1}
		for offsets.CodePoint(tokens[p.to-1].End) < m.End {
			p.to++
		}
		at, counted = p.to, append(counted, m.Descriptor)
		r.add(&im, p, m)
	}
	for _, descriptor := range stated {
		for _, c := range r.cues[descriptor] {
			if !slices.Contains(counted, descriptor) {
				im[c.scale].Add(c.claim)
			}
		}
		counted = append(counted, descriptor)
	}
	return im
}

func (r *Reader) add(im *taste.Impression, p phrase, m wheel.Mention) {
	for _, c := range r.cues[r.qualified(p, m)] {
		switch {
		case c.isAmbiguous && !p.isOfTheWine():
		case m.Negated:
			im[c.scale].Add(denied(c, p.degree()))
		default:
			im[c.scale].Add(graded(c, p.degree()))
		}
	}
}

// qualified reads "the tannins are soft" as "soft tannins".
func (r *Reader) qualified(p phrase, m wheel.Mention) int {
	for _, word := range p.predicate() {
		if n, found := r.wheel.Lookup(string(word.Word) + " " + string(p.tokens[p.from].Word)); found && r.cues[n] != nil {
			return n
		}
	}
	return m.Descriptor
}

// denied is what "no oak" and "not sweet" claim. To deny a middling or a slight thing says little.
func denied(c cue, d degree) taste.Claim {
	ceiling, isKnown := deniedCeilings[c.term]
	switch {
	case isKnown && d == strongly: // "not too oaky"
		return taste.Claim{High: 0.5, Weight: 1}
	case isKnown:
		return taste.Claim{High: ceiling, Weight: 6}
	case c.claim.Weight < 0.7:
	case c.claim.High == 1:
		return taste.Claim{High: c.claim.Low * 0.65, Weight: c.claim.Weight}
	case c.claim.Low == 0:
		return taste.Claim{Low: c.claim.High + 0.15, High: 1, Weight: c.claim.Weight / 2}
	}
	return taste.Claim{}
}

// deniedCeilings are for the terms that name a scale itself.
var deniedCeilings = map[string]float64{
	"oak": 0, "wood": 0, "barrel": 0, "tannins": 0.12, "acidity": 0.25, "sweet": 0.12, "residual sugar": 0.03,
}

// graded is a cue's claim, as "very" or "a hint of" changes it.
func graded(c cue, d degree) taste.Claim {
	claim, isAtLeast := c.claim, c.claim.High == 1
	switch {
	case d == strongly && isAtLeast:
		claim.Low, claim.Weight = (claim.Low+2)/3, claim.Weight*1.5+0.5
	case d == strongly && claim.Low == 0:
		claim.High, claim.Weight = claim.High/2, claim.Weight*1.5
	case d == slightly && isAtLeast && c.namesAnAmount():
		claim.Low, claim.High, claim.Weight = claim.Low*0.4, claim.Low*0.6, claim.Weight*1.5
	case d == slightly:
		claim.Weight /= 2
	}
	return claim
}

// namesAnAmount is true of "oak" and "sweet", whose slight forms are low on the scale, and not of
// "sharp" or "heavy", whose slight forms are still too much.
func (c cue) namesAnAmount() bool {
	_, names := deniedCeilings[c.term]
	return names
}

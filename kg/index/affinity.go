package index

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// Options change what counts as similar. The zero value keeps to a wine's style, leaves out its other
// vintages, and varies the wineries.
type Options struct {
	// AnyStyle is implied by a filter that names a style.
	AnyStyle      bool
	OtherVintages bool
	// RepeatWineries ranks each wine by its own score, however many of its winery's are ahead of it.
	RepeatWineries bool
	// OtherGrapes and OtherPlaces favour the wines that differ in that part, and are alike in the rest.
	OtherGrapes, OtherPlaces bool
	// Weights replace the graph's, for evaluations.
	Weights *kg.Weights
}

// Opinion is a wine that someone likes, or with a negative weight dislikes.
type Opinion struct {
	Wine   kg.ID
	Weight float64
}

const (
	// dislikeWeight is how much resembling the disliked wines counts against resembling the liked.
	dislikeWeight = 0.5
	// otherStyle scales the similarity of two wines that differ in style.
	otherStyle = 0.8
)

// Affinity scores the selected wines, from 0 to 1, by their weighted mean similarity with some liked
// wines, less half that with the disliked. It is for one goroutine, and must be closed.
type Affinity struct {
	sel     *Selection
	options Options
	// opinions have their shares of the mean as scores.
	opinions []Scored
	// targets has one for each position in kg.Styles, from 1, or nil if no liked wine is compared with that style.
	targets []*target
	// allowed are the selected wines, but for the opinions' own.
	allowed *bitset.BitSet
	lent    sets
}

// Affinity passes over opinions on wines that do not exist. Its cost hardly depends on their number.
func (sel *Selection) Affinity(opinions []Opinion, o Options) *Affinity {
	s := sel.snapshot
	o.AnyStyle = o.AnyStyle || slices.ContainsFunc(sel.query, func(step any) bool {
		f, isFilter := step.(*kg.WineFilter)
		return isFilter && namesStyle(*f)
	})
	if o.Weights == nil {
		o.Weights = new(s.Weights())
	}
	a := &Affinity{sel: sel, options: o, targets: make([]*target, len(styles)+1)}
	a.allowed = a.lent.of(sel)
	var liked, disliked float64
	for _, opinion := range opinions {
		if row := s.wines.row(opinion.Wine); row != 0 && opinion.Weight != 0 {
			a.opinions = append(a.opinions, Scored{s.wines.id(row), opinion.Weight, row})
			liked, disliked = liked+max(opinion.Weight, 0), disliked+max(-opinion.Weight, 0)
			a.leaveOut(row)
		}
	}
	for i := range a.opinions {
		if share := &a.opinions[i].Score; *share > 0 {
			*share /= liked
		} else {
			*share *= dislikeWeight / disliked
		}
	}
	for style := range uint32(len(a.targets)) {
		if slices.ContainsFunc(a.opinions, func(opinion Scored) bool { return opinion.Score*a.across(opinion.row, style) > 0 }) {
			a.targets[style] = a.targetFor(style, a.opinions...)
		}
	}
	return a
}

func namesStyle(f kg.WineFilter) bool {
	return len(f.Style) > 0 || f.Not != nil && namesStyle(*f.Not) || slices.ContainsFunc(f.And, namesStyle) || slices.ContainsFunc(f.Or, namesStyle)
}

// leaveOut drops a wine and its cuvée, where those of the same year are itself under another name.
func (a *Affinity) leaveOut(wine uint32) {
	s := a.sel.snapshot
	a.allowed.Clear(uint(wine))
	vintage := s.column(wineVintage)
	for _, cuvee := range s.list(wineCuvee).keys.at(wine) {
		for _, other := range s.list(wineCuvee).rows.at(cuvee) {
			if !a.options.OtherVintages || vintage.at(other) == vintage.at(wine) {
				a.allowed.Clear(uint(other))
			}
		}
	}
}

// across scales a wine's similarity with those of a style.
func (a *Affinity) across(wine, style uint32) float64 {
	switch own := a.sel.snapshot.styleOf(wine); {
	case own == style || own == 0:
		return 1
	case a.options.AnyStyle:
		return otherStyle
	}
	return 0
}

func (a *Affinity) targetFor(style uint32, opinions ...Scored) *target {
	t := a.sel.snapshot.newTarget()
	for _, opinion := range opinions {
		if weight := opinion.Score * a.across(opinion.row, style); weight != 0 {
			t.add(opinion.row, weight, a.options)
		}
	}
	return t
}

// Close ends its use.
func (a *Affinity) Close() {
	for _, t := range a.targets {
		if t != nil {
			t.release()
		}
	}
	a.lent.release(0)
}

// Score is 0 for a wine that is not selected, or is left out.
func (a *Affinity) Score(wine kg.ID) float64 { return a.score(a.sel.snapshot.wines.row(wine)) }

func (a *Affinity) score(wine uint32) float64 {
	if t := a.targets[a.sel.snapshot.styleOf(wine)]; t != nil && a.allowed.Test(uint(wine)) {
		return t.score(wine)
	}
	return 0
}

// Explain gives each of some wines, with its score, the liked wine that it is closest to and the flavours that they share.
func (a *Affinity) Explain(hits []Scored) []Likeness {
	s, closest := a.sel.snapshot, make([]float64, len(hits))
	all := mapped(hits, func(hit Scored) Likeness { return Likeness{Scored: Scored{hit.ID, hit.Score, s.wines.row(hit.ID)}} })
	liked := slices.DeleteFunc(slices.Clone(a.opinions), func(opinion Scored) bool { return opinion.Score < 0 })
	for _, opinion := range liked {
		t := s.newTarget()
		t.add(opinion.row, 1, a.options)
		for i, hit := range all {
			if score := t.score(hit.row) * a.across(opinion.row, s.styleOf(hit.row)); hit.Like == "" || score > closest[i] {
				all[i].Like, closest[i] = opinion.ID, score
			}
		}
		t.release()
	}
	for i, hit := range all {
		all[i].Shared = s.sharedFlavours(s.wines.row(hit.Like), hit.row)
	}
	return all
}

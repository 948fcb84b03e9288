package index

import (
	"cmp"
	"math"
	"slices"
)

// search offers a shortlist each wine of some styles that could get on it. It opens the cohorts from
// the best down, and reads a wine's flavours only if they could still decide.
func (a *Affinity) search(list *shortlist, ofStyle func(style uint32) bool) {
	type bounded struct {
		cohort      uint32
		score, most int64
	}
	var (
		c                      = &a.sel.snapshot.cohorts
		forLevels, forFlavours = make([]int64, len(a.targets)), make([]int64, len(a.targets))
		all                    = make([]bounded, 0, len(c.members.used))
	)
	for style, t := range a.targets {
		if t != nil && ofStyle(uint32(style)) {
			forLevels[style], forFlavours[style] = t.mostForLevels(), t.mostForFlavours()
		}
	}
	for _, cohort := range c.members.used {
		if style := c.styles.at(cohort); a.targets[style] != nil && ofStyle(style) {
			score := a.targets[style].ofCohort(cohort)
			all = append(all, bounded{cohort, score, score + forLevels[style] + forFlavours[style]})
		}
	}
	slices.SortFunc(all, func(x, y bounded) int { return cmp.Compare(y.most, x.most) })
	allowed, waiting := a.allowed.Words(), finalists{list: list}
	defer waiting.offer()
	for _, b := range all {
		if b.most < waiting.needed {
			return
		}
		style := c.styles.at(b.cohort)
		t := a.targets[style]
		for _, wine := range c.members.rows.at(b.cohort) {
			if allowed[wine/64]>>(wine%64)&1 == 0 {
				continue
			}
			if score := b.score + t.ofLevels(wine); score+forFlavours[style] >= waiting.needed {
				waiting.add(finalist{t, wine, score})
			}
		}
	}
}

// finalists are wines whose flavours must be read. They are taken in runs, so that the reads overlap.
type finalists struct {
	list  *shortlist
	wines [32]finalist
	count int
	// needed is the shortlist's floor in fixed point.
	needed int64
}

type finalist struct {
	target *target
	wine   uint32
	// score is for all but flavours.
	score int64
}

func (f *finalists) add(wine finalist) {
	if f.wines[f.count], f.count = wine, f.count+1; f.count == len(f.wines) {
		f.offer()
	}
}

func (f *finalists) offer() {
	var spans [len(f.wines)]span
	flavours, run := &f.list.wines.flavours.keys, f.wines[:f.count]
	for i, w := range run {
		spans[i] = flavours.spans.at(w.wine)
	}
	flavours.touch(spans[:len(run)])
	for _, w := range run {
		f.list.offer(w.wine, asScore(w.score+w.target.ofFlavours(w.wine)))
	}
	f.count, f.needed = 0, int64(math.Floor(f.list.floor*scoreUnit))
}

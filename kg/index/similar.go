package index

import (
	"math"

	"github.com/winegraph/winegraph/kg"
)

// Likeness is a wine that resembles others.
type Likeness struct {
	Scored
	// Shared are the flavours in common, the most telling first.
	Shared []*kg.Term
	// Like is the liked wine that a recommended one is closest to.
	Like kg.ID
}

// sameWinery scales a wine's score once for each better one of its winery.
const sameWinery = 0.9

// Similar returns exactly the size selected wines that are most like one. Meaning may be nil.
func (sel *Selection) Similar(wine kg.ID, size int, o Options, m *Meaning) []Likeness {
	a := sel.Affinity([]Opinion{{wine, 1}}, o)
	defer a.Close()
	list := &shortlist{Snapshot: sel.snapshot, size: size, discount: func(score float64, ahead int) float64 {
		if o.RepeatWineries {
			return score
		}
		return score * math.Pow(sameWinery, float64(ahead))
	}}
	if m == nil {
		a.search(list, func(uint32) bool { return true })
	} else {
		a.searchWith(m, list)
	}
	return a.Explain(list.sorted())
}

package taste

import (
	"math"

	"github.com/winegraph/winegraph/kg"
)

// UsualLife is a rule of thumb for how many years after its vintage a wine is still good to drink. Tannin, sugar and
// acidity keep a wine, and so does quality. Tannin, acidity and points may be NaN.
func UsualLife(style kg.Style, tannin, acidity, points float64) float64 {
	years := map[kg.Style]float64{kg.Rose: 2, kg.White: 3, kg.Sparkling: 4, kg.Dessert: 8, kg.Fortified: 10}[style]
	switch {
	case years == 0 && tannin > 0.65:
		years = 7
	case years == 0:
		years = 5
	case style == kg.White && acidity > 0.75:
		years = 4
	}
	if !math.IsNaN(points) && style != kg.Rose {
		// It doubles with every six points.
		years *= math.Exp2(min(max(points-88, -3), 12) / 6)
	}
	return years
}

// Life is the UsualLife of a wine with this profile.
func (p *Profile) Life(points float64) float64 {
	return UsualLife(p.style, p.values[tannin], p.values[acidity], points)
}

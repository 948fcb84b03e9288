package poster

import (
	"math/rand/v2"
	"slices"

	"github.com/winegraph/winegraph/plugins/imagegen"
)

// stemware stands on the origin.
type stemware struct {
	// side is the bowl's right edge, from the rim down to the stem.
	side path
	// level is where the wine comes up to.
	level, foot float64
}

func stemwareFor(glass imagegen.Glass) stemware {
	switch glass {
	case imagegen.Balloon:
		return stemware{curve(98, -520, 112, -460, 168, -405, 168, -335, 168, -258, 70, -222, 0, -205), -352, 108}
	case imagegen.Slender:
		return stemware{curve(78, -520, 92, -465, 116, -400, 116, -338, 116, -272, 48, -232, 0, -215), -385, 92}
	case imagegen.Flute:
		return stemware{curve(54, -560, 62, -510, 72, -450, 72, -390, 72, -290, 26, -215, 0, -175), -485, 82}
	case imagegen.Copita:
		return stemware{curve(62, -510, 72, -445, 102, -370, 102, -305, 102, -242, 46, -215, 0, -202), -352, 84}
	default:
		return stemware{curve(100, -540, 114, -475, 138, -405, 138, -335, 138, -255, 62, -222, 0, -208), -378, 104}
	}
}

func (s stemware) rim() point  { return s.side[0] }
func (s stemware) base() point { return s.side[len(s.side)-1] }

// radiusAt is the bowl's half width at a height.
func (s stemware) radiusAt(y float64) float64 {
	i := slices.IndexFunc(s.side, func(p point) bool { return p.y >= y })
	above, below := s.side[i-1], s.side[i]
	return above.x + (below.x-above.x)*(y-above.y)/(below.y-above.y)
}

// tilt flattens the circles of rim, wine and foot into ovals.
const tilt = 0.13

func (s stemware) draw(p pen, wine ink, colours palette, sparkling bool, random *rand.Rand) {
	edge := colours.line.faded(0.85)
	bowl := s.side.mirrored()
	p.fill(wine.faded(0.3), oval(s.foot*0.55, 12, s.foot*1.45, s.foot*0.17))

	foot := oval(0, 0, s.foot, s.foot*tilt)
	p.fill(white.faded(0.3), foot)
	p.stroke(edge, 2.5, foot)
	y := s.base().y
	stem := curve(26, y-9, 8, y+4, 4, y+30, 4, y*0.5, 4, -30, 4, -8, 44, -2)
	p.fill(colours.line.mix(colours.ground, 0.15), slices.Concat(stem, curve(44, -2, 30, 2, 10, 3, 0, 3)).mirrored())

	p.blend(white.faded(0.08), white.faded(0.26), bowl)
	s.pour(p, wine)
	if sparkling {
		s.fizz(p, random)
	}

	p.stroke(edge, 3, bowl)
	p.stroke(edge, 2.5, oval(0, s.rim().y, s.rim().x, s.rim().x*tilt))
	shine := s.side[5:41].each(func(q point) point { return point{-q.x * 0.82, q.y - 6} })
	p.fill(white.faded(0.55), shine.outline(3, 11))
}

func (s stemware) pour(p pen, wine ink) {
	bowl, radius := s.side.mirrored(), s.radiusAt(s.level)
	body := box(-radius*2, s.level, radius*2, s.base().y)
	p.within(bowl).blend(wine, wine.darker(0.3), body)
	// Light that has passed through the wine gathers low on the far side.
	glow := s.side[34:52].each(func(q point) point { return point{q.x * 0.84, q.y - 16} })
	p.within(bowl).fill(ink{min(1, wine.r*1.6), min(1, wine.g*1.3), min(1, wine.b*1.2), 0.55}, glow.outline(4, 13))
	surface := oval(0, s.level, radius, radius*tilt)
	p.within(bowl).blend(wine.lighter(0.3), wine.lighter(0.1), surface)
}

func (s stemware) fizz(p pen, random *rand.Rand) {
	for range 70 {
		height := random.Float64()
		y := s.base().y - 30 + (s.level+44-s.base().y)*height
		p.dot(white.faded(0.85), (random.Float64()*2-1)*s.radiusAt(y)*0.62, y, 1+2.4*height*random.Float64())
	}
}

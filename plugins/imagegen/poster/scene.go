package poster

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/plugins/imagegen"
)

// The scene is an arch with its origin at the top, 1,000 wide. A bouquet of flavours rises from
// the glass that stands in it.
const (
	archRadius = 500
	archHeight = 1280
	tableTop   = 1170
	glassFoot  = 1218
)

// arrangement places the flavours of a bouquet's right half, from the top down; one at x = 0
// has no twin.
type arrangement struct {
	size  float64
	spots path
}

var arrangements = []arrangement{
	{},
	{165, line(0, 340)},
	{128, line(240, 410)},
	{116, line(0, 235, 285, 510)},
	{100, line(160, 270, 330, 565)},
	{92, line(0, 185, 250, 350, 335, 655)},
	{90, line(145, 245, 328, 500, 340, 835)},
	{84, line(0, 178, 238, 312, 350, 585, 348, 890)},
}

type scene struct {
	wine     ink
	colours  palette
	glass    stemware
	subject  imagegen.Subject
	captions typeface
	random   *rand.Rand
	// Ornaments keep clear of these.
	taken  []clearing
	stalks path
}

type clearing struct {
	centre point
	radius float64
}

func arch(margin float64) path {
	return slices.Concat(arc(archRadius+margin, -90, 90).shifted(0, archRadius),
		line(archRadius+margin, archHeight+margin, -archRadius-margin, archHeight+margin))
}

func (s *scene) draw(p pen) {
	s.drawGround(p)
	flavours := s.subject.Flavours[:min(len(s.subject.Flavours), len(arrangements)-1)]
	layout := arrangements[len(flavours)]
	var spots path
	for _, spot := range layout.spots {
		if spot.x != 0 {
			spots = append(spots, point{-spot.x, spot.y})
		}
		spots = append(spots, spot)
	}
	for _, spot := range spots {
		s.taken = append(s.taken, clearing{spot.plus(point{0, -layout.size * 0.16}), layout.size * 1.42})
	}

	s.drawGreenery(p, len(flavours))
	for _, spot := range layout.spots {
		s.drawStalks(p, spot, layout.size)
	}
	for i, flavour := range flavours {
		s.drawFlavour(p.to(spots[i]), flavour, layout.size, spots[i].x)
	}
	s.glass.draw(p.at(0, glassFoot), s.wine, s.colours, s.subject.Sparkling, s.random)
	s.scatter(p)
}

func (s *scene) drawGround(p pen) {
	p.fill(s.colours.trim, arch(17))
	p.fill(s.colours.page, arch(14.5))
	ground, glow := s.colours.ground, s.colours.ground.lighter(0.55)
	if ground.brightness() < 0.5 {
		glow = ground.mix(s.wine, 0.2)
	}
	p.fill(ground, arch(0))
	const rings = 4
	for ring := 1.0; ring <= rings; ring++ {
		p.within(arch(0)).dot(ground.mix(glow, ring/rings), 0, glassFoot+s.glass.level, 790-140*ring)
	}
	p.blend(ground.darker(0.1), ground.darker(0.16), box(-archRadius, tableTop, archRadius, archHeight))
}

func (s *scene) isClear(at point, margin float64) bool {
	return !slices.ContainsFunc(s.taken, func(other clearing) bool { return at.distance(other.centre) < other.radius+margin })
}

// stalkTo rises through the mouth of the glass, and arches over to a flavour that hangs below it.
func (s *scene) stalkTo(spot point) path {
	rim, level := glassFoot+s.glass.rim().y, glassFoot+s.glass.level
	x := spot.x / 355 * s.glass.rim().x * 0.45
	if spot.y > rim+60 {
		x = s.glass.rim().x * 0.7
	}
	inside := curve(x*0.3, level, x*0.3, level-30, x*0.7, rim+45, x, rim)
	switch reach := rim - spot.y; {
	case reach < -60:
		return inside.cubic(point{x + 18, rim - 55}, point{188, rim - 62}, point{200, rim + 30}).
			cubic(point{208, rim + 90}, point{215, spot.y - 20}, spot)
	case reach < 140:
		return inside.cubic(point{x + 28, rim - 130}, point{spot.x * 0.55, spot.y - 60}, spot)
	default:
		return inside.cubic(point{x * 1.6, rim - reach*0.4}, point{spot.x * 0.45, spot.y + reach*0.3}, spot)
	}
}

// drawStalks leads from the wine to a flavour, and to its twin.
func (s *scene) drawStalks(p pen, spot point, size float64) {
	stalk := s.stalkTo(spot)
	sides := p.sides()
	if spot.x == 0 {
		sides = sides[:1]
	}
	for _, side := range sides {
		side.fill(s.colours.foliage.darker(0.12), stalk.outline(2.5, 4.5))
	}
	const leafLength, leafGap = 46, 50
	mouth := point{0, glassFoot + s.glass.rim().y}
	last := mouth
	for i, at := range stalk {
		if at.y > mouth.y || at.distance(mouth) < 125 || at.distance(last) < leafGap || at.distance(spot) < size*1.5 {
			continue
		}
		last = at
		for _, turn := range []float64{-42, 42} {
			bearing := stalk.heading(i) + turn
			middle := at.plus(toward(bearing, leafLength*0.6))
			if middle.x < 10 || !s.isClear(middle, 10) {
				continue
			}
			s.taken = append(s.taken, clearing{middle, 16}, clearing{point{-middle.x, middle.y}, 16})
			for _, side := range p.sides() {
				side.to(at).turned(bearing).scaled(leafLength).leaf(s.colours.foliage, 0.3)
			}
		}
	}
	for _, at := range stalk {
		s.stalks = append(s.stalks, at, point{-at.x, at.y})
	}
}

// drawGreenery fills the room that a small bouquet leaves.
func (s *scene) drawGreenery(p pen, flavours int) {
	grow := func(stalk path, pairs int, size float64) {
		for _, side := range p.sides() {
			side.sprig(s.colours.foliage, stalk, pairs, size, 0.3)
		}
		for _, at := range stalk {
			s.taken = append(s.taken, clearing{at, size * 0.7}, clearing{point{-at.x, at.y}, size * 0.7})
		}
	}
	rim, level := glassFoot+s.glass.rim().y, glassFoot+s.glass.level
	// A bare stalk leads out of the glass to each sprig of the bouquet.
	rise := func(x float64, sprig path, pairs int, size float64) {
		for _, side := range p.sides() {
			side.fill(s.colours.foliage.darker(0.2), curve(x*0.3, level, x*0.3, level-40, x*0.5, rim+20, x, sprig[0].y).outline(2.5, size*0.1))
		}
		grow(sprig, pairs, size)
	}
	switch flavours {
	case 0:
		rise(0, line(0, rim-60).cubic(point{0, 500}, point{0, 350}, point{0, 190}), 5, 88)
		rise(40, curve(40, rim-50, 70, rim-170, 190, 420, 330, 380), 4, 80)
	case 1:
		rise(45, curve(45, rim-25, 80, rim-110, 240, 610, 350, 500), 4, 64)
	case 2:
		rise(0, line(0, 400).cubic(point{0, 330}, point{0, 240}, point{0, 150}), 4, 66)
	}
	switch {
	case flavours <= 3:
		grow(curve(215, 1205, 330, 1130, 400, 980, 385, 790), 6, 82)
	case flavours <= 5:
		grow(curve(215, 1205, 320, 1150, 385, 1040, 385, 900), 5, 74)
	default:
		grow(curve(190, 1208, 260, 1190, 330, 1150, 385, 1085), 3, 58)
	}
}

func (s *scene) drawFlavour(p pen, flavour imagegen.Flavour, size, x float64) {
	halo := s.colours.ground.lighter(0.72)
	if s.colours.ground.brightness() < 0.5 {
		halo = s.colours.ground.darker(0.3)
	}
	p.dot(s.colours.line.faded(0.55), 0, 0, size*1.14+1.6)
	p.dot(halo, 0, 0, size*1.14)
	motifFor(flavour.Shape)(p.turned(x/45).scaled(size*0.92), parseInk(flavour.Colour, gold).against(halo))
	name := s.captions.set(strings.ToUpper(clipped(flavour.Name, 30)), 0.2)
	p.writeOver(s.colours.line, name, 13+size/10, size*1.14+13)
}

// scatter strews bubbles or small stars over the empty ground, the same on both sides.
func (s *scene) scatter(p pen) {
	rim := glassFoot + s.glass.rim().y
	for range 260 {
		at := point{25 + s.random.Float64()*440, 40 + s.random.Float64()*(tableTop-80)}
		size, star := 2+s.random.Float64()*3, s.random.IntN(3) == 0
		outside := at.y < archRadius && at.distance(point{0, archRadius}) > archRadius-35
		onGlass := at.y > rim-30 && at.x < 195
		onStalk := slices.ContainsFunc(s.stalks, func(q point) bool { return q.distance(at) < 24 })
		if outside || onGlass || onStalk || !s.isClear(at, 18) {
			continue
		}
		s.taken = append(s.taken, clearing{at, 62})
		for _, side := range p.sides() {
			switch side = side.to(at); {
			case s.subject.Sparkling:
				side.stroke(s.wine.faded(0.8), 1.6, circle(0, 0, size*2.4-2))
			case star:
				for _, ray := range side.scaled(size + 9).around(4) {
					ray.fill(s.colours.trim.against(s.colours.ground), line(0, -1, 0.2, -0.2, 0, 0.1, -0.2, -0.2))
				}
			default:
				side.dot(s.wine.faded(0.6), 0, 0, size)
			}
		}
	}
}

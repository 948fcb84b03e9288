package poster

import (
	"math"
	"slices"
)

// point has y growing downwards.
type point struct{ x, y float64 }

func (p point) plus(q point) point       { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point      { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point    { return point{p.x * k, p.y * k} }
func (p point) distance(q point) float64 { return math.Hypot(p.x-q.x, p.y-q.y) }

// bearing is the direction of p in degrees, clockwise from straight up.
func (p point) bearing() float64 { return math.Atan2(p.x, -p.y) * 180 / math.Pi }

// toward is the point at that distance from the origin, on that bearing.
func toward(bearing, distance float64) point {
	sin, cos := math.Sincos(bearing * math.Pi / 180)
	return point{sin * distance, -cos * distance}
}

// path is a polyline. Filling closes it.
type path []point

// line goes straight through the x, y pairs.
func line(xy ...float64) path {
	var p path
	for pair := range slices.Chunk(xy, 2) {
		p = append(p, point{pair[0], pair[1]})
	}
	return p
}

// curve is a chain of cubic Béziers: a start, then two controls and an end for each.
func curve(xy ...float64) path {
	controls := line(xy...)
	p := path{controls[0]}
	for next := range slices.Chunk(controls[1:], 3) {
		p = p.cubic(next[0], next[1], next[2])
	}
	return p
}

func (p path) cubic(b, c, d point) path {
	const steps = 28
	a := p[len(p)-1]
	for i := 1; i <= steps; i++ {
		t := float64(i) / steps
		u := 1 - t
		p = append(p, a.times(u*u*u).plus(b.times(3*u*u*t)).plus(c.times(3*u*t*t)).plus(d.times(t*t*t)))
	}
	return p
}

// arc runs around the origin from one bearing to another.
func arc(radius, from, to float64) path {
	steps := int(math.Abs(to-from)/2) + 2
	p := make(path, steps+1)
	for i := range p {
		p[i] = toward(from+(to-from)*float64(i)/float64(steps), radius)
	}
	return p
}

func circle(x, y, radius float64) path { return oval(x, y, radius, radius) }

func oval(x, y, rx, ry float64) path {
	return arc(1, 0, 360).each(func(p point) point { return point{x + p.x*rx, y + p.y*ry} })
}

func box(left, top, right, bottom float64) path {
	return line(left, top, right, top, right, bottom, left, bottom)
}

func (p path) each(move func(point) point) path {
	moved := make(path, len(p))
	for i, q := range p {
		moved[i] = move(q)
	}
	return moved
}

func (p path) shifted(x, y float64) path { return p.each(point{x, y}.plus) }

// mirrored completes the right half of a symmetrical outline.
func (p path) mirrored() path {
	left := p.each(func(q point) point { return point{-q.x, q.y} })
	slices.Reverse(left)
	return slices.Concat(p, left)
}

// heading is the path's bearing at its i-th point.
func (p path) heading(i int) float64 { return p[min(i+1, len(p)-1)].minus(p[max(i-1, 0)]).bearing() }

// outline is the shape of a round-ended stroke along p, whose width goes from first to last.
func (p path) outline(first, last float64) path {
	p = slices.Compact(slices.Clone(p))
	var left, right path
	for i, q := range p {
		half := toward(p.heading(i)+90, (first+(last-first)*float64(i)/float64(len(p)-1))/2)
		left, right = append(left, q.minus(half)), append(right, q.plus(half))
	}
	slices.Reverse(right)
	start, end := p.heading(0), p.heading(len(p)-1)
	return slices.Concat(left, arc(last/2, end-90, end+90).each(p[len(p)-1].plus), right, arc(first/2, start+90, start+270).each(p[0].plus))
}

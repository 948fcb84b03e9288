package poster

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/vector"
)

// pen draws in coordinates of its own. Its methods that move it return a copy.
type pen struct {
	sheet  *image.RGBA
	raster *vector.Rasterizer
	// The origin and the two unit vectors, in pixels.
	origin, right, down point
	// clip, in pixels, bounds what is drawn.
	clip path
}

func newPen(width, height int) pen {
	return pen{sheet: image.NewRGBA(image.Rect(0, 0, width, height)), raster: &vector.Rasterizer{}, right: point{1, 0}, down: point{0, 1}}
}

func (p pen) vector(q point) point { return p.right.times(q.x).plus(p.down.times(q.y)) }
func (p pen) pixel(q point) point  { return p.origin.plus(p.vector(q)) }

func (p pen) at(x, y float64) pen {
	p.origin = p.pixel(point{x, y})
	return p
}

func (p pen) to(q point) pen { return p.at(q.x, q.y) }

func (p pen) scaled(factor float64) pen { return p.stretched(factor, factor) }

func (p pen) stretched(x, y float64) pen {
	p.right, p.down = p.right.times(x), p.down.times(y)
	return p
}

// turned is clockwise, in degrees.
func (p pen) turned(degrees float64) pen {
	p.right, p.down = p.vector(toward(degrees+90, 1)), p.vector(toward(degrees+180, 1))
	return p
}

func (p pen) within(outline path) pen {
	p.clip = outline.each(p.pixel)
	return p
}

// sides is the pen and its mirror image.
func (p pen) sides() []pen { return []pen{p, p.stretched(-1, 1)} }

// around is count copies of the pen, turned evenly.
func (p pen) around(count int) []pen {
	pens := make([]pen, count)
	for i := range pens {
		pens[i] = p.turned(360 * float64(i) / float64(count))
	}
	return pens
}

func (p pen) fill(colour ink, contours ...path) { p.blend(colour, colour, contours...) }

func (p pen) stroke(colour ink, width float64, along path) {
	p.fill(colour, along.outline(width, width))
}

func (p pen) dot(colour ink, x, y, radius float64) { p.fill(colour, circle(x, y, radius)) }

// blend fills with a gradient that runs down the sheet.
func (p pen) blend(top, bottom ink, contours ...path) {
	placed := make([]path, len(contours))
	for i, contour := range contours {
		placed[i] = contour.each(p.pixel)
	}
	area := boundsOf(placed...).Intersect(p.sheet.Rect)
	if p.clip != nil {
		area = area.Intersect(boundsOf(p.clip))
	}
	if area.Empty() {
		return
	}
	mask := p.coverage(area, placed...)
	if p.clip != nil {
		for i, allowed := range p.coverage(area, p.clip).Pix {
			mask.Pix[i] = uint8(uint(mask.Pix[i]) * uint(allowed) / 255)
		}
	}
	for y := range area.Dy() {
		colour := image.NewUniform(top.mix(bottom, float64(y)/float64(area.Dy())).nrgba())
		row := image.Rect(area.Min.X, area.Min.Y+y, area.Max.X, area.Min.Y+y+1)
		draw.DrawMask(p.sheet, row, colour, image.Point{}, mask, image.Pt(0, y), draw.Over)
	}
}

func (p pen) coverage(area image.Rectangle, contours ...path) *image.Alpha {
	p.raster.Reset(area.Dx(), area.Dy())
	p.raster.DrawOp = draw.Src
	for _, contour := range contours {
		for i, q := range contour {
			x, y := float32(q.x-float64(area.Min.X)), float32(q.y-float64(area.Min.Y))
			if i == 0 {
				p.raster.MoveTo(x, y)
			} else {
				p.raster.LineTo(x, y)
			}
		}
		p.raster.ClosePath()
	}
	mask := image.NewAlpha(p.raster.Bounds())
	p.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

func boundsOf(contours ...path) image.Rectangle {
	var bounds image.Rectangle
	for _, contour := range contours {
		for _, q := range contour {
			x, y := int(math.Floor(q.x)), int(math.Floor(q.y))
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds
}

// solid fills an outline about two units wide, with a crescent of shade at its lower right.
func (p pen) solid(colour ink, outline path) {
	p.fill(colour.darker(0.2), outline)
	p.within(outline).blend(colour.lighter(0.12), colour, outline.shifted(-0.17, -0.12))
}

// glint is the highlight on something round, of radius 1.
func (p pen) glint() { p.fill(white.faded(0.6), arc(0.68, -72, -30).outline(0.08, 0.15)) }

func (p pen) ball(colour ink, x, y, radius float64) {
	p = p.at(x, y).scaled(radius)
	p.solid(colour, circle(0, 0, 1))
	p.glint()
}

// leaf grows one unit up from the origin, in two tones.
func (p pen) leaf(colour ink, width float64) {
	half := curve(0, 0, width, -0.2, width*0.85, -0.68, 0, -1)
	p.fill(colour.lighter(0.08), half.mirrored())
	p.fill(colour.darker(0.16), half)
}

// sprig is a stalk with leaves in pairs that shrink towards one at its tip.
func (p pen) sprig(colour ink, stalk path, pairs int, size, width float64) {
	last := len(stalk) - 1
	p.fill(colour.darker(0.2), stalk.outline(size*0.1, size*0.05))
	for pair := range pairs {
		i := last * (pair + 1) / (pairs + 1)
		for _, side := range p.to(stalk[i]).turned(stalk.heading(i)).sides() {
			side.turned(44).scaled(size*(1-0.3*float64(i)/float64(last))).leaf(colour, width)
		}
	}
	p.to(stalk[last-1]).turned(stalk.heading(last)).scaled(size*0.7).leaf(colour, width)
}

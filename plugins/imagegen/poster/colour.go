package poster

import (
	"image/color"
	"math"
	"strconv"
	"strings"
)

// ink is a colour whose channels and opacity run from 0 to 1.
type ink struct{ r, g, b, opacity float64 }

func rgb(hex uint64) ink {
	return ink{float64(hex>>16&0xff) / 255, float64(hex>>8&0xff) / 255, float64(hex&0xff) / 255, 1}
}

var (
	paper = rgb(0xf8f0df)
	white = rgb(0xfffdf7)
	night = rgb(0x24101c)
	gold  = rgb(0xd9ae5b)
	green = rgb(0x6d9455)
	bark  = rgb(0x8a5f3c)
)

// parseInk reads #rrggbb.
func parseInk(hex string, otherwise ink) ink {
	value, err := strconv.ParseUint(strings.TrimPrefix(hex, "#"), 16, 24)
	if err != nil {
		return otherwise
	}
	return rgb(value)
}

func (c ink) mix(other ink, share float64) ink {
	blend := func(a, b float64) float64 { return a + (b-a)*share }
	return ink{blend(c.r, other.r), blend(c.g, other.g), blend(c.b, other.b), blend(c.opacity, other.opacity)}
}

func (c ink) lighter(share float64) ink { return c.mix(white, share) }

// darker loses blue fastest, which keeps shadows warm rather than grey.
func (c ink) darker(share float64) ink {
	return ink{c.r * (1 - share*0.85), c.g * max(0, 1-share*1.1), c.b * max(0, 1-share*1.1), c.opacity}
}

func (c ink) faded(opacity float64) ink { return ink{c.r, c.g, c.b, c.opacity * opacity} }

func (c ink) brightness() float64 { return 0.299*c.r + 0.587*c.g + 0.114*c.b }

// against moves c away from a ground until it can be seen there.
func (c ink) against(ground ink) ink {
	for range 12 {
		if math.Abs(c.brightness()-ground.brightness()) > 0.13 {
			break
		}
		switch {
		case ground.brightness() < 0.5:
			c = ink{min(1, c.r*1.12), min(1, c.g*1.12), min(1, c.b*1.12), 1}.lighter(0.02)
		case c.brightness() > ground.brightness():
			c = c.lighter(0.15)
		default:
			c = c.darker(0.04)
		}
	}
	return c
}

func (c ink) nrgba() color.NRGBA {
	level := func(channel float64) uint8 { return uint8(channel*255 + 0.5) }
	return color.NRGBA{level(c.r), level(c.g), level(c.b), level(c.opacity)}
}

// palette colours everything but the wine and its flavours.
type palette struct {
	page, title, trim ink
	// ground fills the arch; line and foliage are drawn on it.
	ground, line, foliage ink
}

// paletteFor sets a dark wine on a pale ground and a pale one on a dark, and tints the page to match.
func paletteFor(wine ink, choice int) palette {
	if wine.brightness() < 0.42 {
		grounds := []ink{rgb(0xf1d6c4), rgb(0xeedcb6), rgb(0xdddcc0), rgb(0xebd0cb)}
		page := wine.mix(night, 0.5)
		return palette{
			page: page, title: paper, trim: gold,
			ground: grounds[choice%len(grounds)], line: page, foliage: rgb(0x62794b),
		}
	}
	grounds := []ink{rgb(0x15382f), rgb(0x113743), rgb(0x182748), rgb(0x273523)}
	ground := grounds[choice%len(grounds)]
	return palette{
		page: paper.mix(wine, 0.2), title: ground, trim: gold.darker(0.36),
		ground: ground, line: paper.mix(gold, 0.3), foliage: rgb(0x8fa86f),
	}
}

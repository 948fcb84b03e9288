package poster

import (
	"math"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// Glyphs are loaded at this many pixels to the em, and scaled down from there.
const em = 1000

// typeface is a font, and then others for the letters that it lacks.
type typeface []*sfnt.Font

type glyph struct {
	contours []path
	// x and width are in ems.
	x, width float64
}

// lettering is one line of text, one em high.
type lettering struct {
	glyphs []glyph
	width  float64
}

func (t typeface) find(buffer *sfnt.Buffer, r rune) (*sfnt.Font, sfnt.GlyphIndex) {
	for _, face := range t {
		if index, err := face.GlyphIndex(buffer, r); err == nil && index != 0 {
			return face, index
		}
	}
	return nil, 0
}

// words are those of text that the typeface can write.
func (t typeface) words(text string) []string {
	var buffer sfnt.Buffer
	return strings.FieldsFunc(norm.NFC.String(strings.ReplaceAll(text, "'", "’")), func(r rune) bool {
		face, _ := t.find(&buffer, r)
		return face == nil || unicode.IsSpace(r) || unicode.IsControl(r)
	})
}

// set lays text out, with tracking ems between its letters.
func (t typeface) set(text string, tracking float64) lettering {
	var (
		set      lettering
		buffer   sfnt.Buffer
		lastFace *sfnt.Font
		last     sfnt.GlyphIndex
	)
	for _, r := range strings.Join(t.words(text), " ") {
		face, index := t.find(&buffer, r)
		if face == lastFace {
			kern, _ := face.Kern(&buffer, last, index, fixed.I(em), font.HintingNone)
			set.width += ems(kern)
		}
		advance, _ := face.GlyphAdvance(&buffer, index, fixed.I(em), font.HintingNone)
		segments, _ := face.LoadGlyph(&buffer, index, fixed.I(em), nil)
		set.glyphs = append(set.glyphs, glyph{contoursOf(segments), set.width, ems(advance)})
		set.width += ems(advance) + tracking
		lastFace, last = face, index
	}
	set.width = max(0, set.width-tracking)
	return set
}

func ems(length fixed.Int26_6) float64 { return float64(length) / 64 / em }

func contoursOf(segments sfnt.Segments) []path {
	var contours []path
	for _, segment := range segments {
		var args [3]point
		for i, arg := range segment.Args {
			args[i] = point{ems(arg.X), ems(arg.Y)}
		}
		if segment.Op == sfnt.SegmentOpMoveTo {
			contours = append(contours, path{args[0]})
			continue
		}
		contour := &contours[len(contours)-1]
		switch segment.Op {
		case sfnt.SegmentOpQuadTo:
			from, pull := (*contour)[len(*contour)-1], args[0].times(2.0/3)
			*contour = contour.cubic(from.times(1.0/3).plus(pull), args[1].times(1.0/3).plus(pull), args[1])
		case sfnt.SegmentOpCubeTo:
			*contour = contour.cubic(args[0], args[1], args[2])
		default:
			*contour = append(*contour, args[0])
		}
	}
	return contours
}

// wrap breaks text into at most that many lines, the longest as short as can be.
func (t typeface) wrap(text string, lines int, tracking float64) (wrapped []lettering, width float64) {
	words := t.words(text)
	widths, total := make([]float64, len(words)), 0.0
	for i, word := range words {
		const space = 0.3
		widths[i] = t.set(word, tracking).width + space + 2*tracking
		total += widths[i]
	}
	var rows [][]string
	for measure := total / float64(lines); len(words) > 0 && (rows == nil || len(rows) > lines); measure = measure*1.02 + 0.01 {
		used := math.Inf(1)
		rows = nil
		for i, word := range words {
			if used += widths[i]; used > measure {
				rows, used = append(rows, nil), widths[i]
			}
			rows[len(rows)-1] = append(rows[len(rows)-1], word)
		}
	}
	for _, row := range rows {
		set := t.set(strings.Join(row, " "), tracking)
		wrapped, width = append(wrapped, set), max(width, set.width)
	}
	return wrapped, width
}

// write centres a line on the pen's origin, which is on its baseline.
func (p pen) write(colour ink, text lettering, size float64) {
	for _, letter := range text.glyphs {
		p.scaled(size).at(letter.x-text.width/2, 0).fill(colour, letter.contours...)
	}
}

// writeOver bends a line over the top of a circle about the pen's origin.
func (p pen) writeOver(colour ink, text lettering, size, radius float64) {
	const widestAngle = 2.2
	size = min(size, widestAngle*radius/text.width)
	for _, letter := range text.glyphs {
		angle := (letter.x + letter.width/2 - text.width/2) * size / radius
		p.turned(angle*180/math.Pi).at(0, -radius).scaled(size).at(-letter.width/2, 0).fill(colour, letter.contours...)
	}
}

// Package poster is the offline back end. It draws a flavour poster by fixed rules, with no
// trained model: the wine in its glass, under a bouquet of what it tastes of.
package poster

import (
	"bytes"
	"context"
	"fmt"
	"hash/fnv"
	"image"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"strings"

	"codeberg.org/go-fonts/latin-modern/lmroman12italic"
	"codeberg.org/go-fonts/latin-modern/lmroman17regular"
	"codeberg.org/go-fonts/latin-modern/lmromandemi10regular"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/winegraph/winegraph/plugins/imagegen"
)

const shortSide = 1200

// Backend implements imagegen.Backend.
type Backend struct {
	display, capitals, italic typeface
}

// New loads the fonts.
func New() *Backend {
	load := func(file []byte) *sfnt.Font {
		face, err := sfnt.Parse(file)
		if err != nil {
			panic(fmt.Sprintf("a font compiled into the program is unreadable: %v", err))
		}
		return face
	}
	greekAndCyrillic := load(goregular.TTF)
	return &Backend{
		display:  typeface{load(lmroman17regular.TTF), greekAndCyrillic},
		capitals: typeface{load(lmromandemi10regular.TTF), greekAndCyrillic},
		italic:   typeface{load(lmroman12italic.TTF), greekAndCyrillic},
	}
}

// Describe implements imagegen.Backend.
func (*Backend) Describe(context.Context) (imagegen.Info, error) {
	return imagegen.Info{
		Description: "A flavour poster, drawn offline from the wine's colour and descriptors; not AI",
		Model:       "winegraph poster",
		Free:        true,
		Drawn:       true,
	}, nil
}

// Generate implements imagegen.Backend. It reads the subject, and not the prompt.
func (b *Backend) Generate(_ context.Context, request imagegen.Request, _ imagegen.Reporter) ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, b.draw(request))
	return file.Bytes(), err
}

func (b *Backend) draw(request imagegen.Request) image.Image {
	subject := request.Subject
	title := fnv.New64a()
	title.Write([]byte(subject.Title))
	random := rand.New(rand.NewPCG(title.Sum64(), uint64(request.Seed)))
	wine := parseInk(subject.Colour, rgb(0x7b1230))
	art := &scene{
		wine: wine, colours: paletteFor(wine, random.IntN(1<<16)), glass: stemwareFor(subject.Glass),
		subject: subject, captions: b.capitals, random: random,
	}

	p := newPen(request.Aspect.Size(shortSide))
	draw.Draw(p.sheet, p.sheet.Rect, image.NewUniform(art.colours.page.nrgba()), image.Point{}, draw.Src)
	switch request.Aspect {
	case imagegen.Landscape:
		art.draw(p.at(500, 82).scaled(0.81))
		b.writeTitles(p.at(1355, 600), subject, art.colours, 720, 820)
	case imagegen.Square:
		art.draw(p.at(600, 62).scaled(0.66))
		b.writeTitles(p.at(600, 1058).scaled(0.66), subject, art.colours, 1560, 330)
	default:
		art.draw(p.at(600, 92).scaled(1.01))
		b.writeTitles(p.at(600, 1596), subject, art.colours, 1020, 310)
	}
	return p.sheet
}

// paragraph is text that has been fitted to a box.
type paragraph struct {
	lines  []lettering
	size   float64
	colour ink
}

const leading = 1.14

// fit takes as many lines as give the largest letters, up to size.
func fit(face typeface, text string, tracking, size, width, height float64, colour ink) paragraph {
	best := paragraph{colour: colour}
	for count := 1; count <= 5; count++ {
		lines, widest := face.wrap(text, count, tracking)
		if fitted := min(size, width/widest, height/leading/float64(len(lines))); fitted > best.size*1.12 {
			best.lines, best.size = lines, fitted
		}
	}
	return best
}

// writeTitles centres the caption, title and qualities in a box about the pen's origin.
func (b *Backend) writeTitles(p pen, subject imagegen.Subject, colours palette, width, height float64) {
	qualities := strings.Join(subject.Qualities[:min(4, len(subject.Qualities))], " · ")
	paragraphs := []paragraph{
		fit(b.capitals, strings.ToUpper(clipped(subject.Caption, 80)), 0.26, 24, width, height*0.1, colours.trim),
		fit(b.display, clipped(subject.Title, 140), 0, 112, width, height*0.58, colours.title),
		fit(b.italic, clipped(qualities, 80), 0.02, 36, width, height*0.14, colours.title.faded(0.85)),
	}
	gap := 14 + height/50
	y := gap / 2
	for _, text := range paragraphs {
		if len(text.lines) > 0 {
			y -= (text.size*leading*float64(len(text.lines)) + gap) / 2
		}
	}
	for _, text := range paragraphs {
		for _, row := range text.lines {
			p.at(0, y+text.size*0.86).write(text.colour, row, text.size)
			y += text.size * leading
		}
		if len(text.lines) > 0 {
			y += gap
		}
	}
}

func clipped(text string, runes int) string {
	if short := fmt.Sprintf("%.*s", runes, text); short != text {
		return short + "…"
	}
	return text
}

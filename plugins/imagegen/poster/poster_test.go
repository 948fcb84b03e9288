package poster

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/plugins/imagegen"
)

func TestEveryMotifFillsItsMedallionAndNoMore(t *testing.T) {
	const radius = 40
	for shape, drawMotif := range motifs {
		p := newPen(4*radius, 4*radius)
		drawMotif(p.at(2*radius, 2*radius).scaled(radius), gold)
		inked, farthest := 0, 0.0
		for i := 3; i < len(p.sheet.Pix); i += 4 {
			if p.sheet.Pix[i] > 127 {
				inked++
				farthest = max(farthest, math.Hypot(float64(i/4%(4*radius)-2*radius), float64(i/4/(4*radius)-2*radius)))
			}
		}
		assert.Greater(t, inked, radius*radius/3, shape)
		assert.Less(t, farthest, 1.24*radius, shape)
	}
}

func TestMedallionsStayApartAndInsideTheArch(t *testing.T) {
	for count, layout := range arrangements {
		var spots path
		for _, spot := range layout.spots {
			if spots = append(spots, spot); spot.x != 0 {
				spots = append(spots, point{-spot.x, spot.y})
			}
		}
		assert.Len(t, spots, count)
		for i, spot := range spots {
			assert.Less(t, spot.distance(point{0, max(spot.y, archRadius)})+layout.size*1.5, float64(archRadius))
			for _, other := range spots[:i] {
				assert.Greater(t, spot.distance(other), layout.size*2.8)
			}
		}
	}
}

func TestTheGlassHoldsTheWinesColour(t *testing.T) {
	backend := New()
	for _, hex := range []string{"#5c0f2a", "#e9dc8e"} {
		sheet := backend.draw(imagegen.Request{Subject: imagegen.Subject{Colour: hex, Glass: imagegen.Tall}}).(*image.RGBA)
		got, want := sheet.RGBAAt(600, 970), parseInk(hex, ink{}).nrgba()
		assert.InDeltaSlice(t, []int{int(want.R), int(want.G), int(want.B)}, []int{int(got.R), int(got.G), int(got.B)}, 20)
	}
}

func TestTitlesFitTheirBox(t *testing.T) {
	face := New().display
	for _, title := range []string{"A", "Château d'Yquem 2009", strings.Repeat("W", 140), strings.Repeat("Würzgarten ", 13), "Κτήμα Γεροβασιλείου"} {
		text := fit(face, title, 0, 112, 1000, 180, paper)
		assert.NotEmpty(t, text.lines, title)
		assert.LessOrEqual(t, text.size*leading*float64(len(text.lines)), 180.01, title)
		for _, row := range text.lines {
			assert.LessOrEqual(t, row.width*text.size, 1000.01, title)
		}
	}
	assert.Empty(t, fit(face, "葡萄酒", 0, 112, 1000, 180, paper).lines, "no boxes for missing letters")
}

func BenchmarkPoster(b *testing.B) {
	backend := New()
	request := imagegen.Request{Subject: imagegen.Subject{Title: "Barolo Cannubi 2016", Colour: "#8f2028"}}
	for _, shape := range []imagegen.Shape{"cherry", "rose", "star", "hide", "mushroom", "herb", "citrus"} {
		request.Subject.Flavours = append(request.Subject.Flavours, imagegen.Flavour{Name: string(shape), Shape: shape})
	}
	for b.Loop() {
		if _, err := backend.Generate(b.Context(), request, nil); err != nil {
			b.Fatal(err)
		}
	}
}

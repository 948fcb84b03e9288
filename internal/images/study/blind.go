package study

import (
	"bytes"
	"image"
	"image/jpeg"

	"golang.org/x/image/draw"

	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/provenance"
)

// ImageSize is the width and height of every image of the study.
func (d Design) ImageSize() (width, height int) { return d.Aspect.Size(768) }

// blind keeps only what the eye sees. Format, size and metadata would each give the source away.
func blind(original []byte, aspect imagegen.Aspect) ([]byte, error) {
	picture, err := provenance.Decode(original)
	if err != nil {
		return nil, err
	}
	width, height := Design{Aspect: aspect}.ImageSize()
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)

	have := picture.Bounds().Size()
	keep := image.Pt(min(have.X, have.Y*width/height), min(have.Y, have.X*height/width))
	middle := image.Rectangle{Max: keep}.Add(picture.Bounds().Min).Add(have.Sub(keep).Div(2))
	draw.BiLinear.Scale(canvas, canvas.Rect, picture, middle, draw.Over, nil)

	var file bytes.Buffer
	err = jpeg.Encode(&file, canvas, &jpeg.Options{Quality: 90})
	return file.Bytes(), err
}

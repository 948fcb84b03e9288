// Command example is a whole image back end, to copy from: it paints a stripe for each flavour.
//
//	go build -o "$PLUGINS/winegraph-image-stripes" ./plugins/imagegen/example
package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"github.com/winegraph/winegraph/plugins/imagegen"
)

func main() { imagegen.Serve(stripes{}) }

type stripes struct{}

func (stripes) Describe(context.Context) (imagegen.Info, error) {
	return imagegen.Info{Description: "A stripe for each flavour", Model: "stripes", Free: true, Drawn: true}, nil
}

func (stripes) Generate(_ context.Context, request imagegen.Request, report imagegen.Reporter) ([]byte, error) {
	colours := []string{request.Subject.Colour}
	for _, flavour := range request.Subject.Flavours {
		colours = append(colours, flavour.Colour)
	}
	width, height := request.Aspect.Size(256)
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	for i, hex := range colours {
		paint := color.RGBA{A: 255}
		if _, err := fmt.Sscanf(hex, "#%2x%2x%2x", &paint.R, &paint.G, &paint.B); err != nil {
			return nil, imagegen.Fail(imagegen.Failed, "%q is not a colour", hex)
		}
		stripe := image.Rect(0, i*height/len(colours), width, height)
		draw.Draw(canvas, stripe, image.NewUniform(paint), image.Point{}, draw.Src)
		report.Progress(float64(i+1) / float64(len(colours)))
	}
	var file bytes.Buffer
	err := png.Encode(&file, canvas)
	return file.Bytes(), err
}

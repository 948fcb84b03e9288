package midjourney

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/png"
	"net/http"

	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/internal/remote"
	"github.com/winegraph/winegraph/plugins/imagegen/provenance"
)

// firstVariant takes the first of Midjourney's four, as the study does to rule out cherry-picking.
// It is cut from the grid unless the proxy has it as an image of its own.
func firstVariant(ctx context.Context, done *task) ([]byte, error) {
	if len(done.Variants) > 0 {
		if file, err := download(ctx, done.Variants[0].URL); err == nil && isImage(file) {
			return file, nil
		}
	}
	file, err := download(ctx, done.ImageURL)
	if err != nil {
		return nil, err
	}
	grid, err := provenance.Decode(file)
	if err != nil {
		return nil, imagegen.Fail(imagegen.OutcomeUnknown, "Midjourney's grid cannot be read: %v", err)
	}
	corner := image.NewRGBA(image.Rectangle{Max: grid.Bounds().Size().Div(2)})
	draw.Draw(corner, corner.Rect, grid, grid.Bounds().Min, draw.Src)
	var cropped bytes.Buffer
	err = png.Encode(&cropped, corner)
	return cropped.Bytes(), err
}

func isImage(file []byte) bool {
	_, err := provenance.Decode(file)
	return err == nil
}

// download sends no secret, since images lie on a CDN. Whatever goes wrong, the order stands.
func download(ctx context.Context, address string) ([]byte, error) {
	file, err := remote.Call(ctx, &http.Client{}, address, nil, nil)
	if err != nil {
		return nil, imagegen.Fail(imagegen.OutcomeUnknown, "the image is made, but cannot be downloaded: %v", err)
	}
	return file, nil
}

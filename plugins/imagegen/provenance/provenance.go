// Package provenance checks image files, and writes into their metadata how they were made.
package provenance

import (
	"bytes"
	"image"
	_ "image/jpeg" // for image.Decode
	_ "image/png"

	_ "golang.org/x/image/webp" // likewise

	"github.com/winegraph/winegraph/kg"
)

// MaxPixels bounds an image, since a small file can unpack to a vast one. It is 6,000 by 6,000.
const MaxPixels = 36_000_000

// Facts are what an image file says of itself.
type Facts struct {
	MediaType     string
	Width, Height int
	// Signed says that the file carries, or points to, a C2PA manifest. It is not verified.
	Signed bool
}

// container is an image file taken apart just far enough to change its XMP.
type container interface {
	hasManifest() bool
	xmp() []byte
	// withXMP is the file with this packet in place of any other, and the same pixels.
	withXMP(packet []byte) ([]byte, error)
}

// Inspect reads a PNG, JPEG or WebP file's headers, or fails with kg.Invalid or kg.LimitExceeded.
func Inspect(file []byte) (Facts, error) {
	facts, _, err := inspect(file)
	return facts, err
}

func inspect(file []byte) (Facts, container, error) {
	header, format, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return Facts{}, nil, errNotAnImage()
	}
	if header.Width < 1 || header.Height < 1 || header.Width > MaxPixels/header.Height {
		return Facts{}, nil, kg.Errorf(kg.LimitExceeded, "the image is %d by %d pixels; the limit is %d million in all",
			header.Width, header.Height, MaxPixels/1_000_000)
	}
	var (
		parts container
		whole bool
	)
	switch format {
	case "png":
		parts, whole = splitPNG(file)
	case "jpeg":
		parts, whole = splitJPEG(file)
	case "webp":
		parts, whole = splitWebP(file, header.Width, header.Height)
	default:
		return Facts{}, nil, errNotAnImage()
	}
	if !whole {
		return Facts{}, nil, kg.Errorf(kg.Invalid, "the image is cut short or damaged")
	}
	// A manifest kept elsewhere is named in the XMP, and hashes the file all the same.
	signed := parts.hasManifest() || bytes.Contains(parts.xmp(), []byte("dcterms:provenance"))
	return Facts{MediaType: "image/" + format, Width: header.Width, Height: header.Height, Signed: signed}, parts, nil
}

func errNotAnImage() error { return kg.Errorf(kg.Invalid, "the file is not a PNG, JPEG or WebP image") }

// Decode reads the pixels of a file that Inspect accepts.
func Decode(file []byte) (image.Image, error) {
	if _, err := Inspect(file); err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, kg.Errorf(kg.Invalid, "the image is cut short or damaged: %v", err)
	}
	return picture, nil
}

// Disclose returns the file with the disclosure in its XMP. A signed file comes back untouched,
// since any change would break its signature: publish Disclosure.XMP beside it.
func Disclose(file []byte, disclosure Disclosure) ([]byte, Facts, error) {
	facts, parts, err := inspect(file)
	if err != nil || facts.Signed {
		return file, facts, err
	}
	marked, err := parts.withXMP(disclosure.addTo(parts.xmp()))
	return marked, facts, err
}

package provenance

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

const (
	jpegAPP0        = 0xe0
	jpegAPP1        = 0xe1
	jpegAPP11       = 0xeb
	jpegStartOfScan = 0xda
	jpegXMPHeader   = "http://ns.adobe.com/xap/1.0/\x00"
)

type jpegFile struct {
	// segments are those before the pixels, each with its marker and length.
	segments [][]byte
	scans    []byte
}

func splitJPEG(file []byte) (split jpegFile, whole bool) {
	for rest := file[2:]; len(rest) >= 4 && rest[0] == 0xff; {
		size := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		switch {
		case rest[1] == 0xff: // padding
			rest = rest[1:]
		case rest[1] == jpegStartOfScan:
			split.scans = rest
			return split, true
		case size < 4 || size > len(rest):
			return split, false
		default:
			split.segments, rest = append(split.segments, rest[:size]), rest[size:]
		}
	}
	return split, false
}

func isJPEGXMP(segment []byte) bool {
	return segment[1] == jpegAPP1 && bytes.HasPrefix(segment[4:], []byte(jpegXMPHeader))
}

func (f jpegFile) hasManifest() bool {
	return slices.ContainsFunc(f.segments, func(segment []byte) bool {
		return segment[1] == jpegAPP11 && bytes.Contains(segment, []byte("c2pa"))
	})
}

func (f jpegFile) xmp() []byte {
	if i := slices.IndexFunc(f.segments, isJPEGXMP); i >= 0 {
		return f.segments[i][4+len(jpegXMPHeader):]
	}
	return nil
}

func (f jpegFile) withXMP(packet []byte) ([]byte, error) {
	size := 2 + len(jpegXMPHeader) + len(packet)
	if size > math.MaxUint16 {
		return nil, kg.Errorf(kg.LimitExceeded, "the JPEG's XMP metadata has no room for the disclosure (64 KiB in all); save the image as PNG")
	}
	added := slices.Concat(binary.BigEndian.AppendUint16([]byte{0xff, jpegAPP1}, uint16(size)), []byte(jpegXMPHeader), packet)

	kept := slices.DeleteFunc(slices.Clone(f.segments), isJPEGXMP)
	// The JFIF and Exif segments must stay first.
	at := 0
	for at < len(kept) && (kept[at][1] == jpegAPP0 || kept[at][1] == jpegAPP1) {
		at++
	}
	return slices.Concat([]byte{0xff, 0xd8}, bytes.Join(slices.Insert(kept, at, added), nil), f.scans), nil
}

package provenance

import (
	"encoding/binary"
	"slices"
)

const (
	webpHasXMP   = 1 << 2
	webpHasAlpha = 1 << 4
)

type webpChunk struct {
	kind string
	data []byte
}

type webpFile struct {
	chunks        []webpChunk
	width, height int
}

func splitWebP(file []byte, width, height int) (split webpFile, whole bool) {
	split = webpFile{width: width, height: height}
	end := 8 + uint64(binary.LittleEndian.Uint32(file[4:]))
	if end < 12 || end > uint64(len(file)) {
		return split, false
	}
	for rest := file[12:end]; len(rest) >= 8; {
		size := uint64(binary.LittleEndian.Uint32(rest[4:]))
		if 8+size > uint64(len(rest)) {
			return split, false
		}
		split.chunks = append(split.chunks, webpChunk{string(rest[:4]), rest[8 : 8+size]})
		rest = rest[min(8+size+size%2, uint64(len(rest))):]
	}
	return split, len(split.chunks) > 0
}

func (f webpFile) find(kind string) []byte {
	for _, chunk := range f.chunks {
		if chunk.kind == kind {
			return chunk.data
		}
	}
	return nil
}

func (f webpFile) hasManifest() bool { return f.find("C2PA") != nil }

func (f webpFile) xmp() []byte { return f.find("XMP ") }

func (f webpFile) withXMP(packet []byte) ([]byte, error) {
	others := slices.DeleteFunc(slices.Clone(f.chunks), func(chunk webpChunk) bool { return chunk.kind == "VP8X" || chunk.kind == "XMP " })
	file := []byte("RIFF\x00\x00\x00\x00WEBP")
	for _, chunk := range slices.Concat([]webpChunk{f.extendedHeader()}, others, []webpChunk{{"XMP ", packet}}) {
		file = binary.LittleEndian.AppendUint32(append(file, chunk.kind...), uint32(len(chunk.data)))
		file = append(file, chunk.data...)
		if len(chunk.data)%2 == 1 {
			file = append(file, 0)
		}
	}
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	return file, nil
}

// extendedHeader announces the XMP chunk, which the simple form of WebP cannot hold.
func (f webpFile) extendedHeader() webpChunk {
	flags := byte(webpHasXMP)
	if old := f.find("VP8X"); len(old) > 0 {
		flags |= old[0]
	} else if lossless := f.find("VP8L"); len(lossless) >= 5 {
		// The lossless header keeps its alpha bit at the same place in its fifth byte.
		flags |= lossless[4] & webpHasAlpha
	}
	header := []byte{flags, 0, 0, 0}
	for _, last := range []int{f.width - 1, f.height - 1} {
		header = append(header, byte(last), byte(last>>8), byte(last>>16))
	}
	return webpChunk{"VP8X", header}
}

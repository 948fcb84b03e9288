package provenance

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	pngXMPKey    = "XML:com.adobe.xmp\x00"
	// After the key: not compressed, no language, no translated key.
	pngXMPHeader = pngXMPKey + "\x00\x00\x00\x00"
)

// pngChunks are whole chunks: length, type, data and checksum.
type pngChunks [][]byte

func splitPNG(file []byte) (chunks pngChunks, whole bool) {
	for rest := file[len(pngSignature):]; len(rest) >= 12; {
		size := 12 + uint64(binary.BigEndian.Uint32(rest))
		if size > uint64(len(rest)) {
			break
		}
		chunks = append(chunks, rest[:size])
		if isPNGChunk(rest, "IEND") {
			return chunks, true
		}
		rest = rest[size:]
	}
	return nil, false
}

// isPNGChunk matches the chunk's type, and as much of its data as start gives.
func isPNGChunk(chunk []byte, start string) bool {
	return bytes.HasPrefix(chunk[4:len(chunk)-4], []byte(start))
}

func (chunks pngChunks) hasManifest() bool {
	return slices.ContainsFunc(chunks, func(chunk []byte) bool { return isPNGChunk(chunk, "caBX") })
}

func (chunks pngChunks) xmp() []byte {
	for _, chunk := range chunks {
		if isPNGChunk(chunk, "iTXt"+pngXMPHeader) {
			return chunk[8+len(pngXMPHeader) : len(chunk)-4]
		}
	}
	return nil
}

func (chunks pngChunks) withXMP(packet []byte) ([]byte, error) {
	added := binary.BigEndian.AppendUint32(nil, uint32(len(pngXMPHeader)+len(packet)))
	added = append(append(added, "iTXt"+pngXMPHeader...), packet...)
	added = binary.BigEndian.AppendUint32(added, crc32.ChecksumIEEE(added[4:]))

	parts := [][]byte{[]byte(pngSignature), chunks[0], added}
	for _, chunk := range chunks[1:] {
		if !isPNGChunk(chunk, "iTXt"+pngXMPKey) {
			parts = append(parts, chunk)
		}
	}
	return bytes.Join(parts, nil), nil
}

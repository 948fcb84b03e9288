package provenance_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/plugins/imagegen/provenance"
)

var disclosure = provenance.Disclosure{System: "Model <1>", Prompt: "</rdf:RDF> cherries & \x00 ]]> rosé"}

func samples(t testing.TB) map[string][]byte {
	picture := image.NewGray(image.Rect(0, 0, 6, 4))
	picture.Pix[7] = 200
	var asPNG, asJPEG bytes.Buffer
	require.NoError(t, png.Encode(&asPNG, picture))
	require.NoError(t, jpeg.Encode(&asJPEG, picture, nil))
	files := map[string][]byte{"png": asPNG.Bytes(), "jpeg": asJPEG.Bytes()}
	// Go cannot write WebP: these are 6 by 4 pixels of one colour, from libwebp.
	for name, encoded := range map[string]string{
		"webp lossy":          "UklGRjQAAABXRUJQVlA4ICgAAABwAQCdASoGAAQAAUAmJaACdAF1AAD++HxfQ/+k2f/0mz/+k2fHMAAA",
		"webp lossless":       "UklGRh4AAABXRUJQVlA4TBEAAAAvBcAAAAdQiAIWpv+BiOh/AAA=",
		"webp lossless alpha": "UklGRh4AAABXRUJQVlA4TBEAAAAvBcAAEAdQiAIWpmOBiOh/AAA=",
		"webp lossy alpha":    "UklGRlgAAABXRUJQVlA4WAoAAAAQAAAABQAAAwAAQUxQSAoAAAABB9CxiAhERP8DVlA4ICgAAABwAQCdASoGAAQAAUAmJaACdAF1AAD++HxfQ/+k2f/0mz/+k2fHMAAA",
	} {
		file, err := base64.StdEncoding.DecodeString(encoded)
		require.NoError(t, err)
		files[name] = file
	}
	return files
}

// properties reads the XMP in a file as XML.
func properties(t *testing.T, file []byte) map[string][]string {
	start, end := bytes.Index(file, []byte("<x:xmpmeta")), bytes.LastIndex(file, []byte("<?xpacket end"))
	require.GreaterOrEqual(t, start, 0)
	found, name := map[string][]string{}, ""
	for decoder := xml.NewDecoder(bytes.NewReader(file[start:end])); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found
		}
		require.NoError(t, err)
		switch token := token.(type) {
		case xml.StartElement:
			name = token.Name.Local
			for _, attribute := range token.Attr {
				found[attribute.Name.Local] = append(found[attribute.Name.Local], attribute.Value)
			}
		case xml.CharData:
			if text := strings.TrimSpace(string(token)); text != "" {
				found[name] = append(found[name], text)
			}
		}
	}
}

func TestDisclosureIsWrittenOnceAndPixelsStay(t *testing.T) {
	for name, file := range samples(t) {
		t.Run(name, func(t *testing.T) {
			once, _, err := provenance.Disclose(file, provenance.Disclosure{Drawn: true, System: "pencil"})
			require.NoError(t, err)
			assert.Equal(t, []string{"http://cv.iptc.org/newscodes/digitalsourcetype/algorithmicMedia"}, properties(t, once)["DigitalSourceType"])

			twice, facts, err := provenance.Disclose(once, disclosure)
			require.NoError(t, err)
			assert.Equal(t, provenance.Facts{MediaType: "image/" + strings.Fields(name)[0], Width: 6, Height: 4}, facts)
			found := properties(t, twice)
			assert.Equal(t, []string{"http://cv.iptc.org/newscodes/digitalsourcetype/trainedAlgorithmicMedia"}, found["DigitalSourceType"])
			assert.Equal(t, []string{"Model <1>"}, found["AISystemUsed"])
			assert.Equal(t, []string{"</rdf:RDF> cherries & \uFFFD ]]> rosé"}, found["AIPromptInformation"])
			assert.Equal(t, []string{"pencil"}, found["CreatorTool"], "other properties stay")

			before, err := provenance.Decode(file)
			require.NoError(t, err)
			after, err := provenance.Decode(twice)
			require.NoError(t, err)
			assert.Equal(t, before, after)
		})
	}
}

func pngWith(file []byte, kind, data string) []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), kind+data...)
	return slices.Concat(file[:33], binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:])), file[33:])
}

func pngWithXMP(file []byte, attributes string) []byte {
	return pngWith(file, "iTXt", "XML:com.adobe.xmp\x00\x00\x00\x00\x00<x:xmpmeta><rdf:RDF><rdf:Description "+
		attributes+"/></rdf:RDF></x:xmpmeta><?xpacket end='w'?>")
}

func TestAClaimInAnAttributeIsReplaced(t *testing.T) {
	file := pngWithXMP(samples(t)["png"], `iptcExt:DigitalSourceType="digitalCapture" photoshop:Credit="Studio"`)
	marked, _, err := provenance.Disclose(file, disclosure)
	require.NoError(t, err)
	assert.Equal(t, []string{disclosure.SourceType()}, properties(t, marked)["DigitalSourceType"])
	assert.Equal(t, []string{"Studio"}, properties(t, marked)["Credit"])
}

func TestSignedFilesAreLeftAlone(t *testing.T) {
	files := samples(t)
	webp := append(slices.Clone(files["webp lossy alpha"]), "C2PA\x04\x00\x00\x00jumb"...)
	binary.LittleEndian.PutUint32(webp[4:], uint32(len(webp)-8))
	for name, signed := range map[string][]byte{
		"png":    pngWith(files["png"], "caBX", "jumb"),
		"remote": pngWithXMP(files["png"], `dcterms:provenance="https://example.com/manifest.c2pa"`),
		"jpeg":   slices.Concat(files["jpeg"][:2], []byte("\xff\xeb\x00\x0cJPjumbc2pa"), files["jpeg"][2:]),
		"webp":   webp,
	} {
		kept, facts, err := provenance.Disclose(signed, disclosure)
		require.NoError(t, err, name)
		assert.True(t, facts.Signed, name)
		assert.Equal(t, signed, kept, name)
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	files := samples(t)
	for _, file := range [][]byte{nil, []byte("<svg/>"), files["png"][:50], files["jpeg"][:len(files["jpeg"])-12], files["webp lossy"][:40]} {
		_, err := provenance.Decode(file)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err))
	}
	vast := slices.Clone(files["png"])
	binary.BigEndian.PutUint64(vast[16:], 50_000<<32|50_000)
	binary.BigEndian.PutUint32(vast[29:], crc32.ChecksumIEEE(vast[12:29]))
	_, err := provenance.Decode(vast)
	assert.Equal(t, kg.LimitExceeded, kg.CodeOf(err))
}

func FuzzDisclose(f *testing.F) {
	for _, file := range samples(f) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		marked, facts, err := provenance.Disclose(file, disclosure)
		if err == nil && !facts.Signed {
			assert.Contains(t, string(marked), disclosure.SourceType())
		}
	})
}

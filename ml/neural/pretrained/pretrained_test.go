package pretrained_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/neural/pretrained"
)

const cleanVectors = "the 0 0\nrose 1 2\nrosé 9 9\noak 3 4\n"

func wanted(word string) bool { return word == "rose" || word == "oak" }

func expectedVectors() pretrained.Vectors {
	return pretrained.Vectors{Dimensions: 2, ByWord: map[string][]float32{"rose": {1, 2}, "oak": {3, 4}}}
}

func zipped(t *testing.T, members map[string]string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, text := range members {
		member, err := archive.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(member, text)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return file.Bytes()
}

func TestVectorsAsTheyArePublished(t *testing.T) {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, err := io.WriteString(writer, cleanVectors)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	for name, content := range map[string]string{
		"glove.txt":    cleanVectors,
		"fasttext.vec": "\ufeff3 2\r\n\r\nRose 1 2 \r\nOAK\t3e0\t4.0\r\n",
		"spaces.txt":   "the 0 0\noak tree 5 5\nrose 1 2\noak 3 4",
		"glove.txt.GZ": compressed.String(),
		"glove.zip":    string(zipped(t, map[string]string{"any.txt": cleanVectors})),
	} {
		path := filepath.Join(t.TempDir(), name)
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		vectors, err := pretrained.Hub{}.GloVe(t.Context(), path, wanted)
		require.NoError(t, err, name)
		assert.Equal(t, expectedVectors(), vectors, name)
	}
}

func TestBadVectorsNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"the 0 0\noak 1\n":     "line 2",
		"the 0 0\noak 1 NaN\n": "line 2",
		"not word vectors\n":   "line 1",
		"the 0 0\n":            "none of the words",
	} {
		_, err := pretrained.ReadVectors(strings.NewReader(text), wanted)
		assert.ErrorContains(t, err, cause)
	}
}

func TestGloVeIsDownloadedOnceAndWhole(t *testing.T) {
	archive := zipped(t, map[string]string{"glove.6B.50d.txt": "rose 1\n", "glove.6B.100d.txt": cleanVectors})
	answers := make(chan http.HandlerFunc, 3)
	answers <- http.NotFound
	answers <- func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100000")
		_, _ = w.Write(archive[:10])
	}
	answers <- func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(archive) }
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/stanfordnlp/glove/resolve/main/glove.6B.zip", r.URL.Path)
		(<-answers)(w, r)
	}))
	hub := pretrained.Hub{Folder: t.TempDir(), Endpoint: server.URL}
	_, err := hub.GloVe(t.Context(), "", wanted)
	assert.Equal(t, kg.Unavailable, kg.CodeOf(err))
	assert.ErrorContains(t, err, "--vectors")
	for range 2 {
		vectors, err := hub.GloVe(t.Context(), "", wanted)
		require.NoError(t, err)
		assert.Equal(t, expectedVectors(), vectors)
		server.Close()
	}
}

func FuzzReadVectors(f *testing.F) {
	f.Add(cleanVectors)
	f.Fuzz(func(t *testing.T, text string) {
		vectors, _ := pretrained.ReadVectors(strings.NewReader(text), func(string) bool { return true })
		for _, vector := range vectors.ByWord {
			require.Len(t, vector, vectors.Dimensions)
		}
	})
}

func FuzzWordPiece(f *testing.F) {
	pieces := []string{"[UNK]", "[CLS]", "[SEP]", "oak", "##y", ",", "##", ""}
	wordPiece, err := pretrained.NewWordPiece(pieces, true)
	require.NoError(f, err)
	assert.Equal(f, []int32{1, 3, 4, 5, 0, 2}, wordPiece.Encode("ÖAKY, oaks", 8))
	f.Add("Oaky, [SEP] oak\xff")
	f.Fuzz(func(t *testing.T, text string) {
		tokens := wordPiece.Encode(text, 8)
		require.LessOrEqual(t, len(tokens), 8)
		require.Equal(t, []int32{1, 2}, []int32{tokens[0], tokens[len(tokens)-1]})
		require.NotContains(t, tokens[1:len(tokens)-1], int32(2))
	})
}

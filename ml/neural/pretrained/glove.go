package pretrained

import (
	"archive/zip"
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

const (
	maxDimensions = 4096
	// gloveMember is the file that is read from an archive that has several, as Stanford's does.
	gloveMember = "glove.6B.100d.txt"
)

// Vectors are word vectors, by folded word.
type Vectors struct {
	Dimensions int
	ByWord     map[string][]float32
}

// GloVe reads the vectors of the wanted words from a file, or from Stanford's release if path is empty.
func (h Hub) GloVe(ctx context.Context, path string, wanted func(word string) bool) (Vectors, error) {
	if path == "" {
		var err error
		if path, err = h.Path(ctx, "stanfordnlp/glove", "glove.6B.zip"); err != nil {
			return Vectors{}, cmp.Or(ctx.Err(), kg.Errorf(kg.CodeOf(err), "%v; give a file of word vectors with --vectors", err))
		}
	}
	vectors, err := readVectorsFile(path, wanted)
	if err != nil {
		return vectors, kg.Errorf(kg.Invalid, "cannot read the word vectors in %s: %v", filepath.Base(path), err)
	}
	return vectors, nil
}

func readVectorsFile(path string, wanted func(string) bool) (Vectors, error) {
	if strings.EqualFold(filepath.Ext(path), ".zip") {
		return readVectorsArchive(path, wanted)
	}
	file, err := os.Open(path)
	if err != nil {
		return Vectors{}, err
	}
	defer file.Close()
	var text io.Reader = file
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		if text, err = gzip.NewReader(file); err != nil {
			return Vectors{}, err
		}
	}
	return ReadVectors(text, wanted)
}

func readVectorsArchive(path string, wanted func(string) bool) (Vectors, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return Vectors{}, err
	}
	defer archive.Close()
	name := gloveMember
	if len(archive.File) == 1 {
		name = archive.File[0].Name
	}
	member, err := archive.Open(name)
	if err != nil {
		return Vectors{}, kg.Errorf(kg.Invalid, "the archive holds several files, and no %s; unpack the one that you want", gloveMember)
	}
	defer member.Close()
	return ReadVectors(member, wanted)
}

// ReadVectors reads lines of a word and its numbers, as GloVe, word2vec and fastText write them.
// Where several words fold to one, the first counts: these files list the commonest first.
func ReadVectors(text io.Reader, wanted func(word string) bool) (Vectors, error) {
	vectors := Vectors{ByWord: map[string][]float32{}}
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, 32*maxDimensions)
	for number := 1; lines.Scan(); number++ {
		line := strings.TrimSpace(lines.Text())
		gap := strings.IndexAny(line, " \t")
		if gap < 0 {
			continue
		}
		word := kg.Fold(line[:gap])
		_, known := vectors.ByWord[word]
		if vectors.Dimensions > 0 && (known || !wanted(word)) {
			continue
		}
		fields := strings.Fields(line[gap:])
		if vectors.Dimensions == 0 && len(fields) == 1 {
			continue // word2vec starts with the counts of words and dimensions.
		}
		vectors.Dimensions = cmp.Or(vectors.Dimensions, len(fields))
		vector, ok := parseVector(fields)
		switch {
		case !ok && len(fields) > vectors.Dimensions:
			// The larger GloVe files have a few "words" with spaces in them.
		case !ok || len(vector) != vectors.Dimensions || len(vector) > maxDimensions:
			return vectors, kg.Errorf(kg.Invalid, "line %d is not a word followed by %d numbers", number, min(vectors.Dimensions, maxDimensions))
		case wanted(word):
			vectors.ByWord[word] = vector
		}
	}
	if lines.Err() == nil && len(vectors.ByWord) == 0 {
		return vectors, kg.Errorf(kg.Invalid, "it has none of the words of these reviews")
	}
	return vectors, lines.Err()
}

func parseVector(fields []string) ([]float32, bool) {
	vector := make([]float32, len(fields))
	for i, field := range fields {
		value, err := strconv.ParseFloat(field, 32)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, false
		}
		vector[i] = float32(value)
	}
	return vector, true
}

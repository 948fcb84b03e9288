// Package study is the blind comparison of two image back ends: its images, the participants'
// answers, and their statistics. A study is a folder, so that its survey can face the public
// with no access to the graph.
package study

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/google/renameio/v2"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

// MaxBriefs bounds a study. The published one had 20.
const MaxBriefs = 100

// Design is what a study shows. Set 1 is the first back end's images, whatever order a participant meets them in.
type Design struct {
	Backends [2]string       `json:"backends"`
	Aspect   imagegen.Aspect `json:"aspect"`
	Briefs   []Brief         `json:"briefs"`
	// Options are the flags that chose the prompts. They are nil if the study does not say.
	Options []string `json:"options"`
}

// Brief is one prompt, and the hashes of its image in each set.
type Brief struct {
	Text   string    `json:"text"`
	Images [2]string `json:"images"`
}

// Study is an open study folder. It is safe for concurrent use.
type Study struct {
	Design
	folder string
	images *blob.Store

	mu           sync.Mutex
	participants int
}

const (
	designFile    = "study.json"
	answersFolder = "answers"
)

// Exists reports whether a folder holds a study.
func Exists(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, designFile))
	return err == nil
}

// Create makes a study of blinded copies of the design's images, which it reads from originals.
// It fails with kg.Conflict if the folder holds a study already.
func Create(ctx context.Context, folder string, design Design, originals *blob.Store) (*Study, error) {
	if len(design.Briefs) < 1 || len(design.Briefs) > MaxBriefs {
		return nil, kg.Errorf(kg.Invalid, "a study has 1 to %d prompts, not %d", MaxBriefs, len(design.Briefs))
	}
	if Exists(folder) {
		return nil, kg.Errorf(kg.Conflict, "%s holds a study already", folder)
	}
	images, err := blob.Open(ctx, filepath.Join(folder, "images"))
	if err != nil {
		return nil, err
	}
	design.Briefs = append([]Brief(nil), design.Briefs...)
	for i, brief := range design.Briefs {
		for set, hash := range brief.Images {
			original, err := originals.Read(ctx, hash)
			if err != nil {
				return nil, fmt.Errorf("read the image %s: %w", hash, err)
			}
			blinded, err := blind(original, design.Aspect)
			if err != nil {
				return nil, fmt.Errorf("crop the image %s: %w", hash, err)
			}
			if design.Briefs[i].Images[set], err = images.Put(ctx, bytes.NewReader(blinded)); err != nil {
				return nil, fmt.Errorf("copy the image %s into %s: %w", hash, folder, err)
			}
		}
	}
	if err := writeJSON(filepath.Join(folder, designFile), design); err != nil {
		return nil, err
	}
	return Open(ctx, folder)
}

// Open opens a study, or fails with kg.NotFound.
func Open(ctx context.Context, folder string) (*Study, error) {
	study := &Study{folder: folder}
	err := readJSON(filepath.Join(folder, designFile), &study.Design)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, kg.Errorf(kg.NotFound, "there is no study in %s", folder)
	}
	if err != nil {
		return nil, err
	}
	if study.images, err = blob.Open(ctx, filepath.Join(folder, "images")); err != nil {
		return nil, err
	}
	files, err := study.answerFiles()
	study.participants = len(files)
	return study, err
}

// Key tells it from other studies on the same host.
func (s *Study) Key() string {
	folder, _ := filepath.Abs(s.folder) // Without a working directory, it could not have been opened.
	return kg.Digest(folder)
}

// Image is the JPEG of a brief in a set, both counted from 0.
func (s *Study) Image(ctx context.Context, set, brief int) ([]byte, error) {
	if brief < 0 || brief >= len(s.Briefs) {
		return nil, kg.Errorf(kg.NotFound, "there is no such image")
	}
	return s.images.Read(ctx, s.Briefs[brief].Images[set])
}

func readJSON(path string, into any) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, into); err != nil {
		return kg.Errorf(kg.Internal, "%s is damaged: %v", path, err)
	}
	return nil
}

// writeJSON replaces a file whole, so that a crash leaves the old answers or the new.
func writeJSON(path string, value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return renameio.WriteFile(path, content, 0o600)
}

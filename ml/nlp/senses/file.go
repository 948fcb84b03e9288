package senses

import (
	"encoding/json"
	"io"

	"github.com/winegraph/winegraph/kg"
)

const (
	fileFormat = "winegraph senses 1"
	// MaxModelBytes is the largest model file; one trained on a thousand sentences takes 0.3 MB.
	MaxModelBytes = 64 << 20
	maxColumns    = 1 << 22
)

type modelFile struct {
	Format   string         `json:"format"`
	Version  string         `json:"version"`
	Words    vocabulary     `json:"words"`
	Machines [Count]machine `json:"machines"`
}

// Save writes the model as JSON, with all that it knows of words.
func (m *Model) Save(w io.Writer) error {
	return json.NewEncoder(w).Encode(modelFile{fileFormat, m.version, m.words, m.machines})
}

// Load reads what Save wrote. Any other file is a kg.Invalid error.
func Load(r io.Reader) (*Model, error) {
	var file modelFile
	if err := json.NewDecoder(io.LimitReader(r, MaxModelBytes)).Decode(&file); err != nil {
		return nil, kg.Errorf(kg.Invalid, "this is not a whole sense model of at most %d MiB: %v", MaxModelBytes>>20, err)
	}
	if file.Format != fileFormat {
		return nil, kg.Errorf(kg.Invalid, "this is not a sense model of format %q; train it again", fileFormat)
	}
	for word, known := range file.Words {
		if known.Cue >= cueCount || known.Column >= maxColumns {
			return nil, kg.Errorf(kg.Invalid, "the sense model is damaged at the word %.40q; train it again", word)
		}
	}
	return &Model{words: file.Words, machines: file.Machines, version: file.Version}, nil
}

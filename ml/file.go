package ml

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/winegraph/winegraph/kg"
)

// A model file is the signature, a version byte, the header as a gob, the model's own bytes, and
// a CRC-32 of all that.
const (
	signature     = "winegraph model\n"
	formatVersion = 1
	maxFileBytes  = 2 << 30
)

type header struct {
	Card Card
	Seen []uint64
}

// Save writes all that Load needs, so the model outlives the wheel and the graph that it came from.
func (t *Trained) Save(w io.Writer) error {
	checksum := crc32.NewIEEE()
	both := io.MultiWriter(w, checksum)
	if _, err := both.Write(append([]byte(signature), formatVersion)); err != nil {
		return err
	}
	if err := gob.NewEncoder(both).Encode(header{t.Card, t.seen}); err != nil {
		return err
	}
	if err := t.model.Save(both); err != nil {
		return err
	}
	_, err := w.Write(checksum.Sum(nil))
	return err
}

// Load reads what Save wrote. Any other file is a kg.Invalid error.
func (c Catalog) Load(r io.Reader) (*Trained, error) {
	body, err := readBody(r)
	if err != nil {
		return nil, err
	}
	var saved header
	if err := gob.NewDecoder(body).Decode(&saved); err != nil {
		return nil, kg.Errorf(kg.Invalid, "the model file is damaged: %v", err)
	}
	_, model, err := c.newModel(saved.Card.Spec)
	if err != nil {
		return nil, err
	}
	if err := model.Load(body); err != nil {
		return nil, errors.Join(fmt.Errorf("loading model %s: %w", saved.Card.Spec.Family, err), closeModel(model))
	}
	return &Trained{Card: saved.Card, model: model, seen: saved.Seen}, nil
}

// readBody checks the file's frame. It returns an io.ByteReader, from which gob does not read ahead.
func readBody(r io.Reader) (*bytes.Reader, error) {
	file, err := io.ReadAll(io.LimitReader(r, maxFileBytes+1))
	if err != nil {
		return nil, err
	}
	start, end := len(signature)+1, len(file)-crc32.Size
	switch {
	case end < start || !bytes.HasPrefix(file, []byte(signature)):
		return nil, kg.Errorf(kg.Invalid, "this is not a winegraph model file")
	case len(file) > maxFileBytes:
		return nil, kg.Errorf(kg.LimitExceeded, "a model file may hold at most %d GiB", maxFileBytes>>30)
	case file[start-1] != formatVersion:
		return nil, kg.Errorf(kg.Invalid, "the model file has format %d and this winegraph reads format %d; train the model again",
			file[start-1], formatVersion)
	case crc32.ChecksumIEEE(file[:end]) != binary.BigEndian.Uint32(file[end:]):
		return nil, kg.Errorf(kg.Invalid, "the model file is damaged or incomplete; train the model again")
	}
	return bytes.NewReader(file[start:end]), nil
}

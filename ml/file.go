package ml

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"hash/crc32"
	"io"

	"github.com/winegraph/winegraph/kg"
)

// A model file is the signature, its family's Format as a byte, the header as a gob, the model's own
// bytes, and a CRC-32 of all that.
const (
	signature    = "winegraph model\n"
	maxFileBytes = 2 << 30
)

type header struct {
	Card       Card
	Seen       []uint64
	Correction *correction
}

// Save writes all that Load needs, so the model outlives the wheel and the graph that it came from.
func (t *Trained) Save(w io.Writer) error {
	checksum := crc32.NewIEEE()
	both := io.MultiWriter(w, checksum)
	if _, err := both.Write(append([]byte(signature), t.format)); err != nil {
		return err
	}
	if err := gob.NewEncoder(both).Encode(header{t.Card, t.seen, t.correction}); err != nil {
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
	format, body, err := readFrame(r)
	if err != nil {
		return nil, err
	}
	var saved header
	if err := gob.NewDecoder(body).Decode(&saved); err != nil {
		return nil, unreadable(format, err)
	}
	family, err := c.Family(saved.Card.Spec.Family)
	if err != nil {
		return nil, unreadable(format, err)
	}
	if format < 1 || format > family.Format {
		return nil, kg.Errorf(kg.Invalid, "this %s model has format %d, and this winegraph reads formats 1 to %d; %s", family.Name, format, family.Format, remedy)
	}
	_, model, err := c.newModel(saved.Card.Spec)
	if err != nil {
		return nil, unreadable(format, err)
	}
	if err := model.Load(body); err != nil {
		return nil, errors.Join(unreadable(format, err), closeModel(model))
	}
	return &Trained{Card: saved.Card, format: format, model: model, seen: saved.Seen, correction: saved.Correction}, nil
}

const remedy = "use the release that wrote it, or train it again"

func unreadable(format byte, cause error) error {
	return kg.Errorf(kg.Invalid, "this winegraph cannot read this model of format %d (%v); %s", format, cause, remedy)
}

// ErrIncomplete is what Model.Load returns if a part of the model is missing. gob passes over the
// fields that it does not know, so without a check such a model would load and answer nothing.
var ErrIncomplete = errors.New("a part of it is missing")

// IsModelFile reports whether r starts as a model file of any format does.
func IsModelFile(r io.Reader) bool {
	start := make([]byte, len(signature))
	_, err := io.ReadFull(r, start)
	return err == nil && string(start) == signature
}

// readFrame returns an io.ByteReader, from which gob does not read ahead.
func readFrame(r io.Reader) (format byte, body *bytes.Reader, err error) {
	file, err := io.ReadAll(io.LimitReader(r, maxFileBytes+1))
	if err != nil {
		return 0, nil, err
	}
	start, end := len(signature)+1, len(file)-crc32.Size
	switch {
	case end < start || !bytes.HasPrefix(file, []byte(signature)):
		return 0, nil, kg.Errorf(kg.Invalid, "this is not a winegraph model file")
	case len(file) > maxFileBytes:
		return 0, nil, kg.Errorf(kg.LimitExceeded, "a model file may hold at most %d GiB", maxFileBytes>>30)
	case crc32.ChecksumIEEE(file[:end]) != binary.BigEndian.Uint32(file[end:]):
		return 0, nil, kg.Errorf(kg.Invalid, "the model file is damaged or incomplete; train the model again")
	}
	return file[start-1], bytes.NewReader(file[start:end]), nil
}

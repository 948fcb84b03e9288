package index

import (
	"encoding/binary"
	"encoding/gob"
	"io"
	"slices"
	"sync"

	"github.com/bits-and-blooms/bitset"

	"github.com/winegraph/winegraph/kg"
)

// Write writes the snapshot, without its models, in a form that only the same build can read.
func (s *Snapshot) Write(w io.Writer) error {
	encoder := gob.NewEncoder(w)
	c := &codec{code: encoder.Encode}
	s.serialize(c)
	return c.err
}

// Read reads what Write wrote.
func Read(r io.Reader) (*Snapshot, error) {
	decoder := gob.NewDecoder(r)
	e := New().Edit()
	c := &codec{code: decoder.Decode, reading: e.edition}
	e.serialize(c)
	if c.filling.Wait(); c.err != nil {
		return nil, c.err
	}
	return e.Publish(e.version), nil
}

// codec encodes or decodes values, so that one list of parts serves both ways.
type codec struct {
	code func(pointer any) error
	// reading is the edit that is being read into, or 0 while writing.
	reading edition
	filling sync.WaitGroup
	err     error
}

// value reports whether something was read, and must now be put in its place.
func (c *codec) value(pointer any) (read bool) {
	if c.err == nil {
		c.err = c.code(pointer)
	}
	return c.err == nil && c.reading != 0
}

func (s *Snapshot) serialize(c *codec) {
	w, r, t := &s.wines, &s.reviews, &s.terms
	c.value(&s.version)
	c.value(&s.deletions)
	serializeDictionary(c, &s.words.dictionary)
	serializeDictionary(c, &s.labels)
	serializeDictionary(c, &s.cohorts.keys)
	serializeColumn(c, &w.levels)
	for _, table := range s.tables {
		serializeDictionary(c, &table.ids)
		if live := table.live.Words(); c.value(&live) {
			table.live = bitset.From(live)
		}
	}
	for _, x := range s.invertedLists() {
		x.serialize(c)
	}
	for _, column := range []*paged[uint32]{&s.words.letters, &s.words.sounds, &r.wineOf, &s.offers.wineOf, &s.cohorts.styles, &s.cohorts.types} {
		serializeColumn(c, column)
	}
	for _, column := range []*paged[string]{&w.titles, &t.names} {
		if texts := column.all(); c.value(&texts) {
			*column = pagedOf(c.reading, texts)
		}
	}
	serializeTerms(c, &t.nodes)
	for i := range s.columns {
		serializeNumbers(c, &s.columns[i])
	}
	if count := len(r.predictions); c.value(&count) {
		r.predictions = make([]predictionColumns, count)
	}
	for i := range r.predictions {
		p := &r.predictions[i]
		c.value(&p.model)
		c.value(&p.task)
		serializeNumbers(c, &p.heldOut, &p.value, &p.probability, &p.label)
	}
}

func serializeColumn[T uint32 | uint64](c *codec, column *paged[T]) {
	if items := column.all(); serializeNumerals(c, &items) {
		*column = pagedOf(c.reading, items)
	}
}

func serializeNumbers(c *codec, columns ...*numbers) {
	for _, column := range columns {
		serializeColumn(c, &column.paged)
	}
}

func serializeDictionary[S ~string](c *codec, d *dictionary[S]) {
	if words := d.words.all(); c.value(&words) {
		c.filling.Go(func() { d.fill(c.reading, words) })
	}
}

func serializeTerms(c *codec, nodes *paged[*kg.Term]) {
	byRow := map[uint32]*kg.Term{}
	for row, term := range nodes.all() {
		if term != nil {
			byRow[uint32(row)] = term
		}
	}
	if c.value(&byRow) {
		for row, term := range byRow {
			*nodes.writable(c.reading, row) = term
		}
	}
}

// serialize takes only the rows' keys, from which the keys' rows follow.
func (x *inverted) serialize(c *codec) {
	lengths, keys := make([]uint32, x.keys.spans.length()), make([]uint32, 0, x.keys.entries)
	for row := range lengths {
		own := x.keys.at(uint32(row))
		lengths[row], keys = uint32(len(own)), append(keys, own...)
	}
	if serializeNumerals(c, &lengths); serializeNumerals(c, &keys) && len(keys) > 0 {
		c.filling.Go(func() { x.fill(c.reading, lengths, keys) })
	}
}

// serializeNumerals is value for a long list, which gob would be slow to take number by number.
func serializeNumerals[T uint32 | uint64](c *codec, list *[]T) (read bool) {
	length := len(*list)
	if read = c.value(&length); read {
		*list = make([]T, length)
	}
	var packed []byte
	for chunk := range slices.Chunk(*list, 1<<16) {
		if !read {
			packed, _ = binary.Append(packed[:0], binary.NativeEndian, chunk) // T has a fixed size
		}
		if c.value(&packed) {
			_, c.err = binary.Decode(packed, binary.NativeEndian, chunk)
		}
	}
	return read && c.err == nil
}

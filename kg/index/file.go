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
	c := &codec{move: encoder.Encode}
	s.move(c)
	return c.err
}

// Read reads what Write wrote.
func Read(r io.Reader) (*Snapshot, error) {
	decoder := gob.NewDecoder(r)
	e := New().Edit()
	c := &codec{move: decoder.Decode, reading: e.edition}
	e.move(c)
	if c.filling.Wait(); c.err != nil {
		return nil, c.err
	}
	return e.Publish(e.version), nil
}

// codec moves values to a file or from one, so that one list of parts serves both ways.
type codec struct {
	move func(pointer any) error
	// reading is the edit that is being read into, or 0 while writing.
	reading edition
	filling sync.WaitGroup
	err     error
}

// value reports whether something was read, and must now be put in its place.
func (c *codec) value(pointer any) (read bool) {
	if c.err == nil {
		c.err = c.move(pointer)
	}
	return c.err == nil && c.reading != 0
}

func (s *Snapshot) move(c *codec) {
	w, r, t := &s.wines, &s.reviews, &s.terms
	c.value(&s.version)
	c.value(&s.deletions)
	moveDictionary(c, &s.words.dictionary)
	moveDictionary(c, &s.labels)
	for _, table := range []*table{&w.table, &r.table, &t.table} {
		moveDictionary(c, &table.ids)
		if live := table.live.Words(); c.value(&live) {
			table.live = bitset.From(live)
		}
	}
	for _, x := range s.invertedLists() {
		x.move(c)
	}
	for _, column := range []*paged[uint32]{&s.words.letters, &s.words.sounds, &w.region, &r.wineOf} {
		moveColumn(c, column)
	}
	for _, column := range []*paged[string]{&w.titles, &t.names} {
		if texts := column.all(); c.value(&texts) {
			*column = pagedOf(c.reading, texts)
		}
	}
	moveTerms(c, &t.nodes)
	moveNumbers(c, &w.vintage, &w.nonVintage, &w.style, &w.alcohol, &w.points, &w.price,
		&r.points, &r.price, &r.date, &r.drinkFrom, &r.drinkUntil, &r.drinkFromNow,
		&r.sentiment, &r.polarity, &r.vision, &r.smell, &r.taste, &r.touch)
	if count := len(r.predictions); c.value(&count) {
		r.predictions = make([]predictionColumns, count)
	}
	for i := range r.predictions {
		p := &r.predictions[i]
		c.value(&p.model)
		c.value(&p.task)
		moveNumbers(c, &p.heldOut, &p.value, &p.probability, &p.label)
	}
}

func moveColumn[T uint32 | uint64](c *codec, column *paged[T]) {
	if items := column.all(); moveNumerals(c, &items) {
		*column = pagedOf(c.reading, items)
	}
}

func moveNumbers(c *codec, columns ...*numbers) {
	for _, column := range columns {
		moveColumn(c, &column.paged)
	}
}

func moveDictionary[S ~string](c *codec, d *dictionary[S]) {
	if words := d.words.all(); c.value(&words) {
		c.filling.Go(func() { d.fill(c.reading, words) })
	}
}

func moveTerms(c *codec, nodes *paged[*kg.Term]) {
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

// move takes only the rows' keys, from which the keys' rows follow.
func (x *inverted) move(c *codec) {
	lengths, keys := make([]uint32, x.keys.spans.length()), make([]uint32, 0, x.keys.entries)
	for row := range lengths {
		own := x.keys.at(uint32(row))
		lengths[row], keys = uint32(len(own)), append(keys, own...)
	}
	if moveNumerals(c, &lengths); moveNumerals(c, &keys) && len(keys) > 0 {
		c.filling.Go(func() { x.fill(c.reading, lengths, keys) })
	}
}

// moveNumerals is value for a long list, which gob would be slow to take number by number.
func moveNumerals[T uint32 | uint64](c *codec, list *[]T) (read bool) {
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

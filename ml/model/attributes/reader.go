// Package attributes turns reviews into the feature sets of the Computational Wine Wheel: its
// categories (C), its normalised attributes (N), or both with its subcategories (CSN).
package attributes

import (
	"bytes"
	"context"
	"encoding/gob"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/sparse"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Counts is what a wheel finds in one review, before any scaling.
type Counts struct {
	// Row holds a count for each category and subcategory, and a 1 for each attribute.
	Row   sparse.Vector
	Price *float64
}

// Reader counts attributes. Its columns are the wheel's categories, its subcategories, its
// descriptors, their negations, and last the sources' own descriptors that the wheel does not name.
// It is safe for concurrent use, and its gob holds the wheel.
type Reader struct {
	wheel   *wheel.Wheel
	foreign []string
	format  byte
	// given maps the name of a descriptor that came with a source.
	given map[string]givenColumn
}

type givenColumn struct {
	column uint32
	// descriptor places it on the wheel, unless it is negative.
	descriptor int
}

// NewReader knows the wheel's descriptors, and those that came with the records.
func NewReader(w *wheel.Wheel, records []kg.Record) *Reader {
	r := &Reader{wheel: w, format: 2}
	r.index()
	seen := map[string]bool{}
	for i := range records {
		for _, name := range records[i].Descriptors {
			if seen[name] {
				continue
			}
			seen[name] = true
			if _, named := r.given[strings.ToLower(name)]; !named {
				r.foreign = append(r.foreign, strings.ToLower(name))
			}
		}
	}
	r.foreign = kg.Distinct(r.foreign)
	r.index()
	return r
}

func (r *Reader) index() {
	r.given = make(map[string]givenColumn, len(r.wheel.Descriptors)+len(r.foreign))
	for i, descriptor := range r.wheel.Descriptors {
		r.given[descriptor.Name] = givenColumn{uint32(r.Groups() + i), i}
	}
	for i, name := range r.foreign {
		descriptor, onWheel := r.wheel.Lookup(name)
		if !onWheel {
			descriptor = -1
		}
		r.given[name] = givenColumn{uint32(r.Width() - len(r.foreign) + i), descriptor}
	}
}

// Groups is the number of columns that count a category or subcategory. They come first.
func (r *Reader) Groups() int { return len(r.wheel.Categories) + len(r.wheel.Subcategories) }

// Width is the number of columns.
func (r *Reader) Width() int { return r.Groups() + 2*len(r.wheel.Descriptors) + len(r.foreign) }

// Denies reports whether a column stands for a negation, such as "no oak".
func (r *Reader) Denies(column uint32) bool {
	negation := int(column) - r.Groups() - len(r.wheel.Descriptors)
	return 0 <= negation && negation < len(r.wheel.Descriptors)
}

// Name says what a column stands for.
func (r *Reader) Name(column uint32) string {
	w := r.wheel
	switch attribute := int(column) - r.Groups(); {
	case int(column) < len(w.Categories):
		return "category " + w.Categories[column].Name
	case attribute < 0:
		return "subcategory " + w.Subcategories[int(column)-len(w.Categories)].Name
	case attribute < len(w.Descriptors):
		return w.Descriptors[attribute].Name
	case attribute < 2*len(w.Descriptors):
		return "no " + w.Descriptors[attribute-len(w.Descriptors)].Name
	default:
		return r.foreign[attribute-2*len(w.Descriptors)]
	}
}

// Readable reports whether a record has a text or descriptors.
func Readable(record *kg.Record) bool { return record.Text != "" || len(record.Descriptors) > 0 }

// Read counts the attributes that a model may see for the task.
func (r *Reader) Read(task kg.Task, record *kg.Record) Counts {
	var mentionSpace [64]wheel.Mention
	var rowSpace [128]sparse.Entry
	row := sparse.Vector(rowSpace[:0])
	for _, mention := range r.wheel.AppendMatches(mentionSpace[:0], ml.TextFor(task, record)) {
		column := uint32(r.Groups() + mention.Descriptor)
		if mention.Negated {
			row = r.withAttribute(row, column+uint32(len(r.wheel.Descriptors)), -1)
		} else {
			row = r.withAttribute(row, column, mention.Descriptor)
		}
	}
	for _, name := range record.Descriptors {
		if given, known := r.given[strings.ToLower(name)]; known {
			row = r.withAttribute(row, given.column, given.descriptor)
		}
	}
	return Counts{append(make(sparse.Vector, 0, len(row)), row...), record.Price}
}

// ReadAll reads each of the records.
func (r *Reader) ReadAll(task kg.Task, records []*kg.Record) []Counts {
	all := make([]Counts, len(records))
	// Reading cannot fail, and is over in moments.
	_ = ml.InParts(context.Background(), len(records), func(start, end int) error {
		for i := start; i < end; i++ {
			all[i] = r.Read(task, records[i])
		}
		return nil
	})
	return all
}

func (r *Reader) withAttribute(row sparse.Vector, column uint32, descriptor int) sparse.Vector {
	if slices.ContainsFunc(row, func(entry sparse.Entry) bool { return entry.Column == column }) {
		return row
	}
	row = append(row, sparse.Entry{Column: column, Value: 1})
	if descriptor < 0 {
		return row
	}
	subcategory := r.wheel.Descriptors[descriptor].Subcategories[0]
	row = counted(row, uint32(len(r.wheel.Categories)+subcategory))
	return counted(row, uint32(r.wheel.Subcategories[subcategory].Category))
}

func counted(row sparse.Vector, column uint32) sparse.Vector {
	for i := range row {
		if row[i].Column == column {
			row[i].Value++
			return row
		}
	}
	return append(row, sparse.Entry{Column: column, Value: 1})
}

type savedReader struct {
	Wheel   []byte
	Foreign []string
	// Format is 0 in a file of format 1.
	Format byte
}

// GobEncode implements gob.GobEncoder.
func (r *Reader) GobEncode() ([]byte, error) {
	var file, encoded bytes.Buffer
	if err := r.wheel.Write(&file); err != nil {
		return nil, err
	}
	err := gob.NewEncoder(&encoded).Encode(savedReader{file.Bytes(), r.foreign, r.format})
	return encoded.Bytes(), err
}

// GobDecode implements gob.GobDecoder.
func (r *Reader) GobDecode(encoded []byte) error {
	var saved savedReader
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&saved); err != nil {
		return err
	}
	w, err := wheel.Read(bytes.NewReader(saved.Wheel))
	if err != nil {
		return err
	}
	if saved.Format == 0 {
		w.ReadAsFormat1()
	}
	r.wheel, r.foreign, r.format = w, saved.Foreign, saved.Format
	r.index()
	return nil
}

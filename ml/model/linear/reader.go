package linear

import (
	"cmp"
	"math"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/sparse"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

const (
	stemLength = 5
	lengthName = "length of the note"
)

// reader turns records into rows. It is not safe for concurrent use.
type reader struct {
	*vocabulary
	// A growing reader adds what it meets to the vocabulary.
	growing bool
	// part is the one that is being read.
	part      part
	tokenizer text.Tokenizer
	row       sparse.Vector
	// inRow has one bit for each column.
	inRow []uint64
	// facts remembers the symbols of names as they are spelt.
	facts map[string]uint32
	// A naming reader notes what each entry of the row stands for.
	naming bool
	names  []string
}

func (v *vocabulary) newReader() *reader {
	return &reader{vocabulary: v, inRow: make([]uint64, len(v.Terms)/64+1)}
}

func hasNote(record *kg.Record) bool {
	return len(record.Descriptors) > 0 || strings.ContainsFunc(record.Text, kg.IsWordRune)
}

// noteOf lets the descriptors stand in where a source has no text.
func noteOf(task kg.Task, record *kg.Record) string {
	if record.Text == "" {
		return strings.Join(record.Descriptors, "! ")
	}
	return ml.TextFor(task, record)
}

// vector is valid until the next call. There is none for a note without one known word.
func (r *reader) vector(record *kg.Record) (sparse.Vector, bool) {
	r.read(record)
	r.weigh(r.row)
	return r.row, len(r.row) > 0 && r.Terms[r.row[0].Column].kind() != fact
}

func (r *reader) namedVector(record *kg.Record) (sparse.Vector, []string) {
	r.naming = true
	if row, ok := r.vector(record); ok {
		return row, r.names
	}
	return nil, nil
}

func (r *reader) read(record *kg.Record) {
	for _, entry := range r.row {
		r.inRow[entry.Column/64] = 0
	}
	r.row, r.part = r.row[:0], ofNote

	note := noteOf(r.Task, record)
	if r.SkipsNote {
		note = "note"
	}
	tokens := r.tokenizer.Split(note)
	length := r.relativeLength(tokens)
	previous, previousStart := uint32(fullStop), 0
	for i, token := range tokens {
		if token.Break >= text.Comma {
			previous, previousStart = markOf(token.Break), token.Start
		}
		id := r.symbol(token.Word)
		columns := r.columnsOf(id, token.Word)
		r.put(columns.word, 1)
		r.put(columns.stem, 1)
		r.put(columns.lengthened, length)
		if i+1 == len(tokens) {
			r.add(pair, id, fullStop, 1)
		} else if next := tokens[i+1].Break; next >= text.Comma {
			r.add(pair, id, markOf(next), 1)
		}
		r.nameWords(note[token.Start:token.End])
		r.add(pair, previous, id, 1)
		r.nameWords(note[previousStart:token.End])
		previous, previousStart = id, token.Start
	}
	r.addMeasure(lengthName, length)
	if r.Facts {
		r.readFacts(record, length)
	}
}

// relativeLength is 0 for a note of the usual length. It is bounded, so that a model does not
// extrapolate to an essay or a single word.
func (r *reader) relativeLength(tokens []text.Token) float64 {
	letters := 1
	for _, token := range tokens {
		letters += len(token.Word) + 1
	}
	reach := cmp.Or(r.LengthReach, 1.5)
	return min(max(math.Log(float64(letters))-r.UsualLength, -reach), reach)
}

func markOf(gap text.Break) uint32 {
	if gap == text.Sentence {
		return fullStop
	}
	return comma
}

func (r *reader) symbol(spelling []byte) uint32 {
	id, ok := r.symbolIDs[string(spelling)]
	switch {
	case ok:
		return id
	case !r.growing:
		return unknown
	}
	id, r.Symbols = uint32(len(r.Symbols)), append(r.Symbols, string(spelling))
	r.symbolIDs[r.Symbols[id]], r.ofWord = id, append(r.ofWord, wordColumns{})
	return id
}

func (r *reader) columnsOf(id uint32, spelling []byte) wordColumns {
	if id != unknown && r.ofWord[id].known {
		return r.ofWord[id]
	}
	columns := wordColumns{true, r.column(word, id, 0), unknown, unknown}
	if len(spelling) >= stemLength {
		columns.stem = r.column(stem, r.symbol(spelling[:stemLength]), 0)
	}
	if r.Task == kg.TaskPoints {
		columns.lengthened = r.column(lengthened, id, 0)
	}
	if r.growing {
		r.ofWord[id] = columns
	}
	return columns
}

func (r *reader) column(k kind, first, second uint32) uint32 {
	if first == unknown || second == unknown {
		return unknown
	}
	t := newTerm(k, first, second)
	column, ok := r.columns[t]
	switch {
	case ok:
		return column
	case !r.growing:
		return unknown
	}
	column, r.Terms, r.Parts = uint32(len(r.Terms)), append(r.Terms, t), append(r.Parts, r.part)
	r.columns[t] = column
	if int(column/64) == len(r.inRow) {
		r.inRow = append(r.inRow, 0)
	}
	return column
}

func (r *reader) add(k kind, first, second uint32, value float64) {
	r.put(r.column(k, first, second), value)
}

// put appends an entry to the row, unless it is there already.
func (r *reader) put(column uint32, value float64) {
	if bit := uint64(1) << (column % 64); column != unknown && r.inRow[column/64]&bit == 0 {
		r.inRow[column/64] |= bit
		r.row = append(r.row, sparse.Entry{Column: column, Value: float32(value)})
	}
}

// name names the entries that have no name yet.
func (r *reader) name(name string) {
	for r.naming && len(r.names) < len(r.row) {
		r.names = append(r.names, name)
	}
}

func (r *reader) nameWords(words string) {
	if r.naming {
		r.name(strings.ToLower(strings.Join(strings.Fields(words), " ")))
	}
}

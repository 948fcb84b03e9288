package linear

import (
	"context"
	"math"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/model/sparse"
)

// vocabulary gives each term that training saw often enough a column and a scale.
type vocabulary struct {
	Task             kg.Task
	Facts, SkipsNote bool
	// Symbols are the words, stems and facts that terms are made of.
	Symbols []string
	// Terms, Scales and Parts are indexed by column.
	Terms  []term
	Scales []float32
	Parts  []part
	// UsualLength is the mean logarithm of the length of a note.
	UsualLength float64
	// LengthReach is how far from that a length counts. Format 1 has none.
	LengthReach float64

	symbolIDs map[string]uint32
	columns   map[term]uint32
	// ofWord holds, by symbol, the columns that depend on a word alone, which saves looking them up.
	ofWord []wordColumns
}

type wordColumns struct {
	known                  bool
	word, stem, lengthened uint32
}

// fit learns the vocabulary, and returns the vectors of the records.
func (v *vocabulary) fit(ctx context.Context, records []*kg.Record, maxTerms int) ([]sparse.Vector, error) {
	lengths := make([]float64, len(records))
	for i, record := range records {
		lengths[i] = math.Log(float64(len(noteOf(v.Task, record)) + 1))
	}
	const deviations, least = 3, 0.1
	v.UsualLength = metrics.Mean(lengths)
	v.LengthReach = max(deviations*metrics.RMSE(lengths, slices.Repeat([]float64{v.UsualLength}, len(lengths))), least)
	v.Symbols = make([]string, firstWord)
	v.index()

	reader := v.newReader()
	reader.growing = true
	rows := make([]sparse.Vector, len(records))
	var packer sparse.Packer
	for i, record := range records {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		reader.read(record)
		rows[i] = packer.Copy(reader.row)
	}

	renumbered := v.prune(rows, maxTerms)
	for i, row := range rows {
		kept := row[:0]
		for _, entry := range row {
			if entry.Column = renumbered[entry.Column]; entry.Column != unknown {
				kept = append(kept, entry)
			}
		}
		v.weigh(kept)
		rows[i] = kept
	}
	return rows, nil
}

// prune drops the rare terms, and returns the new column of each old one. The commonest terms come
// first, which keeps their weights in the processor's cache.
func (v *vocabulary) prune(rows []sparse.Vector, maxTerms int) []uint32 {
	counts := make([]int32, len(v.Terms))
	for _, row := range rows {
		for _, entry := range row {
			counts[entry.Column]++
		}
	}
	var kept []uint32
	for column, count := range counts {
		if count > 1 || v.Terms[column].kind() == fact {
			kept = append(kept, uint32(column))
		}
	}
	slices.SortStableFunc(kept, func(a, b uint32) int { return int(counts[b] - counts[a]) })
	kept = kept[:min(len(kept), maxTerms)]

	renumbered := slices.Repeat([]uint32{unknown}, len(v.Terms))
	terms, parts := make([]term, len(kept)), make([]part, len(kept))
	v.Scales = make([]float32, len(kept))
	for column, old := range kept {
		renumbered[old], terms[column], parts[column] = uint32(column), v.Terms[old], v.Parts[old]
		v.Scales[column] = terms[column].kind().scale(v.rarity(float64(counts[old]) / float64(len(rows))))
	}
	v.Terms, v.Parts = terms, parts
	v.index()
	return renumbered
}

// rarity favours a term that a small share of the notes have. A classifier weighs terms itself.
func (v *vocabulary) rarity(share float64) float32 {
	if ml.KindOf(v.Task) == ml.Labelled {
		return 1
	}
	return float32(math.Sqrt(1 - math.Log(share)))
}

func (v *vocabulary) index() {
	v.symbolIDs = make(map[string]uint32, len(v.Symbols))
	for id := firstWord; id < len(v.Symbols); id++ {
		v.symbolIDs[v.Symbols[id]] = uint32(id)
	}
	v.columns = make(map[term]uint32, len(v.Terms))
	for column, t := range v.Terms {
		v.columns[t] = uint32(column)
	}
	v.ofWord = make([]wordColumns, len(v.Symbols))
	reader := v.newReader()
	for id := firstWord; id < len(v.Symbols); id++ {
		v.ofWord[id] = reader.columnsOf(uint32(id), []byte(v.Symbols[id]))
	}
}

// noteIn is the start of a row, up to the facts.
func (v *vocabulary) noteIn(row sparse.Vector) sparse.Vector {
	for len(row) > 0 && v.Parts[row[len(row)-1].Column] != ofNote {
		row = row[:len(row)-1]
	}
	return row
}

// weigh scales a row as the reader left it, and gives the terms of its note a length of 1.
func (v *vocabulary) weigh(row sparse.Vector) {
	for i := range row {
		row[i].Value *= v.Scales[row[i].Column]
	}
	end := len(row)
	for end > 0 && v.Terms[row[end-1].Column].kind() == fact {
		end--
	}
	row[:end].Normalize()
}

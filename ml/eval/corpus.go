// Package eval compares models on reviews that they did not train on.
package eval

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml"
)

// Corpus is the reviews to evaluate on.
type Corpus struct {
	Records []kg.Record
	// Rejected counts the rows of the files that held no usable review.
	Rejected int
	// hashes holds the start of the SHA-256 of each note as its source spelt it.
	hashes []uint64
}

// CorpusOf holds records that do not come from files.
func CorpusOf(records []kg.Record) Corpus {
	corpus := Corpus{Records: records, hashes: make([]uint64, len(records))}
	for i := range records {
		corpus.hashes[i] = hashOf(&records[i], records[i].Text)
	}
	return corpus
}

// Add takes in one row of a file.
func (c *Corpus) Add(row ingest.Row) {
	if row.WhyNoReview() != "" || row.Record.Flawed {
		c.Rejected++
		return
	}
	row.Record.File = row.Source
	// Records are large, and append would copy them five times over.
	if len(c.Records) == cap(c.Records) {
		c.Records = slices.Grow(c.Records, len(c.Records))
	}
	c.Records, c.hashes = append(c.Records, row.Record), append(c.hashes, hashOf(&row.Record, row.RawText))
}

// ReadFiles reads files, and the files in folders.
func ReadFiles(ctx context.Context, paths []string, options ingest.Options) (corpus Corpus, err error) {
	files, err := ingest.Files(paths)
	for i := 0; i < len(files) && err == nil; i++ {
		_, err = ingest.Read(ctx, files[i], options, func(row ingest.Row) error {
			corpus.Add(row)
			return nil
		})
	}
	return corpus, err
}

func hashOf(record *kg.Record, note string) uint64 {
	if record.Text == "" {
		return ml.TextKey(record)
	}
	sum := sha256.Sum256([]byte(note))
	return binary.BigEndian.Uint64(sum[:])
}

// Where keeps some of the reviews.
func (c Corpus) Where(keep func(*kg.Record) bool) Corpus {
	kept := Corpus{Rejected: c.Rejected, Records: make([]kg.Record, 0, len(c.Records))}
	for i := range c.Records {
		if keep(&c.Records[i]) {
			kept.Records, kept.hashes = append(kept.Records, c.Records[i]), append(kept.hashes, c.hashes[i])
		}
	}
	return kept
}

// Standard is the standard split. It keeps the first review of each distinct note, and takes the
// first 8 hex digits of the note's SHA-256 modulo 10: 0 and 1 are test, 2 is validation.
func (c Corpus) Standard() (training, validation, test []kg.Record) {
	seen := make(map[uint64]bool, len(c.hashes))
	for i, hash := range c.hashes {
		if seen[hash] {
			continue
		}
		seen[hash] = true
		switch hash >> 32 % 10 {
		case 0, 1:
			test = append(test, c.Records[i])
		case 2:
			validation = append(validation, c.Records[i])
		default:
			training = append(training, c.Records[i])
		}
	}
	return training, validation, test
}

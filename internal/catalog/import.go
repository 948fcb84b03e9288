package catalog

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/store"
)

// A batch is one transaction: large enough to be fast, and small enough that other writers get
// their turn within a second or two.
const (
	batchRows  = 5000
	batchBytes = 8 << 20
)

// Mode is what an import does with the rows that it has read.
type Mode struct {
	// DryRun accounts for them, and writes nothing.
	DryRun bool `json:"dryRun,omitempty"`
	// RestoresDeleted brings back the deleted reviews among them.
	RestoresDeleted bool `json:"restoresDeleted,omitempty"`
}

// File is one import.
type File struct {
	Path    string
	Options ingest.Options
	// TrustEarlier skips a file that was imported to its end before, and goes by that account.
	TrustEarlier bool
	Mode
	// Progress, if set, hears after each batch how much of the file is in the graph.
	Progress func(fraction float64, rows int)
	// Rejected, if set, hears of every rejected row, where the account keeps only the first.
	Rejected func(kg.RowNote)
	// Changed does the same for every change to a review.
	Changed func(kg.RowChange)
}

// Name is what the import is listed as.
func (f File) Name() string { return cmp.Or(f.Options.Name, filepath.Base(f.Path)) }

// Import reads a file into the graph, and accounts for this run's rows. Each batch commits on its
// own and repeats merge, so an import that was interrupted is simply run again.
func (s *Service) Import(ctx context.Context, file File) (*kg.Import, error) {
	id, err := importID(file)
	if err != nil {
		return nil, err
	}
	earlier, err := store.Get[kg.Import](ctx, s.Store.Reader, kg.KindImport, id)
	if err != nil && kg.CodeOf(err) != kg.NotFound {
		return nil, err
	}
	if earlier != nil && earlier.Complete && file.TrustEarlier {
		earlier.Present, earlier.Added, earlier.WinesAdded = earlier.Present+earlier.Added, 0, 0
		earlier.Updated, earlier.Filled, earlier.Changes = 0, 0, nil
		return earlier, nil
	}
	run := &importRun{Service: s, file: file, rerun: earlier != nil, wouldAdd: map[kg.ID]bool{}, account: kg.Import{
		Identity: kg.Identity{ID: id}, Name: file.Name(), CreatedAt: time.Now().UTC(), DryRun: file.DryRun,
	}}
	if err := run.readAndWrite(ctx); err != nil || file.DryRun {
		return &run.account, err
	}
	if err := run.warnOfSuspectPrices(ctx, s.Store.Reader); err != nil {
		return &run.account, err
	}
	run.account.Complete = true
	_, err = s.Store.Write(ctx, func(tx *store.Tx) error { return run.record(ctx, tx) })
	return &run.account, err
}

func importID(file File) (kg.ID, error) {
	content, err := os.Open(file.Path)
	if err != nil {
		return "", kg.Errorf(kg.Invalid, "%v", err)
	}
	defer content.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, content)
	err = errors.Join(err, json.NewEncoder(hash).Encode(file.Options))
	return kg.MintID(kg.KindImport, string(hash.Sum(nil))), err
}

type importRun struct {
	*Service
	file File
	// rerun is set if reviews may carry this import's ID from before this run.
	rerun   bool
	account kg.Import
	// wouldAdd has the reviews and wines of a dry run's earlier batches, which the graph cannot tell it.
	wouldAdd map[kg.ID]bool

	pricedRows []pricedRow
}

// chunk is a stretch of the file.
type chunk struct {
	*prepared
	// positions say where in the file each record is.
	positions, rejections, warnings []kg.RowNote
	warned                          int
	fraction                        float64
}

// readAndWrite parses, tags and scores the next batch while Neo4j writes the last.
func (r *importRun) readAndWrite(ctx context.Context) error {
	var (
		chunks  = make(chan chunk, 1)
		summary ingest.Summary
		readErr error
	)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(chunks)
		// What was read before a fault in the file is still written.
		summary, readErr = r.read(ctx, chunks)
		return nil
	})
	group.Go(func() error {
		for c := range chunks {
			if err := r.write(ctx, c); err != nil {
				return err
			}
		}
		return nil
	})
	err := group.Wait()
	r.account.UnusedColumns, r.account.Skipped = summary.UnusedColumns, summary.Skipped
	return cmp.Or(err, readErr)
}

func (r *importRun) read(ctx context.Context, out chan<- chunk) (ingest.Summary, error) {
	var (
		next     chunk
		records  []kg.Record
		size     int
		fraction float64
	)
	send := func() error {
		head, err := r.Store.ReadHead(ctx)
		if err != nil {
			return err
		}
		if next.prepared, err = r.prepare(ctx, head.Epoch, records); err != nil {
			return err
		}
		next.fraction = fraction
		select {
		case out <- next:
			next, records, size = chunk{}, nil, 0
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	options := r.file.Options
	options.Progress = func(read, total int64) { fraction = float64(read) / float64(max(total, 1)) }
	summary, err := ingest.Read(ctx, r.file.Path, options, func(row ingest.Row) error {
		if next.take(row) {
			records, size = append(records, row.Record), size+len(row.Record.Text)+32*len(row.Record.Descriptors)
		}
		if len(records)+len(next.rejections) >= batchRows || size >= batchBytes {
			return send()
		}
		return nil
	})
	if err != nil {
		return summary, err
	}
	fraction = 1
	return summary, send()
}

// take notes what is wrong with a row, and reports whether it is a review all the same.
func (c *chunk) take(row ingest.Row) bool {
	if row.Rejection = row.WhyNoReview(); row.Rejection != "" {
		c.rejections = append(c.rejections, kg.RowNote{Source: row.Source, Line: row.Line, Cause: row.Rejection})
		return false
	}
	for _, warning := range row.Warnings {
		c.warnings = append(c.warnings, kg.RowNote{Source: row.Source, Line: row.Line, Cause: warning})
	}
	c.positions = append(c.positions, kg.RowNote{Source: row.Source, Line: row.Line})
	c.warned += min(len(row.Warnings), 1)
	return true
}

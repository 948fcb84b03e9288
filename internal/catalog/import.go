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
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/money"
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
	// Syncs withdraws the seller's offers that are not among them, unless that is most and WithdrawsMost is unset.
	Syncs         bool `json:"syncs,omitempty"`
	WithdrawsMost bool `json:"withdrawsMost,omitempty"`
}

// Validate refuses a mode that the options give no meaning.
func (m Mode) Validate(options ingest.Options) error {
	switch {
	case m.Syncs && options.Seller == "":
		return kg.InvalidField("sync", "--sync withdraws a shop's offers, and so needs --seller")
	case m.WithdrawsMost && !m.Syncs:
		return kg.InvalidField("withdrawMost", "--withdraw-most goes with --sync")
	}
	return nil
}

// File is one import.
type File struct {
	Path    string
	Options ingest.Options
	// TrustEarlier skips a file that was imported to its end before, and goes by that account.
	TrustEarlier bool
	Mode
	// Importer, if set, may make the database anew, which nobody else is using. It does not go with a seller.
	Importer store.Importer
	// Follower, if set, is given the graph that the Importer makes.
	Follower store.Follower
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
	run, err := s.newRun(ctx, file)
	if err != nil {
		return nil, err
	}
	earlier, err := store.Get[kg.Import](ctx, s.Store.Reader, kg.KindImport, run.account.ID)
	if err != nil && kg.CodeOf(err) != kg.NotFound {
		return nil, err
	}
	if earlier != nil && earlier.Complete && file.TrustEarlier {
		earlier.Present, earlier.Added, earlier.WinesAdded, earlier.ReviewsAdded = earlier.Present+earlier.Added, 0, 0, 0
		earlier.Updated, earlier.Filled, earlier.Withdrawn, earlier.Changes = 0, 0, 0, nil
		return earlier, nil
	}
	run.rerun = earlier != nil
	if err = run.do(ctx); err != nil && file.Importer != nil {
		return nil, err // None of it will be kept.
	}
	return &run.account, err
}

func (s *Service) newRun(ctx context.Context, file File) (*importRun, error) {
	rates, err := s.Currency.Current(ctx)
	if err := cmp.Or(err, file.Validate(file.Options)); err != nil {
		return nil, err
	}
	if file.Options.Currency == "" && rates.Currency() != money.USD {
		file.Options.Currency = rates.Currency()
	}
	run := &importRun{
		Service: s, file: file, wouldAdd: map[kg.ID]bool{},
		account: kg.Import{Name: file.Name(), CreatedAt: time.Now().UTC(), DryRun: file.DryRun},
	}
	if run.account.ID, err = importID(file); err != nil || file.Options.Seller == "" {
		return run, err
	}
	return run, s.followLatestFeed(ctx, &run.account, file.Options.Seller)
}

func (r *importRun) do(ctx context.Context) (err error) {
	var unlisted []kg.ID
	if r.file.Syncs {
		if unlisted, err = r.unlisted(ctx); err != nil {
			return err
		}
	}
	for _, step := range []func(context.Context) error{r.beginOffline, r.readAndWrite, r.writeOffline} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if err := r.withdraw(ctx, unlisted); err != nil || r.file.DryRun {
		return err
	}
	if err := r.warnOfSuspectPrices(ctx, r.Store.Reader); err != nil {
		return err
	}
	r.account.Complete = true
	_, err = r.Store.Write(ctx, func(tx *store.Tx) error { return r.record(ctx, tx) })
	return err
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

	// offline plans all the batches, if they go to the Importer.
	offline *identity.Planner

	pricedRows []pricedRow
}

// readAndWrite parses one batch while it tags and scores the last, and writes the one before.
func (r *importRun) readAndWrite(ctx context.Context) error {
	var (
		parsed, chunks = make(chan chunk), make(chan chunk, 1)
		summary        ingest.Summary
		readErr        error
	)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(parsed)
		// What was read before a fault in the file is still written.
		summary, readErr = r.read(ctx, parsed)
		return nil
	})
	group.Go(func() error {
		defer close(chunks)
		return r.prepareEach(ctx, parsed, chunks)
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

func (r *importRun) prepareEach(ctx context.Context, in <-chan chunk, out chan<- chunk) error {
	for c := range in {
		head, err := r.Store.ReadHead(ctx)
		if err != nil {
			return err
		}
		if c.prepared, err = r.prepare(ctx, head.Epoch, c.records); err != nil {
			return err
		}
		if err := pass(ctx, c, out); err != nil {
			return err
		}
	}
	return nil
}

func pass(ctx context.Context, c chunk, out chan<- chunk) error {
	select {
	case out <- c:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *importRun) read(ctx context.Context, out chan<- chunk) (ingest.Summary, error) {
	var (
		next     = newChunk()
		fraction float64
	)
	send := func() error {
		full := next
		full.fraction, next = fraction, newChunk()
		return pass(ctx, full, out)
	}
	options := r.file.Options
	options.Progress = func(read, total int64) { fraction = float64(read) / float64(max(total, 1)) }
	summary, err := ingest.Read(ctx, r.file.Path, options, func(row ingest.Row) error {
		if next.take(row, r.account.SellerID); next.rows >= batchRows || next.size >= batchBytes {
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

package customers

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// One transaction writes about batchEvents, or takes an import from undoBatch customers.
const (
	batchEvents = 10_000
	undoBatch   = 500
)

// Run says how to import, and who hears of it.
type Run struct {
	// IsDry accounts for the rows, and writes nothing.
	IsDry bool
	// Progress, if set, hears after each batch.
	Progress func(fraction float64)
	// Rejected, if set, hears of every rejected row, where the account keeps only the first.
	Rejected func(kg.RowNote)
}

// Import writes a file's events. Each batch commits on its own and repeats change nothing, so an
// import that was interrupted is run again.
func (s *Service) Import(ctx context.Context, view *mirror.View, c *Content, run Run) (*kg.Import, error) {
	account := &kg.Import{
		Identity: kg.Identity{ID: c.id()}, Name: c.file.Options.Name, CreatedAt: time.Now().UTC(), DryRun: run.IsDry,
		Seller: c.file.Options.Seller, Rows: len(c.events) + len(c.rejections), UnusedColumns: c.summary.UnusedColumns, Skipped: c.summary.Skipped,
	}
	groups, rejections := c.findWines(view)
	for done := 0; done < len(groups); {
		batch := firstBatch(groups[done:])
		p, err := s.importBatch(ctx, account, batch)
		if err != nil {
			return nil, err
		}
		account.Added, account.Present, account.Repeated = account.Added+p.added, account.Present+p.present, account.Repeated+p.repeated
		rejections, done = append(rejections, p.rejections...), done+len(batch)
		if run.Progress != nil {
			run.Progress(float64(done) / float64(len(groups)))
		}
	}
	slices.SortStableFunc(rejections, func(a, b rejection) int { return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.line, b.line)) })
	notes := notesOf(rejections)
	for i := 0; i < len(notes) && run.Rejected != nil; i++ {
		run.Rejected(notes[i])
	}
	account.Rejected, account.Rejections = len(notes), notes[:min(len(notes), kg.MaxRowNotes)]
	if account.Complete = true; run.IsDry {
		return account, nil
	}
	_, err := s.store.Write(ctx, func(tx *store.Tx) error { return keepAccount(ctx, tx, account, account.Added > 0) })
	return account, err
}

// id is the same for the same events, however they were saved.
func (c *Content) id() kg.ID {
	hash := sha256.New()
	for _, e := range c.events {
		rating := -1.0
		if e.Rating != nil {
			rating = *e.Rating
		}
		fmt.Fprintf(hash, "%q %q %q %s %g %d\n", e.Customer, e.Seller, e.SKU, e.Kind, rating, e.Date.UnixMicro())
	}
	return kg.MintID(kg.KindInteractionImport, string(hash.Sum(nil)))
}

func (c *Content) findWines(view *mirror.View) ([][]Event, []rejection) {
	var all byCustomer
	wines, rejections := newWineFinder(view), slices.Clone(c.rejections)
	for _, e := range c.events {
		// One column serves for both.
		if id := kg.ID(e.SKU); id.Is(kg.KindWine) && view.KindOf(id) == kg.KindWine {
			e.WineID = id
		}
		if err := wines.find(&e); err != nil {
			rejections = append(rejections, rejection{e.source, e.line, err})
		} else {
			all.add(e)
		}
	}
	return all.groups, rejections
}

func firstBatch(groups [][]Event) [][]Event {
	size := 0
	for i, events := range groups {
		if size += len(events); size >= batchEvents {
			return groups[:i+1]
		}
	}
	return groups
}

func (s *Service) importBatch(ctx context.Context, account *kg.Import, batch [][]Event) (p *plan, err error) {
	if account.DryRun {
		return makePlan(ctx, s.store.Reader, account.ID, batch)
	}
	_, err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if p, err = makePlan(ctx, tx.Reader, account.ID, batch); err != nil || len(p.changes) == 0 {
			return err
		}
		if err := keepAccount(ctx, tx, account, true); err != nil {
			return err
		}
		return tx.ChangeCustomers(ctx, p.changes)
	})
	return p, err
}

// keepAccount stores the account. That of an earlier, complete run stays unless this one has news.
func keepAccount(ctx context.Context, tx *store.Tx, account *kg.Import, hasNews bool) error {
	stored, err := store.Get[kg.Import](ctx, tx.Reader, kg.KindInteractionImport, account.ID)
	switch {
	case kg.CodeOf(err) == kg.NotFound:
		return tx.Create(ctx, account)
	case err != nil || stored.Complete && !hasNews:
		return err
	}
	return tx.Update(ctx, account)
}

// Imports lists the files of interactions, newest first.
func (s *Service) Imports(ctx context.Context) ([]*kg.Import, error) {
	return s.store.InteractionImports(ctx)
}

// Undone accounts for the events of an import that was undone.
type Undone struct {
	ID      kg.ID  `json:"id"`
	Name    string `json:"name"`
	Removed int    `json:"removed"`
	// Kept events also came in another file, or from a client.
	Kept int `json:"kept"`
}

// Undo takes an import back, with the customers that only it brought. If interrupted, it is run again.
func (s *Service) Undo(ctx context.Context, id kg.ID) (Undone, error) {
	undone := Undone{ID: id}
	for {
		var left []kg.ID
		_, err := s.store.Write(ctx, func(tx *store.Tx) error {
			account, err := store.Get[kg.Import](ctx, tx.Reader, kg.KindInteractionImport, id)
			if kg.CodeOf(err) == kg.NotFound {
				return kg.Errorf(kg.NotFound, "there is no import of interactions with the ID %.80q", id)
			} else if err != nil {
				return err
			}
			undone.Name, account.Complete = account.Name, false
			if left, err = tx.CustomersFrom(ctx, id); err != nil {
				return err
			}
			if len(left) == 0 {
				return tx.Delete(ctx, id)
			}
			return tx.Update(ctx, account)
		})
		if err != nil || len(left) == 0 {
			return undone, err
		}
		for batch := range slices.Chunk(left, undoBatch) {
			var removed, kept int
			_, err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
				removed, kept, err = tx.DropSource(ctx, batch, id)
				return err
			})
			if err != nil {
				return undone, err
			}
			undone.Removed, undone.Kept = undone.Removed+removed, undone.Kept+kept
		}
	}
}

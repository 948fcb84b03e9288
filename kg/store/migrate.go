package store

import (
	"context"
	"fmt"

	"github.com/winegraph/winegraph/kg"
)

// Migration takes a graph from the format before to another, in steps.
type Migration struct {
	To int64
	// Step does the part after a checkpoint, which is empty at first. It returns the next checkpoint,
	// or an empty one at the end. Its writes commit together with that, so none is ever done twice.
	Step func(ctx context.Context, tx *Tx, checkpoint string) (next string, err error)
}

// Migrate brings the graph to this build's Format. Any number of processes may run it at once, and
// take turns at the steps. If all are killed, the next goes on from the last checkpoint.
//
// The first step already marks the graph with its new format, so that older builds refuse it.
func (s *Store) Migrate(ctx context.Context, migrations []Migration, progress func(to int64, checkpoint string)) error {
	for {
		head, err := s.ReadHead(ctx)
		if err != nil || head.isCurrent() {
			return err
		}
		err = s.Locked(ctx, func(tx *Tx) error { return tx.migrate(ctx, migrations, progress) })
		if err != nil {
			return err
		}
	}
}

func (tx *Tx) migrate(ctx context.Context, migrations []Migration, progress func(int64, string)) error {
	head := tx.Head
	if head.isCurrent() {
		return nil
	}
	to, checkpoint := head.Format, head.Migration
	if checkpoint == "" {
		to++
	}
	for _, m := range migrations {
		if m.To != to {
			continue
		}
		progress(to, checkpoint)
		next, err := m.Step(ctx, tx, checkpoint)
		if err != nil {
			return fmt.Errorf("migrate the graph to format %d: %w", to, err)
		}
		tx.Updated(settingPrefix + "format")
		if next == "" {
			tx.ChangedEverything()
		}
		return tx.exec(ctx, `MATCH (h:Winegraph) SET h.format = $format, h.migration = $next`, Params{"format": to, "next": orNull(next)})
	}
	if head.Format > Format {
		return errNewerFormat(head.Format)
	}
	return kg.Errorf(kg.Conflict, "the graph needs a migration to format %d, which this command does not make", to)
}

func (h Head) isCurrent() bool { return h.Format == Format && h.Migration == "" }

// checkFormat stops a process that was running when another changed the graph's format.
func (h Head) checkFormat() error {
	switch {
	case h.Format > Format:
		return errNewerFormat(h.Format)
	case !h.isCurrent():
		return kg.Errorf(kg.Unavailable, "the graph is being migrated to a new format; try again when that has ended")
	}
	return nil
}

func errNewerFormat(format int64) error {
	return kg.Errorf(kg.Conflict, "this graph has format %d, and this winegraph reads up to %d; upgrade winegraph", format, Format)
}

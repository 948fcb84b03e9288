package catalog

import (
	"context"
	"errors"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

// Check reads the file to its end, so that a fault anywhere in it is found before a row is written.
// A file whose every row is rejected has such a fault.
func (f File) Check(ctx context.Context) error {
	var firstRejected *ingest.Row
	accepted := false
	_, err := ingest.Read(ctx, f.Path, f.Options, func(row ingest.Row) error {
		if row.Rejection == "" {
			accepted = true
		} else if firstRejected == nil {
			firstRejected = new(row)
		}
		return nil
	})
	if row := firstRejected; err == nil && !accepted && row != nil {
		return kg.Errorf(kg.Invalid, "%s: every row is rejected; the first, at line %d, because %s", row.Source, row.Line, row.Rejection)
	}
	return err
}

// Glance reads only as far as the first row, which finds most faults at once.
func (f File) Glance(ctx context.Context) error {
	errSeen := errors.New("seen")
	if _, err := ingest.Read(ctx, f.Path, f.Options, func(ingest.Row) error { return errSeen }); !errors.Is(err, errSeen) {
		return err
	}
	return nil
}

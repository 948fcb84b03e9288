package model

import (
	"strings"

	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

// ImportOptions settle what an uploaded file leaves open.
type ImportOptions struct {
	Map                                                         []ColumnMapping
	Encoding, DateOrder, Decimal, Currency, Publication, Seller *string
	DryRun, RestoreDeleted, Sync, WithdrawMost                  bool
	Scale                                                       *float64
}

// ColumnMapping names the column of a field.
type ColumnMapping struct{ Field, Column string }

// Mode is what to do with the rows. The options may be nil.
func (o *ImportOptions) Mode() catalog.Mode {
	if o == nil {
		return catalog.Mode{}
	}
	return catalog.Mode{DryRun: o.DryRun, RestoresDeleted: o.RestoreDeleted, Syncs: o.Sync, WithdrawsMost: o.WithdrawMost}
}

// Reading is the options as the reader takes them. They may be nil.
func (o *ImportOptions) Reading() ingest.Options {
	if o == nil {
		return ingest.Options{}
	}
	options := ingest.Options{
		Map: map[string]string{}, Encoding: orZero(o.Encoding), DateOrder: cell.DateOrder(strings.ToLower(orZero(o.DateOrder))),
		Decimal: orZero(o.Decimal), Scale: orZero(o.Scale), Currency: orZero(o.Currency), Publication: orZero(o.Publication),
		Seller: orZero(o.Seller),
	}
	for _, mapping := range o.Map {
		options.Map[mapping.Field] = mapping.Column
	}
	return options
}

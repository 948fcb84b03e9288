package identity

import (
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
)

// WinesOf gives each record the wine that an import of them all into an empty graph would.
func WinesOf(deriver *facts.Deriver, records []kg.Record) []kg.ID {
	p, ids := newPlanner(deriver, ""), make([]kg.ID, len(records))
	for i := range records {
		wine, _ := p.wine(new(NewEntry(deriver, &records[i], Tags{})))
		ids[i] = wine.ID
	}
	return ids
}

package ingest

import (
	"io"
	"maps"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/page"
	"github.com/winegraph/winegraph/kg/ingest/table"
)

// readPage makes a row of each review on a saved page, numbered in the page's order.
func (o Options) readPage(html io.Reader) ([]table.Row, error) {
	profiles, err := page.Profiles(o.Profiles...)
	if err != nil {
		return nil, err
	}
	found, err := page.Parse(html, "", profiles)
	switch {
	case kg.CodeOf(err) == kg.NotFound:
		return nil, table.Foreignf("%v", err)
	case err != nil:
		return nil, err
	case len(found.Reviews) == 0:
		return nil, table.Foreignf("the page only links to reviews; give its address to winegraph scrape, or save those pages")
	}
	rows := make([]table.Row, len(found.Reviews))
	for i, review := range found.Reviews {
		rows[i] = table.Row{Line: i + 1, Header: &table.Header{Names: slices.Sorted(maps.Keys(review))}}
		for _, name := range rows[i].Header.Names {
			rows[i].Cells = append(rows[i].Cells, review[name])
		}
	}
	return rows, nil
}

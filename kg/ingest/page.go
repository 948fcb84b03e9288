package ingest

import "github.com/winegraph/winegraph/kg/ingest/table"

func readPage([]byte) ([]table.Row, error) { return nil, table.Foreignf("pages are not read") }

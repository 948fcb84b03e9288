package cli

import (
	"fmt"

	"github.com/winegraph/winegraph/ml/table"
)

// printTables writes each table as a line of JSON, or laid out for people.
func (p *program) printTables(tables ...table.Table) (err error) {
	for i := 0; i < len(tables) && err == nil; i++ {
		switch {
		case p.json:
			err = p.printJSON(tables[i])
		case i == 0:
			_, err = fmt.Fprint(p.out, tables[i])
		default:
			_, err = fmt.Fprint(p.out, "\n", tables[i])
		}
	}
	return err
}

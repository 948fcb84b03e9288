package cli

import (
	"encoding/json"
	"fmt"
	"os"

	"golang.org/x/term"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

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

// printJSON writes one line.
func (p *program) printJSON(result any) error {
	encoder := json.NewEncoder(p.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// count writes a number with commas.
func count(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

package cli

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/term"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/winegraph/winegraph/ml/eval/table"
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
	if wrapped, ok := stream.(interruptibleWriter); ok {
		stream = wrapped.out
	}
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// writeWhole leaves an earlier file as it is until the new one is whole and on disk, and keeps
// a private one private. The path - is standard output.
func (p *program) writeWhole(ctx context.Context, path string, mode os.FileMode, write func(io.Writer) error) error {
	if path == "-" {
		return write(p.out)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draft, flags := path+"."+rand.Text()[:8]+".partial", os.O_WRONLY|os.O_CREATE|os.O_EXCL
	if earlier, err := os.Stat(path); err == nil && earlier.Mode().IsRegular() {
		mode &= earlier.Mode() | 0o600
	} else if err == nil {
		draft, flags = path, os.O_WRONLY // A pipe or a device is written to, never replaced.
	}
	file, err := os.OpenFile(draft, flags, mode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	if draft == path {
		return errors.Join(write(interruptibleWriter{ctx, file}), file.Close())
	}
	defer os.Remove(draft)
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

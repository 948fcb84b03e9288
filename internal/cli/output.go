package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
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
	earlier, err := os.Stat(path)
	if err == nil && !earlier.Mode().IsRegular() {
		return writeToDevice(ctx, path, write)
	} else if err == nil {
		mode &= earlier.Mode() | 0o600
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(mode))
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer file.Cleanup() //nolint:errcheck // It removes only an unfinished file, whose failure is returned.
	if err := write(file); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

// writeToDevice writes to a pipe or a device, which must not be replaced.
func writeToDevice(ctx context.Context, path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return errors.Join(write(interruptibleWriter{ctx, file}), file.Close())
}

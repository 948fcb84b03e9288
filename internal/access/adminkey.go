package access

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// AdminKey reads the key in a file, which it first makes, for its owner alone, if there is none.
func AdminKey(path string) (string, error) {
	stored, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = writeOnce(path, newSecret()+"\n"); err == nil {
			stored, err = os.ReadFile(path)
		}
	}
	key := strings.TrimSpace(string(stored))
	if err == nil && key == "" {
		err = kg.Errorf(kg.Invalid, "%s is empty; delete it to get a new admin key", path)
	}
	return key, err
}

// writeOnce has the file appear whole. Of two servers that start at once, the first one wins.
func writeOnce(path, content string) error {
	draft, err := os.CreateTemp(filepath.Dir(path), "*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

package ingest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/table"
)

// Files expands each folder among paths to the data files below it, sorted, and drops repeats.
// A file that is named outright is kept whatever its extension.
func Files(paths []string) ([]string, error) {
	var files []string
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := filesAt(path)
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, kg.Errorf(kg.Invalid, "%s: %v", path, failure.Err)
		} else if err != nil {
			return nil, err
		}
		for _, file := range found {
			if clean := filepath.Clean(file); !seen[clean] {
				seen[clean] = true
				files = append(files, file)
			}
		}
	}
	return files, nil
}

func filesAt(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	var files []string
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && table.IsClutter(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && !table.IsClutter(entry.Name()) && hasDataExtension(name):
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = kg.Errorf(kg.Invalid, "%s holds no CSV, TSV, JSON, workbook, Parquet, XML or HTML file", path)
	}
	return files, err
}

func hasDataExtension(name string) bool {
	return slices.Contains([]string{
		".csv", ".tsv", ".tab", ".json", ".jsonl", ".ndjson", ".xlsx", ".xlsm", ".parquet", ".html", ".htm", ".xml", ".gz", ".zip",
		// These are refused with advice, which is better than passing them over.
		".xls", ".xlsb", ".ods", ".numbers",
	}, strings.ToLower(filepath.Ext(name)))
}

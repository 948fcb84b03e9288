package scrape

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/page"
)

// journalLife is how long after its last page an unfinished crawl is still taken up again.
const journalLife = 7 * 24 * time.Hour

// entry is a line of the journal: a page that was read, or a pause that a site asked for.
type entry struct {
	Address string        `json:"address,omitempty"`
	Reviews []page.Review `json:"reviews,omitempty"`
	Links   []link        `json:"links,omitempty"`

	Site      string    `json:"site,omitempty"`
	NotBefore time.Time `json:"notBefore,omitzero"`
}

// journal records a crawl as it goes, so that no page is fetched twice.
type journal struct{ file *os.File }

func openJournal(path string, restart bool) (journal, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return journal{}, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return journal{}, err
	}
	if syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		return journal{}, errors.Join(kg.Errorf(kg.Conflict, "these addresses are being scraped already"), file.Close())
	}
	info, err := file.Stat()
	if err == nil && (restart || time.Since(info.ModTime()) > journalLife) {
		err = file.Truncate(0)
	}
	if err != nil {
		return journal{}, errors.Join(err, file.Close())
	}
	return journal{file}, nil
}

// replay visits each entry, and cuts off one that a crash left unfinished.
func (j journal) replay(visit func(entry) error) error {
	lines := bufio.NewReader(j.file)
	for whole := int64(0); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		var next entry
		if intact := err == nil && json.Unmarshal(line, &next) == nil; !intact {
			return j.file.Truncate(whole)
		}
		if err := visit(next); err != nil {
			return err
		}
		whole += int64(len(line))
	}
}

func (j journal) add(next entry) error { return json.NewEncoder(j.file).Encode(next) }

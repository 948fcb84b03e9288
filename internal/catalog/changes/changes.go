// Package changes tells clients what has been written to the graph, by any replica.
package changes

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/singleflight"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

const (
	// entriesPerRead is small because one entry of an import lists thousands of IDs.
	entriesPerRead = 32
	// maxPageIDs ends a page early, after the entry that passes it.
	maxPageIDs = 50_000
)

// Log reads the change log. It is safe for concurrent use.
type Log struct {
	Store  *store.Store
	Mirror *mirror.Mirror

	reads singleflight.Group
}

// Page is a stretch of the log.
type Page struct {
	Entries []kg.Change
	// Version is where the next page begins.
	Version int64
	HasMore bool
	// Resync is set if the log cannot tell what changed, so the client must read everything again.
	Resync bool
}

// Since lists up to size entries after a version, with only the IDs that clients can fetch.
func (l *Log) Since(ctx context.Context, after int64, size int) (*Page, error) {
	if err := kg.CheckPageSize("first", size); err != nil {
		return nil, err
	}
	view, err := l.Mirror.Latest(ctx)
	if err != nil {
		return nil, err
	}
	page, head := &Page{Version: after}, view.Version()
	resync := &Page{Version: head, Resync: true}
	if after < 0 || after > head {
		return resync, nil
	}
	var unread []kg.Change
	for ids := 0; page.Version < head && len(page.Entries) < size && ids < maxPageIDs; unread = unread[1:] {
		if len(unread) == 0 {
			if unread, err = l.read(ctx, page.Version, entriesPerRead); err != nil {
				return nil, err
			}
		}
		if len(unread) == 0 || unread[0].Everything {
			return resync, nil
		}
		entry := unread[0]
		entry.Added, entry.Updated, entry.Removed = public(entry.Added), public(entry.Updated), public(entry.Removed)
		page.Entries, page.Version = append(page.Entries, entry), entry.Version
		ids += len(entry.Added) + len(entry.Updated) + len(entry.Removed)
	}
	page.HasMore = page.Version < head
	return page, nil
}

func public(ids []kg.ID) []kg.ID {
	return slices.DeleteFunc(slices.Clone(ids), func(id kg.ID) bool { return !id.Kind().IsPublic() })
}

// read returns the entries right after a version that is not the newest, or none if they have been
// pruned. Subscribers wake together, so they share one query, and must not change its result.
func (l *Log) read(ctx context.Context, after int64, limit int) ([]kg.Change, error) {
	read := l.reads.DoChan(fmt.Sprint(after, limit), func() (any, error) {
		return l.Store.Changes(context.WithoutCancel(ctx), after, limit)
	})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case result := <-read:
		if entries := result.Val.([]kg.Change); len(entries) > 0 && entries[0].Version == after+1 {
			return entries, result.Err
		}
		return nil, result.Err
	}
}

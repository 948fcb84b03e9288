package store

import (
	"context"
	"encoding/base64"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// Position is how far the database's history has come, by our count and by Neo4j's. The two move
// in step until somebody writes directly over Bolt.
type Position struct {
	Head
	// Bookmark moves with every commit to the database, ours or not.
	Bookmark string
}

// Poll reads the position without waiting for writers. Its bookmark may include a commit of ours
// that its head does not.
func (s *Store) Poll(ctx context.Context) (p Position, err error) {
	session := s.session(ctx, neo4j.AccessModeRead)
	defer session.Close(ctx)
	p.Head, err = Reader{run: func(ctx context.Context, cypher string, params Params, each func([]any) error) error {
		result, err := session.Run(ctx, cypher, params)
		return drain(ctx, result, err, each)
	}}.ReadHead(ctx)
	p.Bookmark = strings.Join(session.LastBookmarks(), " ")
	return p, explain(err)
}

// PollExactly reads the position between two of our writes.
func (s *Store) PollExactly(ctx context.Context) (p Position, err error) {
	err = s.Locked(ctx, func(*Tx) (err error) {
		p, err = s.Poll(ctx)
		return err
	})
	return p, err
}

// Follows reports whether every commit since an earlier position is known to be ours.
func (p Position) Follows(earlier Position) bool {
	if p.Graph != earlier.Graph || p.Version < earlier.Version {
		return false
	}
	ours := p.Version - earlier.Version + p.SchemaCommits - earlier.SchemaCommits
	all, counted := p.commitsSince(earlier)
	return counted && all == ours
}

// Bypasses reports whether some commit since an earlier position is known not to be ours. Both
// positions must be exact.
func (p Position) Bypasses(earlier Position) bool {
	if _, counted := p.commitsSince(earlier); counted {
		return !p.Follows(earlier)
	}
	return p.Version <= earlier.Version
}

// commitsSince counts by the bookmarks, since Neo4j has no other count. It does not promise their
// layout, and a cluster may give several.
func (p Position) commitsSince(earlier Position) (commits int64, counted bool) {
	if p.Bookmark == earlier.Bookmark {
		return 0, true
	}
	database, last := readBookmark(p.Bookmark)
	earlierDatabase, first := readBookmark(earlier.Bookmark)
	return last - first, database != "" && database == earlierDatabase
}

// readBookmark takes apart the PackStream of [UUID, transaction], [].
func readBookmark(bookmark string) (database string, transaction int64) {
	const databaseBytes = 19
	packed, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(bookmark, "FB:"))
	if err != nil || len(packed) < databaseBytes+2 || packed[0] != 0x91 || packed[len(packed)-1] != 0x90 {
		return "", 0
	}
	number := packed[databaseBytes : len(packed)-1]
	// All but the smallest integers begin with a byte that gives their width.
	for _, digit := range number[min(1, len(number)-1):] {
		transaction = transaction<<8 | int64(digit)
	}
	return string(packed[:databaseBytes]), transaction
}

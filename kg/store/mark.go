package store

import (
	"context"
	"encoding/base64"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// Mark moves with every commit to the database, ours or not. It is Neo4j's bookmark.
type Mark string

// Pulse reads the head and the mark.
func (s *Store) Pulse(ctx context.Context) (head Head, mark Mark, err error) {
	session := s.session(ctx, neo4j.AccessModeRead)
	defer session.Close(ctx)
	head, err = Reader{run: func(ctx context.Context, cypher string, params Params, each func([]any) error) error {
		result, err := session.Run(ctx, cypher, params)
		return drain(ctx, result, err, each)
	}}.ReadHead(ctx)
	return head, Mark(strings.Join(session.LastBookmarks(), " ")), explain(err)
}

// Follows reports whether exactly that many commits came after an earlier mark. Neo4j has no
// other count of them and does not promise the layout of a bookmark, so false may mean unknown.
func (m Mark) Follows(earlier Mark, commits int64) bool {
	database, last := m.read()
	sameDatabase, first := earlier.read()
	return m == earlier && commits == 0 || database != "" && database == sameDatabase && last-first == commits
}

// read takes apart the PackStream of [UUID, transaction], [].
func (m Mark) read() (database string, transaction int64) {
	const databaseBytes = 19
	packed, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(string(m), "FB:"))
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

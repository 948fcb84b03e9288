package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

// Bookmarks let another driver see everything that this Store has written or read.
func (s *Store) Bookmarks() neo4j.BookmarkManager { return s.bookmarks }

// lateIndexes are those that no import needs, by name. Filling one afterwards is far cheaper than
// keeping it up during a first import.
func lateIndexes() map[string]string {
	indexes := map[string]string{
		"review_text": fullTextIndex("review_text", "Review", "text"),
		"wine_titles": fullTextIndex("wine_titles", "Wine", "title"),
	}
	for kind, properties := range map[kg.Kind][]string{
		kg.KindReview: {"points", "price"}, kg.KindWine: {"title", "vintage", "points", "price"},
		kg.KindWinery: {"name"}, kg.KindRegion: {"name"}, kg.KindVariety: {"name"}, kg.KindDescriptor: {"name"},
		kindReceipt: {"id", "at"}, kindRetired: {"review"},
	} {
		for _, property := range properties {
			indexes[strings.ToLower(string(kind))+"_"+property] = rangeIndex(kind, property)
		}
	}
	return indexes
}

// An eventually consistent index is updated after a commit, not within it.
func fullTextIndex(name, label, property string) string {
	return fmt.Sprintf("CREATE FULLTEXT INDEX %s IF NOT EXISTS FOR (n:%s) ON EACH [n.%s] OPTIONS {indexConfig: "+
		"{`fulltext.analyzer`: 'standard-folding', `fulltext.eventually_consistent`: true}}", name, label, property)
}

// CreateLateIndexes has Neo4j fill the missing ones in the background. It reports whether any is
// still being filled.
func (s *Store) CreateLateIndexes(ctx context.Context) (filling bool, err error) {
	missing, filling, err := s.missingIndexes(ctx)
	if err != nil || len(missing) == 0 {
		return filling, err
	}
	// A schema change is a commit of its own. Counting it under the lock keeps followers from taking
	// it for a direct write, and cancelling halfway would leave it uncounted.
	ctx = context.WithoutCancel(ctx)
	return true, s.Locked(ctx, func(tx *Tx) error {
		if missing, _, err = s.missingIndexes(ctx); err != nil || len(missing) == 0 {
			return err
		}
		if err := s.apply(ctx, nil, missing...); err != nil {
			return fmt.Errorf("create indexes: %w", err)
		}
		tx.Updated(settingPrefix + "indexes")
		return tx.exec(ctx, `MATCH (h:Winegraph) SET h.schemaCommits = coalesce(h.schemaCommits, 0) + 1`, nil)
	})
}

func (s *Store) missingIndexes(ctx context.Context) (statements []string, filling bool, err error) {
	missing := lateIndexes()
	err = s.run(ctx, `SHOW INDEXES YIELD name, state`, nil, func(row []any) error {
		delete(missing, as[string](row[0]))
		filling = filling || row[1] == "POPULATING"
		return nil
	})
	return slices.Sorted(maps.Values(missing)), filling, err
}

// AwaitIndexes waits until every index can be used.
func (s *Store) AwaitIndexes(ctx context.Context) error {
	return s.run(ctx, `CALL db.awaitIndexes(3600)`, nil, nil)
}

// ServerVersion is Neo4j's release and edition, such as "5.26.30 community".
func (s *Store) ServerVersion(ctx context.Context) (version string, err error) {
	err = s.run(ctx, `CALL dbms.components() YIELD name, versions, edition WHERE name = 'Neo4j Kernel'
		RETURN versions[0] + ' ' + edition`, nil, func(row []any) error {
		version = as[string](row[0])
		return nil
	})
	return version, err
}

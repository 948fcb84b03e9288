package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

// Format is the version of the graph's layout that this build reads and writes.
const Format = 2

// The head marks the database as ours, and is the lock that every write takes first.
const kindHead kg.Kind = "Winegraph"

func schema() []string {
	statements := []string{
		uniqueness("Change", "version"),
		uniqueness(kindHead, "id"),
		uniqueness(kindSetting, "id"),
		uniqueness(KindKey, "id"),
		uniqueness(kg.KindCustomer, "id"),
		uniqueness(kg.KindCustomer, "key"),
		uniqueness(kg.KindInteractionImport, "id"),
		uniqueness(kindRemovedWine, "id"),
		rangeIndex(kg.KindWine, "key"),
		rangeIndex(kg.KindReview, "key"),
		rangeIndex(kg.KindOffer, "key"),
		rangeIndex(kg.KindListing, "key"),
		rangeIndex(kg.KindReview, "url"),
		rangeIndex(kg.KindReview, "sourceId"),
		rangeIndex(kg.KindWinery, "key"),
		rangeIndex(kg.KindWinery, "otherKeys"),
		rangeIndex(kg.KindRegion, "key"),
		rangeIndex(kg.KindReview, "peerPrice"),
		rangeIndex(kg.KindReview, "priceWinery"),
		rangeIndex(kindRetired, "fingerprint"),
		rangeIndex(kg.KindJob, "state"),
		rangeIndex(kg.KindImage, "hash"),
		rangeIndex(kg.KindRendering, "promptId"),
		// A database's first full-text index takes an extra commit, which followers could not account for later.
		fullTextIndex("descriptor_glosses", "Descriptor", "gloss"),
	}
	for _, schema := range kg.Schemas(kg.Indexed, kg.Document) {
		statements = append(statements, uniqueness(schema.Kind, "id"))
	}
	for _, kind := range kindsWithFormerIDs {
		statements = append(statements, rangeIndex(kind, "formerIds"))
	}
	return statements
}

func uniqueness(kind kg.Kind, property string) string {
	return fmt.Sprintf("CREATE CONSTRAINT %s_%s IF NOT EXISTS FOR (n:%s) REQUIRE n.%[2]s IS UNIQUE",
		strings.ToLower(string(kind)), property, kind)
}

func rangeIndex(kind kg.Kind, property string) string {
	return fmt.Sprintf("CREATE INDEX %s_%s IF NOT EXISTS FOR (n:%s) ON (n.%[2]s)", strings.ToLower(string(kind)), property, kind)
}

func (s *Store) prepare(ctx context.Context) error {
	var (
		marker              map[string]any
		occupied, restoring bool
	)
	// In this order, a marker that another first start writes meanwhile is not taken for foreign data.
	err := s.run(ctx, `WITH EXISTS { () } AS occupied OPTIONAL MATCH (h:Winegraph) RETURN occupied, properties(h), EXISTS { (:Restoring) }`, nil,
		func(row []any) error {
			occupied, marker, restoring = as[bool](row[0]), as[map[string]any](row[1]), as[bool](row[2])
			return nil
		})
	digest := schemaDigest()
	switch format := as[int64](marker["format"]); {
	case err != nil:
		return err
	case marker == nil && restoring:
		return kg.Errorf(kg.Conflict, "a restore of this graph is under way or was cut short; let it end, or run `winegraph restore` again")
	case marker == nil && occupied:
		return kg.Errorf(kg.Conflict, "this Neo4j database holds data that winegraph did not write; give winegraph an empty database")
	case format > Format:
		return errNewerFormat(format)
	case marker["schema"] == digest:
		return nil
	}
	if err := s.declare(ctx); err != nil {
		return err
	}
	if occupied {
		// A statement with an index hint fails while that index is being filled.
		if err := s.AwaitIndexes(ctx); err != nil {
			return fmt.Errorf("wait for new indexes: %w", err)
		}
	}
	return s.apply(ctx, Params{"format": Format, "schema": digest}, `
		MERGE (h:Winegraph {id: 'head'})
		ON CREATE SET h.format = $format, h.version = 0, h.epoch = 0, h.graph = randomUUID()
		SET h.schema = $schema`)
}

func schemaDigest() string { return kg.Digest(append(schema(), fmt.Sprint(allNames()))...) }

func (s *Store) declare(ctx context.Context) error {
	if err := s.apply(ctx, allNames(), declareNames...); err != nil {
		return fmt.Errorf("declare labels and properties: %w", err)
	}
	if err := s.apply(ctx, nil, schema()...); err != nil {
		return fmt.Errorf("create constraints: %w", err)
	}
	return nil
}

// apply runs statements in one transaction outside the change log, as schema changes must.
func (s *Store) apply(ctx context.Context, params Params, statements ...string) error {
	session := s.session(ctx, neo4j.AccessModeWrite)
	defer session.Close(ctx)
	_, err := session.ExecuteWrite(ctx, func(tx neo4j.ManagedTransaction) (any, error) {
		for _, statement := range statements {
			result, err := tx.Run(ctx, statement, params)
			if err := drain(ctx, result, err, nil); err != nil {
				return nil, err
			}
		}
		return nil, nil
	})
	return explain(err)
}

// SchemaRules has the statement that creates each constraint and index, by its name.
func (r Reader) SchemaRules(ctx context.Context) (map[string]string, error) {
	rules := map[string]string{}
	for _, listing := range []string{
		`SHOW CONSTRAINTS YIELD name, createStatement`,
		`SHOW INDEXES YIELD name, createStatement, type, owningConstraint WHERE type <> 'LOOKUP' AND owningConstraint IS NULL
		 RETURN name, createStatement`,
	} {
		err := r.run(ctx, listing, nil, func(row []any) error {
			rules[as[string](row[0])] = as[string](row[1])
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return rules, nil
}

package store

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"regexp"
	"slices"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

// Restorer fills an empty graph from a dump. Until Finish the head is labelled Restoring, so that
// nobody writes to half a graph or serves it, and a restore that was cut short can begin again.
type Restorer struct {
	store *Store
	// claim is on the head for as long as no other restore has begun.
	claim string
	// created has the database's own ID for each node of the dump.
	created map[int64]int64
	// offline takes nodes and relationships until Flush, if they go to the importer. There is no store until then.
	offline *offline
}

// BeginRestore returns a kg.Conflict error unless the graph is empty. What a server makes of its
// own accord, such as the wheel, and API keys, count as nothing, and are deleted.
func BeginRestore(ctx context.Context, cfg Config) (*Restorer, error) {
	s, err := connect(cfg)
	if err != nil {
		return nil, err
	}
	r := &Restorer{store: s, claim: rand.Text(), created: map[int64]int64{}}
	if err := r.begin(ctx); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Close drops the connections.
func (r *Restorer) Close() (err error) {
	if r.offline != nil {
		_, err = r.offline.close()
	}
	if r.store != nil {
		err = r.store.Close()
	}
	return err
}

func (r *Restorer) begin(ctx context.Context) error {
	// The first SET takes the write lock, so nothing is written between the look and the claim.
	claimed, err := r.commit(ctx, `
		MATCH (h:Winegraph|Restoring) SET h.version = h.version
		WITH h WHERE h:Restoring OR NOT EXISTS {
			MATCH (n) WHERE NOT `+isBookkeeping+` AND NOT (n:Setting|Descriptor|Subcategory|Category|Job|Key AND n.id IS NOT NULL)
		}
		REMOVE h:Winegraph SET h:Restoring, h.claim = $claim RETURN 1`, Params{})
	if err != nil {
		return err
	}
	if len(claimed) == 0 {
		return kg.Errorf(kg.Conflict, "restore needs an empty graph, and this one holds data; name a new folder with --data, or an empty database")
	}
	for {
		deleted, err := r.step(ctx, `MATCH (n:!Restoring) WITH n LIMIT 2000 DETACH DELETE n RETURN count(*)`, Params{})
		if err != nil || as[int64](deleted[0]) == 0 {
			return err
		}
	}
}

// commit runs a statement in a transaction of its own, and returns its first column. It does not
// retry, since a batch whose commit went unanswered might then be there twice.
func (r *Restorer) commit(ctx context.Context, cypher string, params Params) (column []any, err error) {
	session := r.store.session(ctx, neo4j.AccessModeWrite)
	defer session.Close(ctx)
	params["claim"] = r.claim
	result, err := session.Run(ctx, cypher, params)
	err = drain(ctx, result, err, func(row []any) error {
		column = append(column, row[0])
		return nil
	})
	return column, explain(err)
}

// step runs a statement that returns one row, if the claim still stands.
func (r *Restorer) step(ctx context.Context, cypher string, params Params) ([]any, error) {
	column, err := r.commit(ctx, `
		MATCH (h:Restoring) SET h.version = h.version WITH h WHERE h.claim = $claim
		CALL (h) { `+cypher+` AS result } RETURN result`, params)
	if err == nil && len(column) == 0 {
		err = kg.Errorf(kg.Conflict, "another restore has taken this graph over")
	}
	return column, err
}

// AddNodes creates a batch of nodes.
func (r *Restorer) AddNodes(ctx context.Context, nodes []RawNode) (err error) {
	if r.offline != nil {
		for i := 0; i < len(nodes) && err == nil; i++ {
			r.created[nodes[i].Ref], err = r.offline.addNode(nodes[i])
		}
		return err
	}
	created, err := r.step(ctx,
		`UNWIND $rows AS row CREATE (n:$(row[1])) SET n = row[2] RETURN collect([row[0], id(n)])`, Params{"rows": nodeRows(nodes)})
	if err != nil {
		return err
	}
	for _, pair := range as[[]any](created[0]) {
		ids := as[[]any](pair)
		r.created[as[int64](ids[0])] = as[int64](ids[1])
	}
	return nil
}

func nodeRows(nodes []RawNode) []any {
	rows := make([]any, len(nodes))
	for i, node := range nodes {
		rows[i] = []any{node.Ref, plain(node.Labels), node.Properties}
	}
	return rows
}

// AddEdges creates those of a batch of relationships whose nodes were added, and counts them.
func (r *Restorer) AddEdges(ctx context.Context, edges []RawEdge) (added int, err error) {
	const create = `UNWIND $rows AS row MATCH (a) WHERE id(a) = row[0] MATCH (b) WHERE id(b) = row[2] CREATE (a)-[r:$(row[1])]->(b)`
	// Nearly all have no properties, and setting none is not free.
	var bare, others []any
	for _, edge := range edges {
		from, hasFrom := r.created[edge.From]
		switch to, hasTo := r.created[edge.To]; {
		case !hasFrom || !hasTo:
		case r.offline != nil:
			if err := r.offline.addEdge(edge, from, to); err != nil {
				return added, err
			}
			added++
		case len(edge.Properties) == 0:
			bare = append(bare, []any{from, edge.Type, to})
		default:
			others = append(others, []any{from, edge.Type, to, edge.Properties})
		}
	}
	if r.offline != nil {
		return added, nil
	}
	for statement, rows := range map[string][]any{create: bare, create + ` SET r = row[3]`: others} {
		if len(rows) == 0 {
			continue
		}
		created, err := r.step(ctx, statement+` RETURN count(*)`, Params{"rows": rows})
		if err != nil {
			return added, err
		}
		added += int(as[int64](created[0]))
	}
	return added, nil
}

var schemaRule = regexp.MustCompile(`^CREATE (CONSTRAINT|[A-Z]+ INDEX) `)

// AddSchemaRules creates the constraints and indexes that the database lacks, and names those
// that it refused, as Community does some of Enterprise's.
func (r *Restorer) AddSchemaRules(ctx context.Context, rules map[string]string) (refused []string, err error) {
	present, err := r.store.SchemaRules(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		if present[name] == "" && (!schemaRule.MatchString(rules[name]) || r.store.apply(ctx, nil, rules[name]) != nil) {
			refused = append(refused, name)
		}
	}
	return refused, nil
}

// Finish opens the graph again, with a change that has every follower read all of it. Version and
// epoch pass those of both graphs, so nothing that was known of either is taken for current.
// It has the format of the dump, and so may be due for a migration.
func (r *Restorer) Finish(ctx context.Context, dumped Head) error {
	_, err := r.step(ctx, `
		REMOVE h:Restoring, h.claim
		SET h:Winegraph, h.graph = randomUUID(), h.format = $format, h.migration = null,
			h.version = 1 + CASE WHEN h.version > $version THEN h.version ELSE $version END,
			h.epoch = 1 + CASE WHEN h.epoch > $epoch THEN h.epoch ELSE $epoch END
		CREATE (:Change {version: h.version, at: datetime(), added: [], updated: [], removed: [], everything: true})
		RETURN h.version`, Params{"version": dumped.Version, "epoch": dumped.Epoch, "format": dumped.Format})
	return err
}

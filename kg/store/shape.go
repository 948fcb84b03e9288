package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// shape holds the statements that read, create and update one kind of node. All are derived from
// its schema, so they cannot disagree.
//
// Nodes are sent as rows: the ID, the properties, then the targets of each edge. A target is a
// position in a list of nodes that the statement looks up once, which spares an index seek for each edge.
type shape struct {
	*kg.Schema
	properties, edges []*kg.Field

	projection, create, update string
}

var shapes = func() map[kg.Kind]*shape {
	all := map[kg.Kind]*shape{}
	for _, schema := range kg.Schemas(kg.Indexed) {
		all[schema.Kind] = newShape(schema, schema.Fields)
	}
	all[kg.KindReview].addPredictions()
	return all
}()

func newShape(schema *kg.Schema, fields []*kg.Field) *shape {
	s := &shape{Schema: schema, projection: "properties(n)"}
	for _, f := range fields {
		if f.Type == kg.TypeEdge {
			s.edges = append(s.edges, f)
		} else {
			s.properties = append(s.properties, f)
		}
	}
	values, assignments := []string{"id: row[0]"}, []string{}
	for i, p := range s.properties {
		values = append(values, fmt.Sprintf("%s: row[%d]", p.Name, 1+i))
		assignments = append(assignments, fmt.Sprintf("n.%s = row[%d]", p.Name, 1+i))
	}
	var lookups []string
	var connect, reconnect string
	for i, e := range s.edges {
		if lookup := lookupList(e.Target); !slices.Contains(lookups, lookup) {
			lookups = append(lookups, lookup)
		}
		targets := fmt.Sprintf("[i IN row[%d] | %s[i]]", 1+len(s.properties)+i, e.Target)
		s.projection += fmt.Sprintf(", [(n)%s(t) | t.id]", pattern(e))
		connect += fmt.Sprintf("\nFOREACH (t IN %s | CREATE (n)%s(t))", targets, pattern(e))
		reconnect += fmt.Sprintf(`
			FOREACH (stale IN [(n)%[2]s(t:%[3]s) WHERE NOT t IN %[1]s | e] | DELETE stale)
			FOREACH (t IN %[1]s | MERGE (n)%[2]s(t))`, targets, pattern(e), e.Target)
	}
	rows := "UNWIND $rows AS row\n"
	if len(lookups) > 0 {
		rows = "WITH " + strings.Join(lookups, ",\n") + "\n" + rows
	}
	s.create = fmt.Sprintf("%sCREATE (n:%s {%s})%s", rows, s.Kind, strings.Join(values, ", "), connect)
	s.update = fmt.Sprintf("%s%s SET %s%s", rows, seek(s.Kind, "id", "row[0]"), strings.Join(assignments, ", "), reconnect)
	return s
}

func pattern(edge *kg.Field) string {
	if edge.Incoming {
		return "<-[e:" + edge.Edge + "]-"
	}
	return "-[e:" + edge.Edge + "]->"
}

// write runs the shape's create or update statement. A new node gets no edge to its own kind,
// since the other end may be in this very batch.
func (s *shape) write(ctx context.Context, tx *Tx, nodes []kg.Node, isNew bool) error {
	if len(nodes) == 0 {
		return nil
	}
	t, rows := newTargets(), make([]any, len(nodes))
	for i, node := range nodes {
		row := make([]any, 0, len(s.Fields)+2)
		row = append(row, string(node.NodeID()))
		for _, p := range s.properties {
			row = append(row, toNeo4j(p.Value(node)))
		}
		for _, e := range s.edges {
			var ids []kg.ID
			if !isNew || e.Target != s.Kind {
				ids = e.Targets(node)
			}
			row = append(row, t.positionsOf(e.Target, ids))
		}
		if review, isReview := node.(*kg.Review); isReview && isNew {
			row = append(row, predictionRows(review.StoredPredictions, t))
		}
		rows[i] = row
	}
	if isNew {
		return tx.exec(ctx, s.create, t.params(rows))
	}
	return tx.exec(ctx, s.update, t.params(rows))
}

func (s *shape) linksToOwnKind(node kg.Node) bool {
	return slices.ContainsFunc(s.edges, func(e *kg.Field) bool { return e.Target == s.Kind && len(e.Targets(node)) > 0 })
}

// decode reads a row of the projection.
func (s *shape) decode(row []any) kg.Node {
	node, values := s.New(), as[map[string]any](row[0])
	node.(interface{ SetID(kg.ID) }).SetID(kg.ID(as[string](values["id"])))
	for _, p := range s.properties {
		if value := values[p.Name]; value != nil {
			p.Set(node, fromNeo4j(p.Type, value))
		}
	}
	for i, e := range s.edges {
		if ids := texts[kg.ID](row[1+i]); len(ids) > 0 {
			// Neo4j keeps edges in no order, and a node must read the same wherever it came from.
			e.AddTargets(node, kg.Distinct(ids))
		}
	}
	if review, isReview := node.(*kg.Review); isReview && len(row) > 1+len(s.edges) {
		review.StoredPredictions = decodePredictions(review.ID, row[len(row)-1])
	}
	return node
}

// read reads the nodes that a statement binds to n.
func read[N kg.Node](ctx context.Context, r Reader, s *shape, match string, params Params) ([]N, error) {
	return collect(ctx, r, match+" RETURN "+s.projection, params, func(row []any) N { return s.decode(row).(N) })
}

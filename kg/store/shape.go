package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// shape is how one kind of node lies in the graph. Its statements for reading, creating and
// updating are all derived from it, so they cannot disagree.
//
// Nodes are sent as rows: the properties (id first), then the targets of each link. A target is
// a position in a list of nodes that the statement looks up once, which spares an index seek for
// each edge.
type shape[N any] struct {
	kind       kg.Kind
	properties []property[N]
	links      []link[N]

	projection, create, update string
}

// link is one type of edge that belongs to the node.
type link[N any] struct {
	// edge is a pattern such as "-[e:MADE_BY]->".
	edge   string
	target kg.Kind
	get    func(*N) []kg.ID
	set    func(*N, []kg.ID)
}

func toMany[N any](edge string, target kg.Kind, field func(*N) *[]kg.ID) link[N] {
	return link[N]{
		outgoing(edge), target,
		func(n *N) []kg.ID { return *field(n) },
		func(n *N, ids []kg.ID) { *field(n) = ids },
	}
}

func toOne[N any](edge string, target kg.Kind, field func(*N) *kg.ID) link[N] {
	return link[N]{
		outgoing(edge), target,
		func(n *N) []kg.ID {
			if *field(n) == "" {
				return nil
			}
			return []kg.ID{*field(n)}
		},
		func(n *N, ids []kg.ID) { *field(n) = ids[0] },
	}
}

func outgoing(edge string) string { return "-[e:" + edge + "]->" }

func (l link[N]) incoming() link[N] {
	l.edge = "<" + strings.TrimSuffix(l.edge, ">")
	return l
}

func newShape[N any](kind kg.Kind, properties []property[N], links ...link[N]) *shape[N] {
	var (
		fields, assignments, lookups []string
		connect, reconnect           string
		projection                   = "properties(n)"
	)
	for i, p := range properties {
		fields = append(fields, fmt.Sprintf("%s: row[%d]", p.name, i))
		assignments = append(assignments, fmt.Sprintf("n.%s = row[%d]", p.name, i))
	}
	for i, l := range links {
		if lookup := lookupList(l.target); !slices.Contains(lookups, lookup) {
			lookups = append(lookups, lookup)
		}
		targets := fmt.Sprintf("[i IN row[%d] | %s[i]]", len(properties)+i, l.target)
		projection += fmt.Sprintf(", [(n)%s(t) | t.id]", l.edge)
		connect += fmt.Sprintf("\nFOREACH (t IN %s | CREATE (n)%s(t))", targets, l.edge)
		reconnect += fmt.Sprintf(`
			FOREACH (stale IN [(n)%[2]s(t:%[3]s) WHERE NOT t IN %[1]s | e] | DELETE stale)
			FOREACH (t IN %[1]s | MERGE (n)%[2]s(t))`, targets, l.edge, l.target)
	}
	rows := "UNWIND $rows AS row\n"
	if len(lookups) > 0 {
		rows = "WITH " + strings.Join(lookups, ",\n") + "\n" + rows
	}
	return &shape[N]{
		kind: kind, properties: properties, links: links, projection: projection,
		create: fmt.Sprintf("%sCREATE (n:%s {%s})%s", rows, kind, strings.Join(fields, ", "), connect),
		update: fmt.Sprintf("%s%s SET %s%s", rows, seek(kind, "id", "row[0]"), strings.Join(assignments[1:], ", "), reconnect),
	}
}

// lookupList keeps the place of a node that is missing, so that linking to it fails.
func lookupList(kind kg.Kind) string {
	return fmt.Sprintf("COLLECT { UNWIND $targets.%s AS id OPTIONAL %s RETURN n } AS %[1]s", kind, seek(kind, "id", "id"))
}

// targets numbers the nodes that a statement's rows link to.
type targets struct {
	positions map[kg.ID]int64
	ids       map[kg.Kind][]string
}

func newTargets(kinds ...kg.Kind) *targets {
	t := &targets{positions: map[kg.ID]int64{}, ids: map[kg.Kind][]string{}}
	for _, kind := range kinds {
		t.ids[kind] = []string{}
	}
	return t
}

func (t *targets) position(kind kg.Kind, id kg.ID) int64 {
	position, known := t.positions[id]
	if !known {
		position = int64(len(t.ids[kind]))
		t.positions[id], t.ids[kind] = position, append(t.ids[kind], string(id))
	}
	return position
}

// params holds the lists in one map. Neo4j plans a statement again for each order of magnitude
// of each parameter that is a list, and these statements take long to plan.
func (t *targets) params(rows []any) Params {
	lists := Params{}
	for kind, ids := range t.ids {
		lists[string(kind)] = ids
	}
	return Params{"rows": rows, "targets": lists}
}

func (s *shape[N]) newTargets(more ...kg.Kind) *targets {
	for _, l := range s.links {
		more = append(more, l.target)
	}
	return newTargets(more...)
}

func (s *shape[N]) row(node *N, t *targets) []any {
	row := make([]any, 0, len(s.properties)+len(s.links)+1)
	for _, p := range s.properties {
		row = append(row, p.get(node))
	}
	for _, l := range s.links {
		ids := l.get(node)
		positions := make([]int64, len(ids))
		for i, id := range ids {
			positions[i] = t.position(l.target, id)
		}
		row = append(row, positions)
	}
	return row
}

// write runs the shape's create or update statement.
func (s *shape[N]) write(ctx context.Context, tx *Tx, statement string, nodes []*N) error {
	if len(nodes) == 0 {
		return nil
	}
	t, rows := s.newTargets(), make([]any, len(nodes))
	for i, node := range nodes {
		rows[i] = s.row(node, t)
	}
	return tx.exec(ctx, statement, t.params(rows))
}

// decode reads a row of the projection.
func (s *shape[N]) decode(row []any) *N {
	node, values := new(N), as[map[string]any](row[0])
	for _, p := range s.properties {
		if value := values[p.name]; value != nil {
			p.set(node, value)
		}
	}
	for i, l := range s.links {
		if ids := texts[kg.ID](row[1+i]); len(ids) > 0 {
			// Neo4j keeps edges in no order, and a node must read the same wherever it came from.
			l.set(node, kg.Distinct(ids))
		}
	}
	return node
}

// seek matches n by an indexed property. Without the hint, a plan made while the graph was
// empty would go on scanning it for each row.
func seek(kind kg.Kind, property, value string) string {
	return fmt.Sprintf("MATCH (n:%s {%s: %s}) USING INDEX n:%[1]s(%[2]s)", kind, property, value)
}

func matchIDs(kind kg.Kind) string { return "UNWIND $ids AS id " + seek(kind, "id", "id") }

// matchRows matches n to each row by the ID that the row begins with.
func matchRows(kind kg.Kind) string { return "UNWIND $rows AS row " + seek(kind, "id", "row[0]") }

// matchAll leaves out nodes that were made over Bolt without an ID.
func matchAll(kind kg.Kind) string {
	return fmt.Sprintf("MATCH (n:%s) USING SCAN n:%[1]s WHERE n.id IS :: STRING NOT NULL", kind)
}

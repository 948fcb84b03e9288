package index

import "github.com/winegraph/winegraph/kg"

// node is a row of any table.
type node struct {
	table *table
	row   uint32
}

func (n node) id() kg.ID { return n.table.id(n.row) }

func (s *Snapshot) locate(id kg.ID) (node, bool) {
	for _, t := range s.tables {
		if row := t.row(id); row != 0 {
			return node{t, row}, true
		}
	}
	return node{}, false
}

func (s *Snapshot) schemaOf(n node) *kg.Schema {
	if n.table.schema != nil {
		return n.table.schema
	}
	return kg.SchemaOf(s.terms.nodes.at(n.row))
}

func (s *Snapshot) kindOf(n node) kg.Kind { return s.schemaOf(n).Kind }

// Edge is an edge as Neo4j has it.
type Edge struct {
	From, To kg.ID
	Type     string
}

// fan is a node's edges of one type and direction.
type fan struct {
	edge     string
	incoming bool
	table    *table
	rows     []uint32
}

func (f fan) between(own, other node) Edge {
	if f.incoming {
		own, other = other, own
	}
	return Edge{From: own.id(), To: other.id(), Type: f.edge}
}

// fans lists a node's edges to the indexed nodes that clients see, which withdrawn offers are not among.
func (s *Snapshot) fans(n node) (fans []fan) {
	schema := s.schemaOf(n)
	for _, f := range schema.Fields {
		if f.Type == kg.TypeEdge {
			fans = append(fans, fan{f.Edge, f.Incoming, s.tableOf(f.Target), s.list(f).keys.at(n.row)})
		}
	}
	for _, f := range kg.Fields() {
		if f.Target != schema.Kind || !f.Owner.IsPublic() {
			continue
		}
		rows := s.list(f).rows.at(n.row)
		if f.Owner == kg.KindOffer {
			rows = filtered(rows, func(offer uint32) bool { return !s.isWithdrawn(offer) })
		}
		fans = append(fans, fan{f.Edge, !f.Incoming, s.tableOf(f.Owner), rows})
	}
	return fans
}

func degree(fans []fan) (edges int) {
	for _, f := range fans {
		edges += len(f.rows)
	}
	return edges
}

package index

import "github.com/winegraph/winegraph/kg"

// node is a row of any table.
type node struct {
	table *table
	row   uint32
}

func (n node) id() kg.ID { return n.table.id(n.row) }

func (s *Snapshot) locate(id kg.ID) (node, bool) {
	for _, t := range [...]*table{&s.wines.table, &s.reviews.table, &s.terms.table} {
		if row := t.row(id); row != 0 {
			return node{t, row}, true
		}
	}
	return node{}, false
}

func (s *Snapshot) kindOf(n node) kg.Kind {
	switch n.table {
	case &s.wines.table:
		return kg.KindWine
	case &s.reviews.table:
		return kg.KindReview
	default:
		return s.terms.nodes.at(n.row).Kind
	}
}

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

// fans lists a node's edges to wines, reviews and terms.
func (s *Snapshot) fans(n node) []fan {
	w, r, terms := &s.wines, &s.reviews, &s.terms.table
	switch n.table {
	case &w.table:
		return []fan{
			{"MADE_BY", false, terms, w.winery.keys.at(n.row)},
			{"OF_VARIETY", false, terms, w.varieties.keys.at(n.row)},
			{"FROM_REGION", false, terms, []uint32{w.region.at(n.row)}},
			{"REVIEWS", true, &r.table, r.wine.rows.at(n.row)},
		}
	case &r.table:
		return []fan{
			{"REVIEWS", false, &w.table, r.wine.keys.at(n.row)},
			{"WROTE", true, terms, r.taster.keys.at(n.row)},
			{"PUBLISHED_IN", false, terms, r.publication.keys.at(n.row)},
			{"MENTIONS", false, terms, r.mentions.keys.at(n.row)},
			{"LACKS", false, terms, r.lacks.keys.at(n.row)},
			{"PAIRS_WITH", false, terms, r.foods.keys.at(n.row)},
		}
	}
	return append(s.hierarchyFans(n.row),
		fan{"MADE_BY", true, &w.table, w.winery.rows.at(n.row)},
		fan{"OF_VARIETY", true, &w.table, w.varieties.rows.at(n.row)},
		fan{"FROM_REGION", true, &w.table, filtered(w.regions.rows.at(n.row), func(wine uint32) bool { return w.region.at(wine) == n.row })},
		fan{"WROTE", false, &r.table, r.taster.rows.at(n.row)},
		fan{"PUBLISHED_IN", true, &r.table, r.publication.rows.at(n.row)},
		fan{"MENTIONS", true, &r.table, r.mentions.rows.at(n.row)},
		fan{"LACKS", true, &r.table, r.lacks.rows.at(n.row)},
		fan{"PAIRS_WITH", true, &r.table, r.foods.rows.at(n.row)},
	)
}

var hierarchy = []struct {
	child, parent kg.Kind
	edge          string
}{
	{kg.KindRegion, kg.KindRegion, "WITHIN"},
	{kg.KindWinery, kg.KindRegion, "BASED_IN"},
	{kg.KindDescriptor, kg.KindDescriptor, "KIND_OF"},
	{kg.KindDescriptor, kg.KindSubcategory, "IN_SUBCATEGORY"},
	{kg.KindSubcategory, kg.KindCategory, "IN_CATEGORY"},
}

func (s *Snapshot) hierarchyFans(row uint32) (fans []fan) {
	t, own := &s.terms, s.terms.nodes.at(row).Kind
	for _, step := range hierarchy {
		if step.child == own {
			fans = append(fans, fan{step.edge, false, &t.table, filtered(t.parents.keys.at(row), s.termsUnder(step.parent, nil, nil))})
		}
		if step.parent == own {
			fans = append(fans, fan{step.edge, true, &t.table, filtered(t.parents.rows.at(row), s.termsUnder(step.child, nil, nil))})
		}
	}
	return fans
}

func degree(fans []fan) (edges int) {
	for _, f := range fans {
		edges += len(f.rows)
	}
	return edges
}

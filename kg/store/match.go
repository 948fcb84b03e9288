package store

import (
	"fmt"

	"github.com/winegraph/winegraph/kg"
)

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

// lookupList keeps the place of a node that is missing, so that linking to it fails.
func lookupList(kind kg.Kind) string {
	return fmt.Sprintf("COLLECT { UNWIND $targets.%s AS id OPTIONAL %s RETURN n } AS %[1]s", kind, seek(kind, "id", "id"))
}

// targets numbers the nodes that a statement's rows link to.
type targets struct {
	positions map[kg.ID]int64
	ids       map[kg.Kind][]string
}

func newTargets() *targets {
	return &targets{positions: map[kg.ID]int64{}, ids: map[kg.Kind][]string{}}
}

func (t *targets) position(kind kg.Kind, id kg.ID) int64 {
	position, known := t.positions[id]
	if !known {
		position = int64(len(t.ids[kind]))
		t.positions[id], t.ids[kind] = position, append(t.ids[kind], string(id))
	}
	return position
}

func (t *targets) positionsOf(kind kg.Kind, ids []kg.ID) []int64 {
	positions := make([]int64, len(ids))
	for i, id := range ids {
		positions[i] = t.position(kind, id)
	}
	return positions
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

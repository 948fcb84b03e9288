package store

import (
	"maps"
	"reflect"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// GraphSchema describes the graph to those who write Cypher.
func GraphSchema() kg.GraphSchema {
	described := kg.GraphSchema{Labels: map[string][]string{string(kindHead): {"version"}}}
	for _, schema := range kg.Schemas(kg.Indexed, kg.Document, kg.Attached) {
		described.Labels[string(schema.Kind)] = propertiesOf(schema)
		for _, f := range schema.Fields {
			from, to := string(schema.Kind), string(f.Target)
			if f.Incoming {
				from, to = to, from
			}
			if f.Type == kg.TypeEdge {
				described.Relationships = append(described.Relationships, kg.Relationship{From: from, Type: f.Edge, To: to, Properties: f.EdgeProperties})
			}
		}
	}
	described.Labels[string(kg.KindCustomer)] = []string{"id", "key"}
	described.Relationships = append(described.Relationships, kg.Relationship{
		From: string(kg.KindCustomer), Type: "INTERACTED", To: string(kg.KindWine), Properties: []string{"kind", "rating", "date", "number", "sources"},
	})
	return described
}

func propertiesOf(schema *kg.Schema) (names []string) {
	switch schema.Storage {
	case kg.Document:
		properties := Params{}
		_ = flatten(reflect.ValueOf(schema.New()).Elem(), properties) // a zero document always encodes
		return slices.Sorted(maps.Keys(properties))
	case kg.Indexed:
		names = []string{"id"}
	}
	for _, f := range schema.Fields {
		if f.Type != kg.TypeEdge {
			names = append(names, f.Name)
		}
	}
	return names
}

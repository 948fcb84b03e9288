package store

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// GraphSchema describes the graph to those who write Cypher. Most of it is read off the shapes
// that write the graph, so it cannot drift from them.
func GraphSchema() kg.GraphSchema {
	schema := kg.GraphSchema{Labels: map[string][]string{
		string(kg.KindPrediction): {"task", "value", "low", "high", "probability", "label", "heldOut"},
		string(kg.KindModel):      documentProperties[kg.Model](),
		string(kg.KindImport):     documentProperties[kg.Import](),
		string(kg.KindJob):        documentProperties[kg.Job](),
		string(kg.KindPrompt):     documentProperties[kg.Prompt](),
		string(kg.KindImage):      documentProperties[kg.Image](),
		"Encoder":                 {"name"},
		string(kg.KindRendering):  documentProperties[kg.Rendering](),
		string(kindHead):          {"version"},
	}}
	reviewShape.describe(&schema)
	wineShape.describe(&schema)
	for _, kind := range kg.TermKinds() {
		termShapes[kind].describe(&schema)
	}
	schema.Relationships = append(schema.Relationships,
		relationship(kg.KindPrediction, "ABOUT", kg.KindReview), relationship(kg.KindPrediction, "BY_MODEL", kg.KindModel),
		relationship(kg.KindPrompt, "EVOKES", kg.KindDescriptor),
		relationship(kg.KindImage, "RENDERS", kg.KindPrompt), relationship(kg.KindImage, "DEPICTS", kg.KindWine),
		relationship(kg.KindReview, "EMBEDDED_BY", "Encoder", "vector", "fingerprint"))
	mentions := slices.IndexFunc(schema.Relationships, func(r kg.Relationship) bool { return r.Type == "MENTIONS" })
	schema.Relationships[mentions].Properties = []string{"fromSource"}
	return schema
}

func relationship(from kg.Kind, name string, to kg.Kind, properties ...string) kg.Relationship {
	return kg.Relationship{From: string(from), Type: name, To: string(to), Properties: properties}
}

func (s *shape[N]) describe(schema *kg.GraphSchema) {
	for _, p := range s.properties {
		schema.Labels[string(s.kind)] = append(schema.Labels[string(s.kind)], p.name)
	}
	for _, l := range s.links {
		from, to := s.kind, l.target
		if strings.HasPrefix(l.edge, "<") {
			from, to = to, from
		}
		schema.Relationships = append(schema.Relationships, relationship(from, strings.Trim(l.edge, "<-[e:]>"), to))
	}
}

func documentProperties[D any]() []string {
	properties := Params{}
	_ = flatten(reflect.ValueOf(new(D)).Elem(), properties) // a zero document always encodes
	return slices.Sorted(maps.Keys(properties))
}

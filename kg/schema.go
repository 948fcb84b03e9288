package kg

import (
	"reflect"
	"slices"
)

// Schema declares one kind of node.
type Schema struct {
	Kind    Kind
	Storage Storage
	// Fields are its properties but for the ID, and its edges.
	Fields []*Field
	// RecordFields are what a record says of it, in the order of an export's columns.
	RecordFields []*Field
	// New makes an empty node. It is nil for a kind that has no ID.
	New func() Node

	filter reflect.Type
	// typed gives a Term the type of its kind.
	typed func(*Term) AnyTerm
}

// Storage is how the nodes of a kind are kept.
type Storage int

// The ways of storage.
const (
	// Indexed nodes are written, read, indexed and cached by their Fields.
	Indexed Storage = iota
	// A Document is one of few, and seldom read. Its JSON names are its properties, and its Fields
	// only describe its edges.
	Document
	// Attached nodes have no ID, and are written with another node. Their Fields only describe them.
	Attached
)

// IsTerm reports whether the kind's nodes are Terms.
func (s *Schema) IsTerm() bool { return s.typed != nil }

// Field finds a property or an edge. It panics if there is none, so it is for names in our own code.
func (s *Schema) Field(name string) *Field {
	return s.Fields[slices.IndexFunc(s.Fields, func(f *Field) bool { return f.Name == name })]
}

type nodePointer[N any] interface {
	*N
	Node
}

// declare makes the schema of an Indexed kind, with its types of node and of filter.
func declare[N, Filter any, P nodePointer[N]](kind Kind, fields ...*Field) *Schema {
	s := &Schema{Kind: kind, New: func() Node { return P(new(N)) }, filter: reflect.TypeFor[Filter]()}
	for _, f := range fields {
		f.Owner = kind
		if f.InNode {
			s.Fields = append(s.Fields, f)
		}
		if f.InRecord {
			s.RecordFields = append(s.RecordFields, f)
		}
		if f.Filter != "" {
			f.filterIndex = indexOfPath(s.filter, f.Filter)
		}
	}
	return s
}

func document[N any, P nodePointer[N]](kind Kind, edges ...*Field) *Schema {
	return &Schema{Kind: kind, Storage: Document, Fields: edges, New: func() Node { return P(new(N)) }}
}

func attached(kind Kind, properties []string, edges ...*Field) *Schema {
	s := &Schema{Kind: kind, Storage: Attached}
	for _, name := range properties {
		s.Fields = append(s.Fields, &Field{Name: name})
	}
	s.Fields = append(s.Fields, edges...)
	return s
}

// describedEdge is an edge that the store writes by a statement of its own.
func describedEdge(relationship string, target Kind) *Field {
	return &Field{Type: TypeEdge, Edge: relationship, Target: target}
}

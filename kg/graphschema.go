package kg

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// GraphSchema is what the graph may hold, as someone who writes Cypher sees it.
type GraphSchema struct {
	// Labels gives each label's properties.
	Labels        map[string][]string
	Relationships []Relationship
}

// Relationship is one type of edge between two labels.
type Relationship struct {
	From, Type, To string
	Properties     []string
}

// LabelNames lists the labels in order.
func (s GraphSchema) LabelNames() []string { return slices.Sorted(maps.Keys(s.Labels)) }

// LabelsWith lists the labels that have a property.
func (s GraphSchema) LabelsWith(property string) []string {
	return slices.DeleteFunc(s.LabelNames(), func(label string) bool { return !slices.Contains(s.Labels[label], property) })
}

// HasProperty reports whether any node or relationship has the property.
func (s GraphSchema) HasProperty(property string) bool {
	return len(s.LabelsWith(property)) > 0 ||
		slices.ContainsFunc(s.Relationships, func(r Relationship) bool { return slices.Contains(r.Properties, property) })
}

// HasRelationship reports whether there is a relationship of that type.
func (s GraphSchema) HasRelationship(relationshipType string) bool {
	return slices.ContainsFunc(s.Relationships, func(r Relationship) bool { return r.Type == relationshipType })
}

// Patterns spells each relationship as in Cypher.
func (s GraphSchema) Patterns() []string {
	patterns := make([]string, len(s.Relationships))
	for i, r := range s.Relationships {
		patterns[i] = fmt.Sprintf("(:%s)-[:%s]->(:%s)", r.From, r.Type, r.To)
	}
	return patterns
}

// DescribeLabels lists every label with its properties.
func (s GraphSchema) DescribeLabels(separator string) string {
	var descriptions []string
	for _, label := range s.LabelNames() {
		descriptions = append(descriptions, fmt.Sprintf("%s {%s}", label, strings.Join(s.Labels[label], ", ")))
	}
	return strings.Join(descriptions, separator)
}

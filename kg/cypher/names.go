package cypher

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

// What an unknown name was used as.
const (
	asLabel        = "label"
	asRelationship = "relationship type"
	asProperty     = "property"
)

var missingNamePattern = regexp.MustCompile(`\(the missing (label|relationship type|property)(?: name)? is: (.*)\)$`)

func unknownName(notice neo4j.Notification) (name, usedAs string) {
	if match := missingNamePattern.FindStringSubmatch(notice.Description()); match != nil {
		return match[2], match[1]
	}
	return "", ""
}

// checkNames refuses a name that neither the schema nor the graph has. Cypher would answer with
// no rows or with nulls, which looks like a finding.
func checkNames(tx transaction, schema kg.GraphSchema, ts tokens, explained neo4j.ResultSummary) error {
	var faults []string
	unknown := map[string][]string{}
	for _, notice := range explained.Notifications() {
		name, usedAs := unknownName(notice)
		unknown[usedAs] = append(unknown[usedAs], name)
	}
	for _, name := range unknown[asLabel] {
		if _, declared := schema.Labels[name]; !declared {
			faults = append(faults, fmt.Sprintf("there is no label %s; the labels are %s", name, strings.Join(schema.LabelNames(), ", ")))
		}
	}
	for _, name := range unknown[asRelationship] {
		if !schema.HasRelationship(name) {
			faults = append(faults, fmt.Sprintf("there is no relationship type %s; the relationships are %s",
				name, strings.Join(schema.Patterns(), ", ")))
		}
	}
	var explainedProperties []string
	for _, use := range propertyUses(ts) {
		properties, declared := schema.Labels[use.label]
		if !declared || slices.Contains(properties, use.property) {
			continue
		}
		// Analysts may have added it themselves.
		if present, err := use.occursIn(tx); err != nil {
			return err
		} else if !present {
			faults = append(faults, use.fault(schema))
			explainedProperties = append(explainedProperties, use.property)
		}
	}
	for _, name := range unknown[asProperty] {
		if !schema.HasProperty(name) && !slices.Contains(explainedProperties, name) {
			faults = append(faults, fmt.Sprintf("nothing has a property %s; the properties are %s", name, schema.DescribeLabels("; ")))
		}
	}
	if len(faults) == 0 {
		return nil
	}
	faults = kg.Distinct(faults)
	return kg.InvalidField("statement", "%s", strings.Join(faults[:min(len(faults), 5)], "\n"))
}

// propertyUse is a property that a statement reads from nodes of one label.
type propertyUse struct{ label, property string }

func (u propertyUse) occursIn(tx transaction) (bool, error) {
	result, err := tx.run(fmt.Sprintf("MATCH (n:%s) WHERE n[$property] IS NOT NULL RETURN 1 LIMIT 1", u.label),
		map[string]any{"property": u.property})
	if err != nil {
		return false, err
	}
	rows, err := result.Collect(tx.ctx)
	return len(rows) > 0, err
}

func (u propertyUse) fault(schema kg.GraphSchema) string {
	fault := fmt.Sprintf("%s has no property %s; its properties are %s", u.label, u.property, strings.Join(schema.Labels[u.label], ", "))
	if owners := schema.LabelsWith(u.property); len(owners) > 0 {
		fault += fmt.Sprintf(". %s is a property of %s", u.property, strings.Join(owners, ", "))
	}
	return fault
}

// propertyUses finds v.property and (:Label {property: …}) wherever the label is beyond doubt.
func propertyUses(ts tokens) []propertyUse {
	labels := labelsOfVariables(ts)
	found := map[propertyUse]bool{}
	for i, t := range ts {
		if label := labels[t.text]; label != "" && t.isName() && !ts.at(i-1).is(".", "$") &&
			ts.at(i+1).is(".") && ts.at(i+2).isName() && !ts.at(i+3).is("(") {
			found[propertyUse{label, ts[i+2].text}] = true
		}
		if opensNode := ts.at(i-1).is("(") || ts.at(i-1).isName() && ts.at(i-2).is("("); opensNode &&
			t.is(":") && ts.at(i+1).isName() && ts.at(i+2).is("{") && ts.at(i+4).is(":") {
			found[propertyUse{ts[i+1].text, ts[i+3].text}] = true
		}
	}
	return slices.Collect(maps.Keys(found))
}

// labelsOfVariables maps the variables that are given one label, always the same, and are bound
// in no other way. Any other variable maps to nothing.
func labelsOfVariables(ts tokens) map[string]string {
	labels := map[string]string{}
	// Parts of a union or a subquery may use one name for different things.
	hasScopes := slices.ContainsFunc(ts, func(t token) bool { return t.is("UNION", "NEXT", "CALL") })
	for i, t := range ts {
		if !t.isName() {
			continue
		}
		before, after := ts.at(i-1), ts.at(i+1)
		known, seen := labels[t.text]
		switch {
		case before.is("(") && after.is(":") && ts.at(i+2).isName() && ts.at(i+3).is(")", "{", "WHERE"):
			if label := ts[i+2].text; !seen || known == label {
				labels[t.text] = label
			} else {
				labels[t.text] = ""
			}
		case before.is("AS", "YIELD"), after.is("IN", "=") && !before.is("."), before.is("[") && !after.is("."),
			before.is("(") && after.is(":"), before.is("(") && after.is(")", "{") && (hasScopes || !seen):
			labels[t.text] = ""
		}
	}
	return labels
}

package store

import (
	"github.com/winegraph/winegraph/kg"
)

// Neo4j makes a commit of its own for the first use of a label, relationship type or property.
// Followers would take that for a direct write and read the graph again, so all are declared at the start.
var declareNames = []string{
	`UNWIND $labels AS name CALL db.createLabel(name)`,
	`UNWIND $types AS name CALL db.createRelationshipType(name)`,
	`UNWIND $properties AS name CALL db.createProperty(name)`,
}

// allNames lists the names that we write: those of the schema for analysts, and of our bookkeeping.
func allNames() Params {
	schema := GraphSchema()
	schema.Labels[string(kindRetired)] = propertiesOf(kg.RetiredSchema)
	schema.Labels[string(kindHead)] = []string{"schemaCommits", "migration"}
	schema.Labels[string(kindSetting)] = []string{"value", "day", "count"}
	schema.Labels[string(kindReceipt)] = []string{"request", "result", "at"}
	schema.Labels[string(KindKey)] = []string{"scopes", "expiresAt", "revokedAt"}
	schema.Labels[string(kg.KindInteractionImport)] = nil // It has those of an Import.
	schema.Labels[string(kindRemovedWine)] = []string{"wineId"}
	schema.Labels["Change"] = []string{"added", "updated", "removed", "everything"}
	var types, properties []string
	for _, ofLabel := range schema.Labels {
		properties = append(properties, ofLabel...)
	}
	for _, r := range schema.Relationships {
		types, properties = append(types, r.Type), append(properties, r.Properties...)
	}
	return Params{"labels": schema.LabelNames(), "types": kg.Distinct(types), "properties": kg.Distinct(properties)}
}

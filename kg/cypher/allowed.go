package cypher

import (
	"regexp"
	"slices"
	"strings"
)

// Procedures lists the procedures that a statement may call.
func Procedures() []string {
	return []string{
		"db.index.fulltext.queryNodes", "db.index.fulltext.queryRelationships",
		"db.index.vector.queryNodes", "db.index.vector.queryRelationships",
		"db.labels", "db.propertyKeys", "db.relationshipTypes",
		"db.schema.nodeTypeProperties", "db.schema.relTypeProperties", "db.schema.visualization",
	}
}

func isAllowedProcedure(name string) bool { return slices.Contains(Procedures(), name) }

// Every function without a namespace is built in. These are the built-in ones that have one,
// less graph.byName and graph.byElementId, which belong to USE.
var allowedFunctions = regexp.MustCompile(`(?i)^(` + strings.Join([]string{
	`(date|datetime|localdatetime|localtime|time)\.(realtime|statement|transaction|truncate)`,
	`datetime\.fromepoch(millis)?`,
	`duration\.(between|inDays|inMonths|inSeconds)`,
	`point\.(distance|withinBBox)`,
	`vector\.similarity\.(cosine|euclidean)`,
	`coll\.(distinct|flatten|indexOf|insert|max|min|remove|sort)`,
	`string\.(indexOf|join|regexReplace)`,
	`uuid\.(least|most)SignificantBits`,
}, "|") + `)$`)

func isAllowedFunction(name string) bool { return allowedFunctions.MatchString(name) }

// The operators that only read, in Neo4j 5.26 and 2026. One that a later release adds is refused
// until it is listed here.
var allowedOperators = regexp.MustCompile(`^(` + strings.Join([]string{
	`\w*(Node|Relationship)\w*(Scan|Seek|SeekByRange|Lookup|IndexSearch|CountFromCountStore)`,
	`(Optional|VarLength)?Expand`, `(Bidirectional)?Repeat`, `(Stateful)?ShortestPath`, `PathPropagatingBFS`,
	`ProjectEndpoints`, `Triadic(Build|Filter|Selection)`, `NullifyMetadata`,
	`(Let)?(SelectOr)?(Anti)?SemiApply`, `(RollUp|(Anti)?Conditional)?Apply`, `Argument(Tracker)?`, `Anti`, `Optional`,
	`Node((Left|Right)Outer)?HashJoin`, `Value(Hash|Merge)Join`, `CartesianProduct`, `AssertSame(Node|Relationship)`,
	`(Eager|Ordered)Aggregation`, `(Ordered)?(Distinct|Union)`, `(Partial)?(Sort|Top(1WithTies)?)`, `(Exhaustive)?Limit`,
	`Skip`, `Filter`, `Projection`, `CacheProperties`, `(Partitioned)?Unwind`, `Eager`, `PreserveOrder`,
	`ProduceResults`, `EmptyResult`, `Error`, `ShowIndexes`, `ShowConstraints`,
}, "|") + `)$`)

func refusedCall(name string) error {
	return refusal("%s may not be called. The procedures that may are %s",
		abridge(name, 100), strings.Join(Procedures(), ", "))
}

package cypher

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

// converter gives the driver's values their JSON forms, and adds up roughly how long that JSON is.
type converter struct {
	bytes int
	// err is set once a value has been met that Neo4j could not send.
	err error
}

const scalarBytes = 8

func (c *converter) value(value any) any {
	switch v := value.(type) {
	case nil, bool, int64:
		c.bytes += scalarBytes
		return value
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return c.value(nonFinite(v))
		}
		c.bytes += scalarBytes
		return value
	case string:
		c.bytes += len(v) + len(`"",`)
		return value
	case []any:
		return c.list(v)
	case map[string]any:
		c.err = cmp.Or(c.err, checkSent(v))
		return c.object(v)
	default:
		return c.value(simplify(value))
	}
}

// list and object convert in place; nobody else reads the driver's record.
func (c *converter) list(values []any) []any {
	if c.bytes += len("[],"); values == nil {
		return []any{}
	}
	for i, value := range values {
		values[i] = c.value(value)
	}
	return values
}

func (c *converter) object(values map[string]any) map[string]any {
	if c.bytes += len("{},"); values == nil {
		return map[string]any{}
	}
	for key, value := range values {
		c.bytes += len(key) + len(`"":`)
		values[key] = c.value(value)
	}
	return values
}

// checkSent fails for the map that Neo4j sends in place of a type that Bolt 5 lacks.
func checkSent(value map[string]any) error {
	original, isText := value["originalType"].(string)
	if !isText || len(value) != 2 || value["reason"] != "UNKNOWN_TYPE" {
		return nil
	}
	conversion := "toString(value)"
	if strings.HasPrefix(original, "VECTOR") {
		conversion = "toFloatList(value) or toIntegerList(value)"
	}
	return kg.InvalidField("statement", "a value of the type %s cannot be returned as it is; return %s", abridge(original, 50), conversion)
}

func nonFinite(v float64) string {
	switch {
	case v > 0:
		return "Infinity"
	case v < 0:
		return "-Infinity"
	}
	return "NaN"
}

// simplify spells one of Neo4j's own types with strings, lists and maps.
func simplify(value any) any {
	switch v := value.(type) {
	case neo4j.Node:
		return map[string]any{"elementId": v.ElementId, "labels": anys(v.Labels), "properties": v.Props}
	case neo4j.Relationship:
		return map[string]any{
			"elementId": v.ElementId, "type": v.Type, "start": v.StartElementId, "end": v.EndElementId, "properties": v.Props,
		}
	case neo4j.Path:
		return map[string]any{"nodes": anys(v.Nodes), "relationships": anys(v.Relationships)}
	case neo4j.Point2D:
		return map[string]any{"srid": int64(v.SpatialRefId), "x": v.X, "y": v.Y}
	case neo4j.Point3D:
		return map[string]any{"srid": int64(v.SpatialRefId), "x": v.X, "y": v.Y, "z": v.Z}
	case []byte:
		return base64.StdEncoding.EncodeToString(v)
	case time.Time:
		return v.Format(time.RFC3339Nano)
	case neo4j.Date:
		return v.Time().Format(time.DateOnly)
	case neo4j.LocalDateTime:
		return v.Time().Format("2006-01-02T15:04:05.999999999")
	case neo4j.LocalTime:
		return v.Time().Format("15:04:05.999999999")
	case neo4j.Time:
		return v.Time().Format("15:04:05.999999999Z07:00")
	}
	return fmt.Sprint(value) // A duration, in ISO 8601.
}

func anys[T any](values []T) []any {
	list := make([]any, len(values))
	for i, value := range values {
		list[i] = value
	}
	return list
}

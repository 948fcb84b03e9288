package budget

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/vektah/gqlparser/v2/ast"
)

func isNull(value *ast.Value, variables map[string]any) bool {
	return value.Kind == ast.NullValue || value.Kind == ast.Variable && variables[value.Raw] == nil
}

// number is the value of a number, the length of a list, 0 for null, and 1 for anything else.
func number(value *ast.Value, variables map[string]any) float64 {
	if value == nil || isNull(value, variables) {
		return 0
	}
	text := value.Raw
	switch value.Kind {
	case ast.IntValue, ast.FloatValue:
	case ast.ListValue:
		return float64(len(value.Children))
	case ast.Variable:
		switch given := variables[value.Raw].(type) {
		case []any:
			return float64(len(given))
		case int64:
			return float64(given)
		case int:
			return float64(given)
		case float64:
			return given
		case json.Number:
			text = string(given)
		case string: // gqlgen takes "1000" for an Int.
			text = given
		}
	default:
		return 1
	}
	if parsed, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(parsed) {
		return parsed
	}
	return 1
}

// textBytes is the length of a string, and 0 for anything else.
func textBytes(value *ast.Value, variables map[string]any) int {
	if value.Kind == ast.Variable {
		text, _ := variables[value.Raw].(string)
		return len(text)
	}
	return len(value.Raw)
}

// bulk is the size of a value, with all that it holds.
type bulk struct{ objects, values, depth int }

func (b *bulk) hold(part bulk) {
	b.objects, b.values, b.depth = b.objects+part.objects, b.values+part.values, max(b.depth, part.depth+1)
}

func bulkOf(value any) bulk {
	all := bulk{values: 1}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			all.hold(bulkOf(item))
		}
	case map[string]any:
		all.objects = 1
		for _, field := range value {
			all.hold(bulkOf(field))
		}
	}
	return all
}

// Limits on the variables of one operation. Reading them takes longer than their JSON does.
const (
	MaxVariableObjects = 15_000
	MaxVariableDepth   = 100
)

// CheckVariables runs before they are checked against their types.
func CheckVariables(variables map[string]any) error {
	switch all := bulkOf(variables); {
	case all.depth > MaxVariableDepth:
		return exceeded(MaxVariableDepth, "levels in its variables")
	case all.objects > MaxVariableObjects:
		return exceeded(MaxVariableObjects, "objects in its variables")
	}
	return nil
}

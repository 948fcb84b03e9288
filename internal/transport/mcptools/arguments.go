package mcptools

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/cypher"
)

// decode reads a tool's arguments, and forgives the slips whose meaning is plain.
func decode(arguments json.RawMessage, schema *jsonschema.Resolved, into any) error {
	var given any
	if len(arguments) > 0 {
		if err := cypher.DecodeJSON(arguments, &given); err != nil {
			return err
		}
	}
	mended, err := mend(given, schema.Schema())
	if err != nil {
		return err
	}
	if arguments, err = json.Marshal(mended); err != nil {
		return err
	}
	// The validator knows numbers only as float64.
	var untyped any
	if err := json.Unmarshal(arguments, &untyped); err != nil {
		return err
	}
	if err := schema.Validate(untyped); err != nil {
		return err
	}
	return cypher.DecodeJSON(arguments, into)
}

// mend takes null for a field left out, one name for a list, and "Rosé" for ROSE.
func mend(value any, schema *jsonschema.Schema) (_ any, err error) {
	text, isText := value.(string)
	switch list, isList := value.([]any); {
	case len(schema.Properties) > 0:
		return mendFields(value, schema)
	case schema.Items != nil && isText:
		return mend([]any{text}, schema)
	case schema.Items != nil && isList:
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = mend(list[i], schema.Items)
		}
	case schema.Enum != nil && isText:
		for _, choice := range schema.Enum {
			if kg.Fold(choice.(string)) == kg.Fold(text) {
				return choice, nil
			}
		}
		err = fmt.Errorf("%.40q is none of %v", text, schema.Enum)
	}
	return value, err
}

func mendFields(value any, schema *jsonschema.Schema) (_ any, err error) {
	fields, isObject := value.(map[string]any)
	if !isObject && value != nil {
		return value, nil
	}
	mended := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		switch known := schema.Properties[name]; {
		case known == nil:
			return nil, fmt.Errorf("%.40q is none of the fields %v", name, slices.Sorted(maps.Keys(schema.Properties)))
		case fields[name] != nil:
			if mended[name], err = mend(fields[name], known); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return mended, nil
}

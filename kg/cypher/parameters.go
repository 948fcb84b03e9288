package cypher

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// DecodeJSON reads one JSON value as a parameter, keeping integers exact.
func DecodeJSON(text []byte, into any) error {
	if err := json.Unmarshal(text, new(json.RawMessage)); err != nil {
		return err // A Decoder would overlook anything after the value.
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(into)
}

func boltParameters(parameters map[string]any) (map[string]any, error) {
	converted, err := boltValue(parameters, 0)
	if err != nil {
		return nil, err
	}
	return converted.(map[string]any), nil
}

// boltValue copies a value, making each JSON number an integer or a float as it was written.
func boltValue(value any, depth int) (_ any, err error) {
	if depth > maxNesting {
		return nil, kg.Errorf(kg.LimitExceeded, "the parameters nest more than %d levels", maxNesting)
	}
	switch v := value.(type) {
	case json.Number:
		return boltNumber(v)
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			if list[i], err = boltValue(item, depth+1); err != nil {
				return nil, err
			}
		}
		return list, nil
	case map[string]any:
		object := make(map[string]any, len(v))
		for key, item := range v {
			if object[key], err = boltValue(item, depth+1); err != nil {
				return nil, err
			}
		}
		return object, nil
	}
	return value, nil
}

func boltNumber(number json.Number) (value any, err error) {
	if strings.ContainsAny(string(number), ".eE") {
		value, err = number.Float64()
	} else {
		value, err = number.Int64()
	}
	if err != nil {
		return nil, kg.InvalidField("parameters", "the number %.40s does not fit in 64 bits", number)
	}
	return value, nil
}

package ml

import (
	"maps"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Spec says what to train. The same spec and data give the same model.
type Spec struct {
	// Family is the name that users give to --model, such as "linear".
	Family  string            `json:"family"`
	Tasks   []kg.Task         `json:"tasks,omitempty"`
	Seed    uint64            `json:"seed"`
	Options map[string]string `json:"options,omitempty"`
}

// ParseSpec reads a model with its options, as in "svm:features=CSN,drop=4".
func ParseSpec(text string) (Spec, error) {
	family, options, _ := strings.Cut(text, ":")
	spec := Spec{Family: strings.TrimSpace(family), Options: map[string]string{}}
	for option := range strings.FieldsFuncSeq(options, func(r rune) bool { return r == ',' }) {
		name, value, ok := strings.Cut(option, "=")
		if !ok {
			return spec, kg.InvalidField("model", "write the option %q as NAME=VALUE, as in svm:features=CSN,drop=4", option)
		}
		spec.Options[strings.TrimSpace(name)] = value
	}
	return spec, nil
}

// Name is the inverse of ParseSpec.
func (s Spec) Name() string {
	name, separator := s.Family, ":"
	for _, option := range slices.Sorted(maps.Keys(s.Options)) {
		name, separator = name+separator+option+"="+s.Options[option], ","
	}
	return name
}

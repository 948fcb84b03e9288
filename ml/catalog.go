package ml

import (
	"maps"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Catalog is the families that a program can train and load.
type Catalog []Family

// Names lists the families.
func (c Catalog) Names() []string {
	names := make([]string, len(c))
	for i, family := range c {
		names[i] = family.Name
	}
	return names
}

// Family finds a family by name, or returns a kg.Invalid error that lists the names.
func (c Catalog) Family(name string) (Family, error) {
	for _, family := range c {
		if strings.EqualFold(family.Name, strings.TrimSpace(name)) {
			return family, nil
		}
	}
	return Family{}, kg.InvalidField("model", "there is no model %q; choose from %s", name, list(c.Names()))
}

// Learns reports whether the family can learn the task.
func (f Family) Learns(task kg.Task) bool {
	_, isThreshold := Threshold(task)
	return slices.Contains(f.Tasks, task) || f.AnyThreshold && isThreshold
}

// Check returns the kg.Invalid error that training on the spec would give whatever the data.
func (c Catalog) Check(spec Spec) error {
	_, model, err := c.newModel(spec)
	if err != nil {
		return err
	}
	return closeModel(model)
}

// newModel makes an unfitted model, and completes its spec.
func (c Catalog) newModel(spec Spec) (Spec, Model, error) {
	family, err := c.Family(spec.Family)
	if err != nil {
		return spec, nil, err
	}
	asked := spec.Tasks
	if len(asked) == 0 {
		asked = family.DefaultTasks
	}
	spec.Family, spec.Tasks = family.Name, nil
	for _, task := range asked {
		if !family.Learns(task) {
			return spec, nil, kg.InvalidField("tasks", "model %s cannot learn %s; it learns %s", family.Name, task, list(family.Tasks))
		}
		if !slices.Contains(spec.Tasks, task) {
			spec.Tasks = append(spec.Tasks, task)
		}
	}
	if _, err := readOffsetsOption(spec); err != nil {
		return spec, nil, err
	}
	own := spec
	own.Options = maps.Clone(spec.Options)
	delete(own.Options, OffsetsOption)
	model, err := family.New(own)
	return spec, model, err
}

func readOffsetsOption(spec Spec) (bool, error) {
	options := ReadOptions(spec)
	withOffsets := options.Bool(OffsetsOption, true)
	return withOffsets, options.err
}

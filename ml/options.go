package ml

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Options reads the options of a Spec. A bad value reads as the default, and shows in Err.
type Options struct {
	spec  Spec
	known []string
	err   error
}

// ReadOptions starts reading.
func ReadOptions(spec Spec) *Options { return &Options{spec: spec} }

// Float reads a number from low to high.
func (o *Options) Float(name string, fallback, low, high float64) float64 {
	return read(o, name, fallback, "a number from "+formatFloat(low)+" to "+formatFloat(high), func(text string) (float64, bool) {
		value, err := strconv.ParseFloat(text, 64)
		return value, err == nil && low <= value && value <= high
	})
}

// Int reads a whole number from low to high.
func (o *Options) Int(name string, fallback, low, high int) int {
	return read(o, name, fallback, "a whole number from "+strconv.Itoa(low)+" to "+strconv.Itoa(high), func(text string) (int, bool) {
		value, err := strconv.Atoi(text)
		return value, err == nil && low <= value && value <= high
	})
}

// Bool reads true or false.
func (o *Options) Bool(name string, fallback bool) bool {
	return read(o, name, fallback, "true or false", func(text string) (bool, bool) {
		value, err := strconv.ParseBool(text)
		return value, err == nil
	})
}

// Choice reads one of the choices, the first of which is the default.
func (o *Options) Choice(name string, choices ...string) string {
	return read(o, name, choices[0], "one of "+list(choices), func(text string) (string, bool) {
		i := slices.IndexFunc(choices, func(choice string) bool { return kg.Fold(choice) == kg.Fold(text) })
		return choices[max(i, 0)], i >= 0
	})
}

// Text reads any value that valid accepts; wanted says what that is.
func (o *Options) Text(name, fallback, wanted string, valid func(string) bool) string {
	return read(o, name, fallback, wanted, func(text string) (string, bool) { return text, valid(text) })
}

// Err is a kg.Invalid error if an option had a bad value or was never read.
func (o *Options) Err() error {
	for _, name := range slices.Sorted(maps.Keys(o.spec.Options)) {
		if !slices.Contains(o.known, name) {
			return kg.InvalidField("options", "model %s has no option %q; it has %s", o.spec.Family, name, list(append(o.known, OffsetsOption)))
		}
	}
	return o.err
}

func read[T any](o *Options, name string, fallback T, wanted string, parse func(string) (T, bool)) T {
	o.known = append(o.known, name)
	text, given := o.spec.Options[name]
	if !given {
		return fallback
	}
	value, ok := parse(strings.TrimSpace(text))
	if !ok {
		o.err = kg.InvalidField("options", "option %s must be %s, not %q", name, wanted, text)
		return fallback
	}
	return value
}

func formatFloat(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

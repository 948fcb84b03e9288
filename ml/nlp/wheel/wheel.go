// Package wheel turns tasting notes into descriptors, by the method of the Computational Wine
// Wheel: a dictionary of terms, each normalised to a descriptor in a subcategory of a category.
package wheel

import (
	"sync"

	"github.com/winegraph/winegraph/kg"
)

// The senses that a descriptor appeals to. Overall is for judgements of the whole wine.
const (
	Vision  = "vision"
	Smell   = "smell"
	Taste   = "taste"
	Touch   = "touch"
	Overall = "overall"
)

// Wheel is a vocabulary and its matcher. It is read-only, and safe for concurrent use.
type Wheel struct {
	Descriptors   []Descriptor
	Subcategories []Subcategory
	Categories    []Category
	// Ignored are phrases whose words describe no wine, such as "long time".
	Ignored []string

	byName  map[string]int
	terms   *phrases
	menu    *menu
	version string
	scratch sync.Pool

	readsAsFormat1 bool
}

// Descriptor is one normalised attribute of a wine.
type Descriptor struct {
	// Name is in lower case.
	Name string
	// Sense and Gloss are empty where the wheel gives none.
	Sense, Gloss string
	// Terms are the phrases that mention it.
	Terms []string
	// Subcategories index Wheel.Subcategories; the first is the primary one.
	Subcategories []int
	// KindOf indexes the descriptors that it is directly a kind of. There are no cycles.
	KindOf []int
}

// Subcategory is the middle ring of the wheel. Two categories may each have one of the same name.
type Subcategory struct {
	Name     string
	Category int
}

// Category is the inner ring of the wheel.
type Category struct {
	Name string
}

// Version changes whenever the wheel, or the way that it is matched, does.
func (w *Wheel) Version() string { return w.version }

// ReadAsFormat1 makes a wheel that is not yet in use find the mentions that models of format 1 were trained on.
func (w *Wheel) ReadAsFormat1() { w.readsAsFormat1 = true }

// Lookup finds a descriptor by its name or one of its terms, blind to case, accents and plurals.
func (w *Wheel) Lookup(name string) (int, bool) {
	if descriptor, found := w.byName[kg.Fold(name)]; found {
		return descriptor, true
	}
	descriptor, found := w.terms.lookup(name)
	return descriptor, found && descriptor != ignored
}

// TermCount is the number of terms of all descriptors.
func (w *Wheel) TermCount() int {
	count := 0
	for _, descriptor := range w.Descriptors {
		count += len(descriptor.Terms)
	}
	return count
}

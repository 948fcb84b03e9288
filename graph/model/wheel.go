package model

import (
	"strings"

	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Wheel is the graph's wheel.
type Wheel struct{ *wheel.Wheel }

// CategoryCount is the size of the inner ring.
func (w *Wheel) CategoryCount() int { return len(w.Categories) }

// SubcategoryCount is the size of the middle ring.
func (w *Wheel) SubcategoryCount() int { return len(w.Subcategories) }

// DescriptorCount is the size of the outer ring.
func (w *Wheel) DescriptorCount() int { return len(w.Descriptors) }

// File is the wheel as wheel.Read takes it.
func (w *Wheel) File() (string, error) {
	var file strings.Builder
	err := w.Write(&file)
	return file.String(), err
}

// Package patterns finds what a selection of reviews has in common: the attributes that mark each
// grade, rules from attributes to grades, and clusters of flavour.
package patterns

import (
	"fmt"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/model/attributes"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Basket is one review as a set of attributes.
type Basket struct {
	// Attributes index the names of the selection, each at most once.
	Attributes []uint32
	// Points is 0 if the review gives none.
	Points int
}

// Selection is the reviews to look for patterns in.
type Selection struct {
	Names   []string
	Baskets []Basket
}

// MinReviews is the fewest reviews in which a pattern is looked for.
const MinReviews = 20

// SelectionOf finds the attributes of the records with a wheel. As in the graph, what a note
// denies is none, and nor is a source's descriptor that the wheel lacks.
func SelectionOf(w *wheel.Wheel, records []kg.Record) Selection {
	reader := attributes.NewReader(w, nil)
	s := Selection{Baskets: make([]Basket, len(records))}
	for column := reader.Groups(); column < reader.Width(); column++ {
		s.Names = append(s.Names, reader.Name(uint32(column)))
	}
	for i := range records {
		record := records[i]
		record.Descriptors = namesOnWheel(w, record.Descriptors)
		for _, entry := range reader.Read(kg.TaskPoints, &record).Row {
			if attribute := int(entry.Column) - reader.Groups(); attribute >= 0 && !reader.Denies(entry.Column) {
				s.Baskets[i].Attributes = append(s.Baskets[i].Attributes, uint32(attribute))
			}
		}
		if records[i].Points != nil {
			s.Baskets[i].Points = *records[i].Points
		}
	}
	return s
}

func namesOnWheel(w *wheel.Wheel, stated []string) (names []string) {
	for _, name := range stated {
		descriptors, _ := w.Stated(name)
		for _, descriptor := range descriptors {
			names = append(names, w.Descriptors[descriptor].Name)
		}
	}
	return names
}

// graded keeps the reviews with points, and counts those that reach the threshold.
func (s Selection) graded(threshold int) (baskets []Basket, high int, err error) {
	baskets = slices.DeleteFunc(slices.Clone(s.Baskets), func(basket Basket) bool { return basket.Points == 0 })
	for _, basket := range baskets {
		if basket.Points >= threshold {
			high++
		}
	}
	if min(high, len(baskets)-high) < MinReviews/2 {
		return nil, 0, kg.Errorf(kg.Invalid, "this needs at least %d reviews on each side of %d points, and there are %d that reach it and %d that do not",
			MinReviews/2, threshold, high, len(baskets)-high)
	}
	return baskets, high, nil
}

func gradeName(high bool, threshold int) string {
	if high {
		return fmt.Sprintf("%d+", threshold)
	}
	return fmt.Sprintf("under %d", threshold)
}

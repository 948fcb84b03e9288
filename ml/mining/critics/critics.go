// Package critics picks and merges the notes of critics, and measures how far two of them agree.
package critics

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/names"
	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// Of is the critic behind a review: its taster, or else its publication.
func Of(record *kg.Record) string { return cmp.Or(record.Taster, record.Publication) }

// Filter accepts the reviews that any of the named tasters or publications wrote. A name that wrote
// none of the records is a kg.Invalid error.
func Filter(records []kg.Record, critics ...string) (func(*kg.Record) bool, error) {
	counts := map[string]int{}
	for i := range records {
		counts[records[i].Taster]++
		counts[records[i].Publication]++
	}
	delete(counts, "")
	known := metrics.Commonest(counts)

	wanted := map[string]bool{}
	for _, critic := range critics {
		spellings := slices.DeleteFunc(slices.Clone(known), func(name string) bool {
			return names.Key(kg.KindPublication, name) != names.Key(kg.KindPublication, critic)
		})
		if len(spellings) == 0 {
			return nil, kg.InvalidField("critics", "no review is by %q; the commonest critics are: %s",
				critic, cmp.Or(strings.Join(known[:min(len(known), 10)], ", "), "none"))
		}
		for _, name := range spellings {
			wanted[name] = true
		}
	}
	return func(record *kg.Record) bool { return wanted[record.Taster] || wanted[record.Publication] }, nil
}

// Merge gives one review for each wine, with all of its notes and the mean of their points.
func Merge(records []kg.Record) []kg.Record {
	var merged []kg.Record
	for _, reviews := range byWine(records) {
		slices.SortFunc(reviews, func(a, b *kg.Record) int { return cmp.Compare(a.Text, b.Text) })
		wine := *reviews[0]
		wine.Descriptors = nil
		var notes []string
		var points []float64
		for _, review := range reviews {
			notes, wine.Descriptors = append(notes, review.Text), append(wine.Descriptors, review.Descriptors...)
			wine.Price = cmp.Or(wine.Price, review.Price)
			if review.Points != nil {
				points = append(points, float64(*review.Points))
			}
			if Of(review) != Of(&wine) {
				wine.Taster, wine.Publication = "", ""
			}
		}
		wine.Text = strings.TrimSpace(strings.Join(slices.Compact(notes), "\n\n"))
		if len(points) > 0 {
			wine.Points = new(int(math.Round(metrics.Mean(points))))
		}
		merged = append(merged, wine)
	}
	return merged
}

// byWine groups reviews by title, vintage and style, in the order of the records.
func byWine(records []kg.Record) [][]*kg.Record {
	type identity struct {
		title   string
		vintage int
		style   kg.Style
	}
	var wines [][]*kg.Record
	positions := map[identity]int{}
	for i := range records {
		record := &records[i]
		wine := identity{kg.Fold(record.Title), *cmp.Or(record.Vintage, new(0)), record.Style}
		position, known := positions[wine]
		if !known {
			position = len(wines)
			positions[wine] = position
			wines = append(wines, nil)
		}
		wines[position] = append(wines[position], record)
	}
	return wines
}

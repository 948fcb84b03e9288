// Package critics picks and merges the notes of critics, and measures how far two of them agree.
package critics

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/names"
	"github.com/winegraph/winegraph/ml/eval/metrics"
)

// Of is the critic behind a review: its taster, or else its publication.
func Of(record *kg.Record) string { return cmp.Or(record.Taster, record.Publication) }

// publicationOf lets a review's file stand for a publication that it does not name.
func publicationOf(record *kg.Record) string {
	if record.Publication != "" || record.File == "" {
		return record.Publication
	}
	file := filepath.Base(record.File)
	stem, _, _ := strings.Cut(file, ".")
	if spellings := names.PublicationSpellings(stem); len(spellings) > 1 {
		return spellings[0]
	}
	return file
}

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

// byWine groups reviews by their wine in the graph, or else as an import would, in the order of the records.
func byWine(records []kg.Record) [][]*kg.Record {
	ids := make([]kg.ID, len(records))
	for i := range records {
		ids[i] = records[i].Wine
	}
	if slices.Contains(ids, "") {
		ids = identity.WinesOf(facts.BuiltIn(), records)
	}
	var wines [][]*kg.Record
	positions := map[kg.ID]int{}
	for i, wine := range ids {
		position, known := positions[wine]
		if !known {
			position = len(wines)
			positions[wine] = position
			wines = append(wines, nil)
		}
		wines[position] = append(wines[position], &records[i])
	}
	return wines
}

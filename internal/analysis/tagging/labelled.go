package tagging

import (
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/table"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// MaxLabelledNotes bounds a file of labelled notes, which is held in memory.
const MaxLabelledNotes = 200_000

// ReadLabelled reads a table of notes, each with its attributes between commas or semicolons.
// A note without attributes has not been labelled, and is left out.
func ReadLabelled(ctx context.Context, path, encoding string) ([]wheel.Labelled, error) {
	var notes []wheel.Labelled
	config := table.Config{Encoding: encoding, Recognise: func(names []string) table.Match {
		note, attributes := labelledColumns(names)
		return table.Match{Known: min(note+1, 1) + min(attributes+1, 1), Complete: note >= 0 && attributes >= 0}
	}}
	lacksColumns := table.Foreignf("%s needs a column named text and one named attributes", path)
	_, err := table.Each(ctx, path, path, config, func(source table.Table) error {
		return source.Rows(func(row table.Row) error {
			if row.Fault != "" {
				return kg.Errorf(kg.Invalid, "%s:%d: %s", source.Source, row.Line, row.Fault)
			}
			note, attributes := labelledColumns(row.Header.Names)
			switch {
			case note < 0 || attributes < 0:
				return lacksColumns
			case len(notes) == MaxLabelledNotes:
				return kg.Errorf(kg.LimitExceeded, "%s has over %d notes", path, MaxLabelledNotes)
			case row.Header.Width > 0 && len(row.Cells) > row.Header.Width && strings.Join(row.Cells[row.Header.Width:], "") != "":
				return kg.Errorf(kg.Invalid, "%s:%d: more cells than columns; put the attributes in quotation marks", source.Source, row.Line)
			}
			cells := append(slices.Clone(row.Cells), make([]string, len(row.Header.Names))...)
			labelled := wheel.Labelled{Text: cells[note], Attributes: splitAttributes(cells[attributes])}
			if err := labelled.Check(); err != nil {
				return kg.Errorf(kg.CodeOf(err), "%s:%d: %v", source.Source, row.Line, err)
			}
			if len(labelled.Attributes) > 0 {
				notes = append(notes, labelled)
			}
			return nil
		})
	})
	if table.IsForeign(err) {
		return nil, lacksColumns
	}
	if err == nil && len(notes) == 0 {
		return nil, kg.Errorf(kg.Invalid, "%s has no note with attributes", path)
	}
	return notes, err
}

func labelledColumns(names []string) (note, attributes int) {
	find := func(wanted ...string) int {
		return slices.IndexFunc(names, func(name string) bool { return slices.Contains(wanted, kg.Fold(name)) })
	}
	return find("text", "description", "review", "note", "notes", "tasting note"), find("attributes", "descriptors", "labels")
}

func splitAttributes(cell string) []string {
	var attributes []string
	for attribute := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(",;|\n", r) }) {
		if attribute = strings.TrimSpace(attribute); attribute != "" {
			attributes = append(attributes, attribute)
		}
	}
	return attributes
}

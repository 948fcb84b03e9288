package identity

import (
	"context"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// rowsOf lists what a review's sources have said.
func (p *Planner) rowsOf(review *kg.Review) []kg.Row {
	if rows := kg.DecodeRows(review.Rows); len(rows) > 0 {
		return rows
	}
	row := kg.Row{Fingerprint: review.Fingerprint, ImportIDs: slices.Clone(review.ImportIDs), Handwritten: review.Handwritten}
	if record, isRevised := p.Revised[review.ID]; isRevised {
		row.Record = record
		return []kg.Row{row}
	}
	names := kg.TermLookup(p.find)
	stated, _ := kg.DecodeStatement(review.Stated)
	row.SetStatement(stated)
	row.ReviewFacts, row.Descriptors = review.ReviewFacts, review.SourceDescriptors
	row.Taster, row.Publication = names.Name(review.TasterID), names.Name(review.PublicationID)
	return []kg.Row{row}
}

// rowFor is an entry as a row of a review.
func (p *Planner) rowFor(review *kg.Review, entry *Entry, before *kg.Record) kg.Row {
	row := kg.Row{
		Record: *entry.Record, Fingerprint: entry.fingerprint, ImportIDs: p.importIDs(),
		Handwritten: p.importID == "", Corrects: p.isSameSource(entry, review),
	}
	row.SetStatement(entry.evidence.Statements[0])
	if wine := p.wines[review.WineID]; !row.Corrects && (wine == nil || entry.WineID != "" || p.contradicts(entry, wine)) {
		row.SetStatement(kg.Statement{WineFacts: kg.WineFacts{Title: row.Title}})
	}
	// Another spelling of a name is no change.
	if row.TasterHandle = ""; row.Taster != "" && review.TasterID != "" && p.isSameTaster(entry.Record, review) {
		row.Taster = before.Taster
	}
	if p.idOf(kg.KindPublication, row.Publication) == review.PublicationID {
		row.Publication = before.Publication
	}
	return row
}

// addRow plans a review to have one more source, and to say what they all add up to.
func (p *Planner) addRow(review *kg.Review, entry *Entry) Outcome {
	rows := p.rowsOf(review)
	before := kg.Combine(rows)
	row := p.rowFor(review, entry, &before)
	after := kg.Combine(append(slices.Clip(rows), row))
	outcome := Outcome{Status: Present, ReviewID: review.ID, Changes: kg.Differences(&before, &after)}
	if slices.Contains(review.ImportIDs, p.importID) {
		outcome.Status = Repeat
	}
	if len(outcome.Changes) == 0 && (outcome.Status == Repeat || p.importID == "" || p.IsFeed) {
		return outcome
	}
	if last := &rows[len(rows)-1]; len(outcome.Changes) == 0 && len(kg.Differences(&last.Record, &row.Record)) == 0 {
		last.ImportIDs = append(last.ImportIDs, p.importID)
	} else {
		rows = append(rows, row)
	}
	if outcome.Status == Present {
		review.ImportIDs = append(review.ImportIDs, row.ImportIDs...)
	}
	review.Rows = kg.EncodeRows(rows)
	p.Sourced.update(review)
	if len(outcome.Changes) > 0 {
		// Later entries are compared with the review as it will be.
		review.ReviewFacts, p.Revised[review.ID] = after.ReviewFacts, after
		if after.Taster != before.Taster {
			review.TasterID = p.taster(entry.Record)
		}
		if after.Publication != before.Publication {
			review.PublicationID = p.named(kg.KindPublication, after.Publication)
		}
	}
	return outcome
}

// TakeBack plans reviews to be as if an import had never brought them. It returns those that nothing else holds in the graph.
func TakeBack(ctx context.Context, graph Graph, importID kg.ID, ids []kg.ID) (_ *Plan, going []*kg.Review, _ error) {
	reviews, err := graph.Reviews(ctx, ids)
	p := newPlanner(nil, importID)
	for _, review := range reviews {
		if review.ImportIDs = kg.Without(review.ImportIDs, importID); len(review.ImportIDs) == 0 && !review.Handwritten {
			going = append(going, review)
			continue
		}
		p.Sourced.update(review)
		rows := kg.DecodeRows(review.Rows)
		left := rowsWithout(rows, importID)
		if review.Rows = kg.EncodeRows(left); len(left) > 0 && len(kg.Differences(new(kg.Combine(rows)), new(kg.Combine(left)))) > 0 {
			p.Revised[review.ID] = kg.Combine(left)
		}
	}
	return &p.Plan, going, err
}

// rowsWithout leaves out those that only one import brought.
func rowsWithout(rows []kg.Row, importID kg.ID) (left []kg.Row) {
	for _, row := range rows {
		if row.ImportIDs = kg.Without(row.ImportIDs, importID); len(row.ImportIDs) > 0 || row.Handwritten {
			left = append(left, row)
		}
	}
	return left
}

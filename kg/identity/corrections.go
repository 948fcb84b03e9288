package identity

import (
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// sourceKeys are what a source knows a review by.
func sourceKeys(r *kg.ReviewFacts) []string {
	return slices.DeleteFunc([]string{r.SourceID, r.URL}, func(key string) bool { return key == "" })
}

func (p *Planner) winesLike(entry *Entry) (ids []kg.ID) {
	for _, c := range p.winesByTitle[entry.wineKey] {
		ids = append(ids, c.Wine.ID)
	}
	if len(ids) == 0 && entry.name.Key() != "" {
		if c := p.surelyAmong(p.winesByName[entry.name.Key()], entry.name, func(*candidate) bool { return false }); c != nil {
			ids = append(ids, c.Wine.ID)
		}
	}
	return ids
}

// readCorrectable reads the reviews that the entries may correct, where they repeat none.
func (p *Planner) readCorrectable(ctx context.Context, graph Graph, entries []Entry) error {
	var (
		open  []*Entry
		wines []kg.ID
		keys  []string
	)
	for i := range entries {
		entry := &entries[i]
		for _, key := range sourceKeys(&entry.Record.ReviewFacts) {
			p.sourceKeyUses[key]++
		}
		if i := slices.IndexFunc(p.reviews[entry.fingerprint], func(r *kg.Review) bool { return p.repeats(entry, r) }); i >= 0 {
			p.repeated[p.reviews[entry.fingerprint][i].ID] = true
		} else if entry.Former == nil && entry.Record.IsReview() {
			open = append(open, entry)
			wines, keys = append(wines, p.winesLike(entry)...), append(keys, sourceKeys(&entry.Record.ReviewFacts)...)
		}
	}
	if err := p.readTakenIDs(ctx, graph, open); err != nil || p.importID == "" {
		return err
	}
	reviews, err := graph.CorrectableReviews(ctx, p.importID, kg.Distinct(wines), kg.Distinct(keys))
	for _, review := range sortedByID(reviews) {
		if i := slices.Index(kg.IDsOf(p.reviews[review.Fingerprint]), review.ID); i >= 0 {
			review = p.reviews[review.Fingerprint][i]
		}
		for _, key := range append(sourceKeys(&review.ReviewFacts), string(review.WineID)) {
			p.correctable[key] = append(p.correctable[key], review)
		}
	}
	return err
}

// correct plans an entry as a row of the one review that it is another version of, if there is one.
func (p *Planner) correct(entry *Entry) (_ Outcome, found bool) {
	if len(p.correctable) == 0 {
		return Outcome{}, false
	}
	var versions []*kg.Review
	for _, key := range append(sourceKeys(&entry.Record.ReviewFacts), kg.Strings[string](p.winesLike(entry))...) {
		for _, review := range p.correctable[key] {
			if slices.Contains(review.ImportIDs, p.importID) {
				if p.hasBrought(review, entry) {
					return Outcome{Status: Retired, ReviewID: review.ID}, true
				}
			} else if !p.repeated[review.ID] && !slices.Contains(versions, review) && p.isVersionOf(entry, review) {
				versions = append(versions, review)
			}
		}
	}
	if len(versions) != 1 {
		return Outcome{}, false
	}
	if versions[0].Handwritten {
		return Outcome{Status: Retired, ReviewID: versions[0].ID}, true
	}
	p.reviews[entry.fingerprint] = append(p.reviews[entry.fingerprint], versions[0])
	return p.addRow(versions[0], entry), true
}

// hasBrought reports whether an earlier run of this import gave the review this very row.
func (p *Planner) hasBrought(review *kg.Review, entry *Entry) bool {
	return slices.ContainsFunc(kg.DecodeRows(review.Rows), func(row kg.Row) bool {
		return row.Fingerprint == entry.fingerprint && slices.Contains(row.ImportIDs, p.importID) && !differ(row.Points, entry.Record.Points)
	})
}

// isVersionOf reports whether an entry is the same tasting as a review, though something differs.
// A URL or an ID is not enough alone: a page may list many reviews, and two files may both count from 1.
func (p *Planner) isVersionOf(entry *Entry, review *kg.Review) bool {
	record := entry.Record
	if !agree(p.idOf(kg.KindPublication, record.Publication), review.PublicationID) || differ(orNil(record.SourceID), orNil(review.SourceID)) {
		return false
	}
	sameDay := record.Date != nil && review.Date != nil && *record.Date == *review.Date
	otherDay := record.Date != nil && review.Date != nil && !sameDay
	sameTaster, named := p.isSameTaster(record, review), p.namesReview(record, review)
	switch {
	case named && entry.wineKey == review.Key && (record.SourceID != "" && record.SourceID == review.SourceID || sameTaster && !otherDay):
		return true
	case named:
		return len(record.Text) >= tellingBytes && isAllButSame(record.Text, review.Text)
	case !sameTaster || otherDay:
		return false
	case len(record.Text) >= tellingBytes:
		// Another source may quote a review, but with other points it is another review.
		return (p.isSameSource(entry, review) || !differ(record.Points, review.Points)) && isAllButSame(record.Text, review.Text)
	}
	return sameDay && (review.TasterID != "" || review.PublicationID != "") && p.isSameSource(entry, review) && isAllButSame(record.Text, review.Text)
}

// namesReview reports whether a record has a review's URL or source ID, and shares it with no other.
func (p *Planner) namesReview(record *kg.Record, review *kg.Review) bool {
	return slices.ContainsFunc(sourceKeys(&record.ReviewFacts), func(key string) bool {
		return p.sourceKeyUses[key] == 1 && len(p.correctable[key]) <= 1 && slices.Contains(sourceKeys(&review.ReviewFacts), key)
	})
}

// isSameSource reports whether an entry may overrule a review: it names the review, or says as much
// of who tasted what and when.
func (p *Planner) isSameSource(entry *Entry, review *kg.Review) bool {
	record := entry.Record
	if p.importID == "" || review.Handwritten || slices.Contains(review.ImportIDs, p.importID) {
		return false
	}
	saysLess := record.Taster == "" && review.TasterID != "" || record.Publication == "" && review.PublicationID != "" ||
		record.Date == nil && review.Date != nil
	return p.namesReview(record, review) || !saysLess && (entry.wineKey == review.Key || review.TasterID != "" && review.Date != nil)
}

// isAllButSame allows one word in seven to differ, or one in a short note.
func isAllButSame(a, b string) bool {
	ours, theirs := kg.Distinct(strings.Fields(kg.Fold(a))), kg.Distinct(strings.Fields(kg.Fold(b)))
	shared := len(ours) + len(theirs) - len(kg.Distinct(slices.Concat(ours, theirs)))
	unshared := max(len(ours), len(theirs)) - shared
	return unshared == 0 || unshared < shared && unshared <= max(1, (shared+unshared)/7)
}

func orNil(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

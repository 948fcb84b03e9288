package identity

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/taste"
)

// Add plans an entry as a new review, or as a row of the one that it repeats or corrects. One that
// only names a wine becomes a listing.
func (p *Planner) Add(entry *Entry) { p.Outcomes = append(p.Outcomes, p.add(entry)) }

func (p *Planner) add(entry *Entry) Outcome {
	if !entry.Record.IsReview() {
		return p.list(entry)
	}
	isRepeatOf := func(review *kg.Review) bool { return p.repeats(entry, review) }
	known, retired := p.reviews[entry.fingerprint], p.retired[entry.fingerprint]
	repeated := slices.IndexFunc(known, isRepeatOf)
	// What is remembered of a retired review may also fit a namesake that nobody touched.
	if repeated >= 0 && (p.importID == "" || !slices.Contains(kg.IDsOf(retired), known[repeated].ID)) {
		return p.addRow(known[repeated], entry)
	}
	if i := slices.IndexFunc(retired, func(r *kg.Review) bool { return p.edited[r.ID] != nil && isRepeatOf(r) }); i >= 0 {
		if p.importID == "" {
			return Outcome{Status: Present, ReviewID: retired[i].ID}
		}
		return Outcome{Status: Retired, ReviewID: retired[i].ID}
	}
	// Whoever adds a deleted review by hand means it.
	if i := slices.IndexFunc(retired, isRepeatOf); i >= 0 && p.importID != "" {
		id := retired[i].ID
		if !p.RestoresDeleted || slices.Contains(p.Restored, id) {
			return Outcome{Status: Retired, ReviewID: id}
		}
		p.Restored, p.retired[entry.fingerprint] = append(p.Restored, id), slices.DeleteFunc(retired, func(r *kg.Review) bool { return r.ID == id })
		return p.addReview(id, entry)
	}
	if repeated >= 0 {
		return p.addRow(known[repeated], entry)
	}
	if outcome, found := p.correct(entry); found {
		return outcome
	}
	return p.addReview(p.mintReviewID(entry), entry)
}

func (p *Planner) addReview(id kg.ID, entry *Entry) Outcome {
	review := &kg.Review{Identity: kg.Identity{ID: id}, ImportIDs: p.importIDs(), Handwritten: p.importID == ""}
	p.Reviews.add(review)
	p.reviews[entry.fingerprint] = append(p.reviews[entry.fingerprint], review)
	p.describe(review, entry)
	review.StoredPredictions = entry.PredictionsFor(review.ID)
	return Outcome{Status: Added, ReviewID: id}
}

func (p *Planner) importIDs() []kg.ID {
	if p.importID == "" {
		return nil
	}
	return []kg.ID{p.importID}
}

// PredictionsFor are the entry's predictions, about a review.
func (e *Entry) PredictionsFor(review kg.ID) []kg.Prediction {
	predictions := slices.Clone(e.Predictions)
	for i := range predictions {
		predictions[i].ReviewID = review
	}
	return predictions
}

// mintReviewID passes over the IDs of reviews that were deleted, or that have another fingerprint by now.
func (p *Planner) mintReviewID(entry *Entry) kg.ID {
	taken := kg.IDsOf(slices.Concat(p.reviews[entry.fingerprint], p.retired[entry.fingerprint]))
	record := entry.Record
	id := kg.MintID(kg.KindReview, entry.fingerprint)
	for slices.Contains(taken, id) || p.takenReviewIDs[id] {
		id = kg.MintID(kg.KindReview, string(id), kg.Fold(record.Taster), kg.Fold(record.Publication), numberText(record.Points),
			kg.Fold(record.Winery), *cmp.Or(dayOf(record.Date), new("")))
	}
	return id
}

func (p *Planner) readTakenIDs(ctx context.Context, graph Graph, entries []*Entry) error {
	for len(entries) > 0 {
		ids := make([]kg.ID, len(entries))
		for i, entry := range entries {
			ids[i] = p.mintReviewID(entry)
		}
		taken, err := graph.Existing(ctx, kg.KindReview, ids)
		if err != nil || len(taken) == 0 {
			return err
		}
		for _, id := range taken {
			p.takenReviewIDs[id] = true
		}
	}
	return nil
}

func (p *Planner) describe(review *kg.Review, entry *Entry) {
	record := entry.Record
	review.ReviewFacts, review.Fingerprint, review.SourceDescriptors = record.ReviewFacts, entry.fingerprint, record.Descriptors
	review.TasterID, review.PublicationID = p.taster(record), p.named(kg.KindPublication, record.Publication)
	p.tag(review, &entry.Tags)
	if entry.WineID == "" || entry.WineID != review.WineID {
		review.Key, review.Stated = entry.wineKey, entry.evidence.Statements[0].Encode()
	}
	review.Conversion = p.Rates.Conversion(&record.ReviewFacts)
	points, note := record.Points, taste.Note{Impression: review.Impression, Critic: review.Critic()}
	if record.Flawed {
		points, note = nil, taste.Note{}
	}
	review.WineID = p.pricedWine(entry, points, review.Or(record.Price), note)
}

func (p *Planner) tag(review *kg.Review, tags *Tags) {
	review.Reading, review.FoodIDs = tags.Reading, tags.FoodIDs
	review.MentionIDs, review.LackIDs = tags.correctedFor(review)
	for _, term := range tags.Terms {
		p.ensure(term)
	}
	if len(tags.StatedIDs) > 0 {
		p.Stated[review.ID] = tags.StatedIDs
	}
}

// tellingBytes is the length from which a note is unlikely to be written twice.
const tellingBytes = 50

// repeats takes the same words on the same wine for one review, unless the score, the taster or
// the publication is known on both sides and differs. Few words or none prove less, so then the
// date and the wine's facts must agree too.
func (p *Planner) repeats(entry *Entry, review *kg.Review) bool {
	record := entry.Record
	if wine := p.wines[review.WineID]; len(record.Text) < tellingBytes &&
		(differ(dayOf(record.Date), dayOf(review.Date)) || wine != nil && p.contradicts(entry, wine)) {
		return false
	}
	return !differ(record.Points, review.Points) && (!differ(record.Score, review.Score) || differ(record.Scale, review.Scale)) &&
		agree(p.idOf(kg.KindPublication, record.Publication), review.PublicationID) && p.isSameTaster(record, review)
}

// isSameTaster is true unless both name one, and they differ.
func (p *Planner) isSameTaster(record *kg.Record, review *kg.Review) bool {
	return agree(p.idOf(kg.KindTaster, record.Taster), review.TasterID) || abbreviates(record.Taster, kg.TermLookup(p.find).Name(review.TasterID))
}

// differ reports whether both values are known, and not the same.
func differ[T comparable](a, b *T) bool { return a != nil && b != nil && *a != *b }

func agree(a, b kg.ID) bool { return a == "" || b == "" || a == b }

func dayOf(date *kg.Date) *string {
	if date == nil {
		return nil
	}
	return new(date.String())
}

// abbreviates reports whether one name is the other's initials.
func abbreviates(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	initials := ""
	for word := range strings.FieldsSeq(b) {
		initials += string([]rune(word)[0])
	}
	return a != "" && strings.ReplaceAll(kg.Fold(a), " ", "") == kg.Fold(initials)
}

package identity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
)

// Add plans an entry as a new review, or merges it into the one that it repeats.
func (p *Planner) Add(entry *Entry) {
	isRepeatOf := func(review *kg.Review) bool { return p.repeats(entry, review) }
	known, retired := p.reviews[entry.fingerprint], p.retired[entry.fingerprint]
	repeated := slices.IndexFunc(known, isRepeatOf)
	// What is remembered of a retired review may also fit a namesake that nobody touched.
	untouched := repeated >= 0 && !slices.Contains(kg.IDsOf(retired), known[repeated].ID)
	if i := slices.IndexFunc(retired, isRepeatOf); i >= 0 && p.importID != "" && !untouched {
		p.Outcomes = append(p.Outcomes, Outcome{Retired, retired[i].ID})
		return
	}
	if repeated >= 0 {
		p.merge(entry, known[repeated])
		return
	}
	// Whoever adds a deleted review by hand means it, but one that was edited is still there.
	if i := slices.IndexFunc(retired, func(r *kg.Review) bool { return p.edited[r.ID] != nil && isRepeatOf(r) }); i >= 0 {
		p.Outcomes = append(p.Outcomes, Outcome{Present, retired[i].ID})
		return
	}
	review := &kg.Review{Identity: kg.Identity{ID: p.mintReviewID(entry)}}
	p.Reviews.add(review)
	p.reviews[entry.fingerprint] = append(p.reviews[entry.fingerprint], review)
	p.describe(review, entry)
	if p.importID != "" {
		review.ImportIDs = []kg.ID{p.importID}
	}
	review.StoredPredictions = entry.PredictionsFor(review.ID)
	p.Outcomes = append(p.Outcomes, Outcome{Added, review.ID})
}

// PredictionsFor are the entry's predictions, about a review.
func (e *Entry) PredictionsFor(review kg.ID) []kg.Prediction {
	predictions := slices.Clone(e.Predictions)
	for i := range predictions {
		predictions[i].ReviewID = review
	}
	return predictions
}

// mintReviewID passes over retired IDs too, since an edited review still has its own.
func (p *Planner) mintReviewID(entry *Entry) kg.ID {
	taken := kg.IDsOf(slices.Concat(p.reviews[entry.fingerprint], p.retired[entry.fingerprint]))
	record := entry.Record
	id := kg.MintID(kg.KindReview, entry.fingerprint)
	for slices.Contains(taken, id) {
		id = kg.MintID(kg.KindReview, string(id), kg.Fold(record.Taster), kg.Fold(record.Publication), numberText(record.Points),
			kg.Fold(record.Winery), *cmp.Or(dayOf(record.Date), new("")))
	}
	return id
}

// Edit plans a review to say what the entry says. It keeps its ID and its imports.
func (p *Planner) Edit(review kg.Review, entry *Entry) error {
	for _, other := range p.reviews[entry.fingerprint] {
		if other.ID != review.ID && p.repeats(entry, other) {
			return kg.Errorf(kg.Conflict, "that would make it a copy of review %s", other.ID)
		}
	}
	p.Reviews.update(&review)
	p.describe(&review, entry)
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
	wine, isNew := p.wine(entry)
	review.WineID = wine.ID
	if !isNew || entry.facts.LacksPredictable() && slices.ContainsFunc(entry.Predictions, facts.MayFill) {
		p.Derive = append(p.Derive, wine.ID)
		return
	}
	// The mean of one review needs no query.
	if record.Points != nil {
		wine.Points = new(float64(*record.Points))
	}
	wine.Price = record.Price
}

func (p *Planner) tag(review *kg.Review, tags *Tags) {
	review.Reading, review.MentionIDs, review.LackIDs, review.FoodIDs = tags.Reading, tags.MentionIDs, tags.LackIDs, tags.FoodIDs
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
		agree(p.idOf(kg.KindPublication, record.Publication), review.PublicationID) &&
		(agree(p.idOf(kg.KindTaster, record.Taster), review.TasterID) ||
			abbreviates(record.Taster, kg.TermLookup(p.find).Name(review.TasterID)))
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

func (p *Planner) merge(entry *Entry, review *kg.Review) {
	record, status := entry.Record, Present
	if wine := p.wines[review.WineID]; wine != nil && !p.contradicts(entry, wine) && complete(review, entry) {
		p.Reviews.update(review)
		p.Derive = append(p.Derive, review.WineID)
	}
	if anyOf(fill(&review.Points, record.Points), fill(&review.Price, record.Price)) {
		p.Reviews.update(review)
		p.Derive = append(p.Derive, review.WineID)
	}
	if fill(&review.Date, record.Date) {
		review.DrinkingWindow = entry.DrinkingWindow
		p.Reviews.update(review)
	}
	if anyOf(
		kg.ReviewSchema.FillIn(review, record),
		// A scale goes only with its score, and a currency and size only with their price.
		!differ(review.Score, record.Score) && fill(&review.Scale, record.Scale),
		review.ListPrice == nil && !differ(review.Price, record.Price) &&
			anyOf(fill(&review.ListPrice, record.ListPrice), fill(&review.Currency, record.Currency), fill(&review.BottleML, record.BottleML)),
		review.TasterID == "" && fill(&review.TasterID, p.taster(record)),
		review.PublicationID == "" && fill(&review.PublicationID, p.named(kg.KindPublication, record.Publication)),
	) {
		p.Reviews.update(review)
	}
	if len(review.SourceDescriptors) == 0 && len(record.Descriptors) > 0 {
		review.SourceDescriptors = record.Descriptors
		tags := entry.Tags
		tags.Reading = review.Reading
		p.tag(review, &tags)
		p.Reviews.update(review)
	}
	if slices.Contains(review.ImportIDs, p.importID) {
		status = Repeat
	} else if p.importID != "" {
		review.ImportIDs = append(review.ImportIDs, p.importID)
		p.Reimported.update(review)
	}
	p.Outcomes = append(p.Outcomes, Outcome{status, review.ID})
}

package kg

import (
	"cmp"
	"slices"
)

// TermLookup finds a term by ID, or returns nil.
type TermLookup func(ID) *Term

// Name is the term's name, or empty if there is no such term.
func (find TermLookup) Name(id ID) string {
	if term := find(id); term != nil {
		return term.Name
	}
	return ""
}

// Path lists the regions from the country down to the given one.
func (find TermLookup) Path(region ID) []*Term {
	var path []*Term
	// The graph is open to Bolt, so a cycle cannot be ruled out.
	for term := find(region); term != nil && !slices.Contains(path, term); term = find(term.Parent(KindRegion)) {
		path = append(path, term)
	}
	slices.Reverse(path)
	return path
}

// RecordOf turns a review and its wine back into the record that would import as them. The
// title and the path are those of the review's own row.
func RecordOf(review *Review, wine *Wine, find TermLookup) Record {
	record := Record{
		WineFacts:   wine.WineFacts,
		ReviewFacts: review.ReviewFacts,
		Winery:      find.Name(wine.WineryID),
		SKUs:        wine.SKUs,
		Publication: find.Name(review.PublicationID),
		Descriptors: review.SourceDescriptors,
	}
	for _, id := range wine.VarietyIDs {
		if variety := find(id); variety != nil {
			record.Varieties = append(record.Varieties, variety.ListedName())
		}
	}
	for _, region := range find.Path(wine.RegionID) {
		record.Origin = append(record.Origin, Place{Name: region.ListedName(), Level: region.Level})
	}
	if taster := find(review.TasterID); taster != nil {
		record.Taster, record.TasterHandle = taster.Name, taster.Handle
	}
	// No model may learn from another's guess.
	record.forget(Predicted)
	if stated, ok := DecodeStatement(review.Stated); ok {
		record.Title = stated.Title
		if len(stated.Origin) > 0 && wine.OriginOf(FieldRegion) != Curated {
			record.Origin = stated.Origin
			record.SetOrigin(FieldRegion, Stated)
		}
	}
	return record
}

// WineIDsOf lists the reviews' wines, each once.
func WineIDsOf(reviews []*Review) []ID {
	ids := make([]ID, len(reviews))
	for i, review := range reviews {
		ids[i] = review.WineID
	}
	return Distinct(ids)
}

// RecordsOf is RecordOf for each review, given their wines in any order.
func RecordsOf(reviews []*Review, wines []*Wine, find TermLookup) []Record {
	byID := ByNodeID(wines)
	records := make([]Record, len(reviews))
	for i, review := range reviews {
		records[i] = RecordOf(review, cmp.Or(byID[review.WineID], &Wine{}), find)
	}
	return records
}

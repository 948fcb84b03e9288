package kg

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Row is what one or more imports said of a review, with nothing inferred. A review whose sources
// differ keeps them all, oldest first, so that any of them can be taken back.
type Row struct {
	Record
	Fingerprint string `json:"fingerprint"`
	ImportIDs   []ID   `json:"imports,omitempty"`
	// Handwritten marks one that no undo removes.
	Handwritten bool `json:"handwritten,omitempty"`
	// Corrects marks one that overrules the earlier rows. Any other only fills in what they lack.
	Corrects bool `json:"corrects,omitempty"`
}

// EncodeRows gives Review.Rows. One row needs no keeping, since it is the review.
func EncodeRows(rows []Row) string {
	if len(rows) < 2 {
		return ""
	}
	encoded, _ := json.Marshal(rows) // Their numbers have been checked, and so are finite.
	return string(encoded)
}

// DecodeRows is empty for a review whose sources all said the same.
func DecodeRows(encoded string) (rows []Row) {
	if encoded == "" || json.Unmarshal([]byte(encoded), &rows) != nil {
		return nil
	}
	return rows
}

// Combine is the record that the rows add up to.
func Combine(rows []Row) Record {
	record := rows[0].Record
	for i := range rows[1:] {
		record.absorb(&rows[i+1])
	}
	return record
}

// factGroups have meaning only together, so they come from one row: a currency is that of its price.
var factGroups = [][]*Field{
	recordFieldsNamed("points", "pointsLow", "pointsHigh", "score", "scale"),
	recordFieldsNamed("price", "listPrice", "currency", "bottleMl"),
	recordFieldsNamed("sourceDrinkFrom", "sourceDrinkUntil"),
	recordFieldsNamed("vintage", "nonVintage"),
}

func recordFieldsNamed(names ...string) []*Field {
	return slices.DeleteFunc(RecordFields(), func(f *Field) bool { return !slices.Contains(names, f.Name) })
}

var ungroupedFields = slices.DeleteFunc(RecordFields(), func(f *Field) bool {
	return f.Type == TypePlaces || slices.ContainsFunc(factGroups, func(group []*Field) bool { return slices.Contains(group, f) })
})

func (f *Field) isKnown(r *Record) bool {
	value := f.Value(r)
	return value != nil && value != false
}

func (r *Record) absorb(row *Row) {
	later, skus := &row.Record, Distinct(slices.Concat(r.SKUs, row.SKUs))
	if len(later.Varieties) > len(r.Varieties) && includes(later.Varieties, r.Varieties) {
		r.Varieties = later.Varieties
	}
	for _, f := range ungroupedFields {
		if f.isKnown(later) && (row.Corrects || !f.isKnown(r)) {
			f.Set(r, f.Value(later))
		}
	}
	for _, group := range factGroups {
		r.absorbGroup(row, group)
	}
	// The value that filters go by is never left unknown.
	r.Points, r.Price = cmp.Or(r.Points, later.Points), cmp.Or(r.Price, later.Price)
	// A path that only leaves out steps corrects nothing.
	if ours, theirs := placeNames(r.Origin), placeNames(later.Origin); !includes(ours, theirs) && (row.Corrects || includes(theirs, ours)) {
		r.Origin = later.Origin
	}
	r.SKUs = skus
}

func (r *Record) absorbGroup(row *Row, group []*Field) {
	later := &row.Record
	var weState, theyState, agree, conflict bool
	for _, f := range group {
		ours, theirs := f.isKnown(r), f.isKnown(later)
		conflict = conflict || ours && theirs && f.Value(r) != f.Value(later)
		if !f.isQualifier {
			weState, theyState, agree = weState || ours, theyState || theirs, agree || ours && theirs
		}
	}
	// A price in euros and one in dollars share no field, and yet do not go together.
	conflict = conflict || weState && theyState && !agree
	for _, f := range group {
		if conflict && theyState && (row.Corrects || !weState) || !conflict && !f.isKnown(r) {
			f.Set(r, f.Value(later))
		}
	}
}

func placeNames(path []Place) []string {
	names := make([]string, len(path))
	for i, place := range path {
		names[i] = place.Name
	}
	return names
}

func includes(all, some []string) bool {
	return !slices.ContainsFunc(some, func(item string) bool { return !slices.Contains(all, item) })
}

// Difference is one fact that two records give otherwise. An empty value is unknown.
type Difference struct {
	Field string `json:"field"`
	From  string `json:"from,omitempty"`
	To    string `json:"to,omitempty"`
}

var recordFields = RecordFields()

// Differences compares two records, field by field.
func Differences(before, after *Record) (all []Difference) {
	for _, f := range recordFields {
		if from, to := f.text(before), f.text(after); from != to {
			all = append(all, Difference{f.Name, from, to})
		}
	}
	return all
}

func (f *Field) text(r *Record) string {
	if f.Type == TypePlaces {
		return strings.Join(placeNames(r.Origin), " > ")
	}
	if !f.isKnown(r) {
		return ""
	}
	return textOf(f.Value(r))
}

func textOf(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case []string:
		return strings.Join(value, ", ")
	default:
		return fmt.Sprint(value)
	}
}

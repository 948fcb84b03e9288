package kg

import (
	"slices"
	"strings"
)

// WineField names a fact of a wine that has an Origin.
type WineField string

// The fields.
const (
	FieldWinery      WineField = "WINERY"
	FieldDesignation WineField = "DESIGNATION"
	FieldVintage     WineField = "VINTAGE"
	FieldVarieties   WineField = "VARIETIES"
	FieldCountry     WineField = "COUNTRY"
	FieldRegion      WineField = "REGION"
	FieldStyle       WineField = "STYLE"
	FieldAlcohol     WineField = "ALCOHOL"
)

// WineFields lists them all.
func WineFields() []WineField {
	return []WineField{FieldWinery, FieldDesignation, FieldVintage, FieldVarieties, FieldCountry, FieldRegion, FieldStyle, FieldAlcohol}
}

// Origin is how a fact of a wine is known.
type Origin string

// The origins, strongest first.
const (
	Curated         Origin = "CURATED"
	Stated          Origin = "STATED"
	FromTitle       Origin = "TITLE"
	FromAppellation Origin = "APPELLATION"
	Predicted       Origin = "PREDICTED"
	// FromNotes and Typical are for the scales of a Taste.
	FromNotes Origin = "NOTES"
	Typical   Origin = "TYPICAL"
)

// InferredOrigins are those of a fact that nobody stated.
func InferredOrigins() []Origin { return []Origin{FromTitle, FromAppellation, Predicted} }

// FieldOrigin is the origin of one fact.
type FieldOrigin struct {
	Field  WineField
	Origin Origin
}

// String is its form in WineFacts.Origins, such as "VARIETIES=TITLE".
func (f FieldOrigin) String() string { return string(f.Field) + "=" + string(f.Origin) }

// OriginOf is the origin of a fact, if the fact is known.
func (w *WineFacts) OriginOf(field WineField) Origin {
	if field == FieldStyle && w.StyleInferred {
		return originIn(w.Origins, string(field), FromTitle) // An earlier export says no more than that.
	}
	return originIn(w.Origins, string(field), Stated)
}

func originIn(entries []string, name string, unlisted Origin) Origin {
	for _, entry := range entries {
		if listed, origin, _ := strings.Cut(entry, "="); listed == name {
			return Origin(origin)
		}
	}
	return unlisted
}

// IsInferred reports whether a fact was worked out, and not given by a source or a curator.
func (w *WineFacts) IsInferred(field WineField) bool {
	origin := w.OriginOf(field)
	return origin != Stated && origin != Curated
}

// SetOrigin notes the origin of a fact. It leaves the list that it had, which a copy may share.
func (w *WineFacts) SetOrigin(field WineField, origin Origin) {
	origins := slices.DeleteFunc(slices.Clone(w.Origins), func(entry string) bool { return strings.HasPrefix(entry, string(field)+"=") })
	if origin != Stated {
		origins = Distinct(append(origins, FieldOrigin{field, origin}.String()))
	}
	if w.Origins = origins; len(origins) == 0 {
		w.Origins = nil
	}
	if field == FieldStyle {
		w.StyleInferred = origin != Stated && origin != Curated
	}
}

// FieldOrigins lists the origins of the facts that are known.
func (w *Wine) FieldOrigins(hasCountry bool) (origins []FieldOrigin) {
	add := func(field WineField, isKnown bool) {
		if isKnown {
			origins = append(origins, FieldOrigin{field, w.OriginOf(field)})
		}
	}
	add(FieldWinery, w.WineryID != "")
	add(FieldDesignation, w.Designation != "")
	add(FieldVintage, w.Vintage != nil || w.NonVintage)
	add(FieldVarieties, len(w.VarietyIDs) > 0)
	add(FieldCountry, hasCountry)
	add(FieldRegion, w.RegionID != "")
	add(FieldStyle, w.Style != "")
	add(FieldAlcohol, w.Alcohol != nil)
	return origins
}

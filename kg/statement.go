package kg

import "encoding/json"

// Statement is what one row said of its wine, with nothing inferred. A wine's facts are derived
// from the statements of its reviews.
type Statement struct {
	WineFacts
	Winery    string   `json:"winery,omitempty"`
	Varieties []string `json:"varieties,omitempty"`
	Origin    []Place  `json:"origin,omitempty"`
	SKUs      []string `json:"skus,omitempty"`
	// Taste is set only by a curator.
	Taste Taste `json:"taste,omitzero"`
}

// Statement is the record's part about its wine, without what was inferred.
func (r *Record) Statement() Statement {
	stated := *r
	stated.forget(InferredOrigins()...)
	stated.Origins = nil
	return Statement{stated.WineFacts, stated.Winery, stated.Varieties, stated.Origin, stated.SKUs, Taste{}}
}

// SetStatement replaces the record's part about its wine.
func (r *Record) SetStatement(s Statement) {
	r.WineFacts, r.Winery, r.Varieties, r.Origin, r.SKUs = s.WineFacts, s.Winery, s.Varieties, s.Origin, s.SKUs
}

// forget makes the facts of some origins unknown.
func (r *Record) forget(origins ...Origin) {
	if len(r.Origins) == 0 && !r.StyleInferred {
		return
	}
	forget := func(field WineField, erase func()) {
		for _, origin := range origins {
			if r.OriginOf(field) == origin {
				erase()
				r.SetOrigin(field, Stated)
			}
		}
	}
	forget(FieldWinery, func() { r.Winery = "" })
	forget(FieldDesignation, func() { r.Designation = "" })
	forget(FieldVintage, func() { r.Vintage, r.NonVintage = nil, false })
	forget(FieldVarieties, func() { r.Varieties = nil })
	forget(FieldStyle, func() { r.Style = "" })
	forget(FieldCountry, func() {})
	forget(FieldRegion, func() { r.Origin = nil })
}

// Encode is the statement as Review.Stated holds it.
func (s *Statement) Encode() string {
	encoded, _ := json.Marshal(s) // Its numbers have been checked, and so are finite.
	return string(encoded)
}

// DecodeStatement is false where there is none, as in a review that was made over Bolt.
func DecodeStatement(encoded string) (s Statement, ok bool) {
	ok = encoded != "" && json.Unmarshal([]byte(encoded), &s) == nil
	return s, ok
}

package kg

import "strings"

// Taste is a wine's profile. Each scale runs from 0 to 1, and is nil if nothing tells of it.
type Taste struct {
	Sweetness *float64 `json:"sweetness,omitempty"`
	Body      *float64 `json:"body,omitempty"`
	Tannin    *float64 `json:"tannin,omitempty"`
	Acidity   *float64 `json:"acidity,omitempty"`
	Oak       *float64 `json:"oak,omitempty"`
}

// Scale is one of a Taste's.
type Scale string

// The scales.
const (
	Sweetness Scale = "SWEETNESS"
	Body      Scale = "BODY"
	Tannin    Scale = "TANNIN"
	Acidity   Scale = "ACIDITY"
	Oak       Scale = "OAK"
)

// Scales lists them in the order of Taste.Values.
var Scales = [...]Scale{Sweetness, Body, Tannin, Acidity, Oak}

// Name is the scale's name as a field.
func (s Scale) Name() string { return strings.ToLower(string(s)) }

// Values points at each scale.
func (t *Taste) Values() [len(Scales)]**float64 {
	return [...]**float64{&t.Sweetness, &t.Body, &t.Tannin, &t.Acidity, &t.Oak}
}

// TasteFilter selects wines by their profiles.
type TasteFilter struct {
	Sweetness *Range `json:"sweetness,omitempty"`
	Body      *Range `json:"body,omitempty"`
	Tannin    *Range `json:"tannin,omitempty"`
	Acidity   *Range `json:"acidity,omitempty"`
	Oak       *Range `json:"oak,omitempty"`
}

// scaleField declares a scale, with the two edges and three names of its facet's bands.
func scaleField(scale Scale, at func(*Wine) **float64, low, high float64, names ...string) *Field {
	return field(scale.Name(), at).between(0, 1).filtersAs("taste."+scale.Name()).sorts().
		facetsInBands(Dimension(scale), &Bands{Edges: []float64{low, high}, Names: names})
}

// ScaleOrigin is the origin of one scale.
type ScaleOrigin struct {
	Scale  Scale
	Origin Origin
}

// ScaleOrigins lists the origins of the scales that are known.
func (w *Wine) ScaleOrigins() (origins []ScaleOrigin) {
	for i, value := range w.Taste.Values() {
		if *value != nil {
			origins = append(origins, ScaleOrigin{Scales[i], originIn(w.TasteOrigins, string(Scales[i]), Typical)})
		}
	}
	return origins
}

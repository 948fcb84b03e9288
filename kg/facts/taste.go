package facts

import (
	"strings"

	"github.com/winegraph/winegraph/kg/taste"
)

// Typical is the profile to expect from the facts alone.
func (f *Facts) Typical() taste.Profile {
	// Neither Dry Creek Vineyard nor Sweet Cheeks tells of sugar.
	label := f.Title + " " + f.Designation
	if f.Winery != "" && !f.Name.ProducerIsGuess {
		label = strings.Replace(label, f.Winery, " ", 1)
	}
	return taste.Typical(taste.Wine{Style: f.Style, Grapes: f.Grapes, Place: f.Location.Place, Label: label, Alcohol: f.Alcohol})
}

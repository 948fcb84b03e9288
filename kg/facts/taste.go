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

// WithHabits is a Deriver that allows for them.
func (d *Deriver) WithHabits(habits taste.Habits) *Deriver {
	return &Deriver{d.Gazetteer, d.Titles, habits}
}

// Profile is the taste of a wine, given the facts that were derived from the evidence.
func (d *Deriver) Profile(f *Facts, e *Evidence) taste.Profile {
	profile := f.Typical()
	profile.Hear(e.Notes, d.habits)
	if e.Curated != nil {
		profile.Curate(e.Curated.Taste)
	}
	return profile
}

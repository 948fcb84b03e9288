// Package aging reads the drinking windows that notes state, and derives from them the holding
// years, shelf life and aging capacity that wineinformatics defines.
package aging

import (
	"cmp"
	"math"
	"strings"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// No critic promises more than this many years after the vintage.
const maxLifeYears = 150

// Window is the drinking window that a note states, or nil if it states none.
//
// "Now" and "in five years" count from the review's date; without one, only the number of years is known.
// "After 2020" starts in 2020. A vague term, such as "a few years", gives no year.
func Window(note string, vintage *int, date *kg.Date) *kg.DrinkingWindow {
	var named, counted kg.DrinkingWindow
	now := false
	for _, said := range statements(note, eraOf(vintage, date)) {
		now = now || said.now
		window := &named
		if said.origin != calendar {
			window = &counted
		}
		if said.origin == tasting && date == nil {
			counted.FromInYears, counted.UntilInYears = cmp.Or(wholeYears(said.from), counted.FromInYears), cmp.Or(wholeYears(said.until), counted.UntilInYears)
		}
		if from := said.year(said.from, vintage, date); from != nil {
			window.From = from
		}
		if until := said.year(said.until, vintage, date); until != nil && (window.Until == nil || *until > *window.Until) {
			window.Until = until
		}
	}
	return reconcile(named, counted, now, date)
}

// reconcile joins a note's statements. A named year outranks a counted one and "now": "delicious
// now, but best from 2026" starts in 2026.
func reconcile(named, counted kg.DrinkingWindow, now bool, date *kg.Date) *kg.DrinkingWindow {
	window := named
	if !inOrder(window.From, window.Until) {
		window.Until = nil
	}
	if window.From == nil && inOrder(counted.From, window.Until) {
		window.From = counted.From
	}
	if window.Until == nil && counted.Until != nil && (window.From == nil || *window.From < *counted.Until) {
		window.Until = counted.Until
	}
	if window.From == nil {
		window.FromInYears = counted.FromInYears
	}
	if window.Until == nil && inOrder(window.FromInYears, counted.UntilInYears) {
		window.UntilInYears = counted.UntilInYears
	}
	if window.From == nil && window.FromInYears == nil && now {
		window.FromNow = true
		if date != nil && inOrder(new(date.Year()), window.Until) {
			window.From = new(date.Year())
		}
	}
	if window == (kg.DrinkingWindow{}) {
		return nil
	}
	return &window
}

func wholeYears(months int) *int {
	if months == 0 {
		return nil
	}
	return new((months + monthsInYear/2) / monthsInYear)
}

func inOrder(from, until *int) bool { return from == nil || until == nil || *from <= *until }

// year places one end of the statement in the calendar.
func (s statement) year(end int, vintage *int, date *kg.Date) *int {
	switch {
	case end == 0:
		return nil
	case s.origin == calendar:
		return new(end)
	case s.origin == harvest && vintage != nil:
		return new(*vintage + end/monthsInYear)
	case s.origin == tasting && date != nil:
		return new(date.Year() + (int(time.Time(*date).Month())-1+end)/monthsInYear)
	}
	return nil
}

// Strip is the note without the words that state its window, so that a model cannot read its
// label from its features.
func Strip(note string) string {
	// Any year might lie ahead: better to lose a vintage than to leave a window.
	found := statements(note, era{latest: math.MaxInt})
	if len(found) == 0 {
		return note
	}
	var kept strings.Builder
	at := 0
	for _, said := range found {
		if said.span.Start > at {
			kept.WriteString(note[at:said.span.Start])
		}
		at = max(at, said.span.End)
		// Punctuation goes with a statement that was a whole sentence.
		if said.opensSentence {
			at = len(note) - len(strings.TrimLeft(note[at:], "+.,;:! "))
		}
	}
	kept.WriteString(note[at:])
	return strings.TrimSpace(kept.String())
}

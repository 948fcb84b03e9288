package aging

import (
	"cmp"

	"github.com/winegraph/winegraph/kg"
)

// HoldThreshold is the paper's line between wines to drink and wines to hold, in holding years.
const HoldThreshold = 6

// Life is a window in years. Each value is nil if a year that it needs is unknown.
type Life struct {
	// HoldingYears run from the vintage to the start of the window.
	HoldingYears *int `json:"holdingYears"`
	// ShelfLife runs from the vintage to the end of the window.
	ShelfLife *int `json:"shelfLife"`
	// AgingCapacity is the length of the window.
	AgingCapacity *int `json:"agingCapacity"`
}

// Measure is the life that a window, which may be nil, gives a wine of that vintage.
func Measure(window *kg.DrinkingWindow, vintage *int) Life {
	if window == nil {
		return Life{}
	}
	fromInYears := window.FromInYears
	if window.FromNow {
		fromInYears = new(0)
	}
	return Life{
		HoldingYears:  yearsBetween(vintage, window.From),
		ShelfLife:     yearsBetween(vintage, window.Until),
		AgingCapacity: cmp.Or(yearsBetween(window.From, window.Until), yearsBetween(fromInYears, window.UntilInYears)),
	}
}

// LifeOf measures the window that a record's note states.
func LifeOf(record *kg.Record) Life {
	return Measure(Window(record.Text, record.Vintage, record.Date), record.Vintage)
}

// Hold reports whether the wine should wait at least threshold years after its vintage.
func (l Life) Hold(threshold int) (hold, known bool) {
	if l.HoldingYears == nil {
		return false, false
	}
	return *l.HoldingYears >= threshold, true
}

func yearsBetween(first, last *int) *int {
	if first == nil || last == nil || *last < *first {
		return nil
	}
	return new(*last - *first)
}

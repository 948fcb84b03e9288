package kg

import "time"

// Date is a calendar day, held as midnight UTC and written as 2021-05-01.
type Date time.Time

// NewDate is the given day.
func NewDate(year int, month time.Month, day int) Date {
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC))
}

// Year is the calendar year.
func (d Date) Year() int { return time.Time(d).Year() }

// Days counts the days since 1970 began.
func (d Date) Days() float64 { return float64(time.Time(d).Unix()) / (24 * 60 * 60) }

func (d Date) String() string { return time.Time(d).Format(time.DateOnly) }

// MarshalText implements encoding.TextMarshaler.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Date) UnmarshalText(text []byte) error {
	day, err := time.Parse(time.DateOnly, string(text))
	if err != nil {
		return Errorf(Invalid, "%.40q is not a date such as 2021-05-01", text)
	}
	*d = Date(day)
	return nil
}

// Package retryafter reads HTTP's Retry-After header.
package retryafter

import (
	"math"
	"net/http"
	"strconv"
	"time"
)

// Wait is how long after now the header asks a client to come back, and false if it does not ask.
// The header holds seconds or a date.
func Wait(header http.Header, now time.Time) (time.Duration, bool) {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, math.MaxInt32) * float64(time.Second)), true
	}
	if until, err := http.ParseTime(value); err == nil {
		return max(until.Sub(now), 0), true
	}
	return 0, false
}

package retryafter_test

import (
	"math"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg/retryafter"
)

func TestWait(t *testing.T) {
	now := time.Date(2021, 5, 1, 0, 0, 0, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"120":                           2 * time.Minute,
		"0.5":                           time.Second / 2,
		"99999999999999999999":          math.MaxInt32 * time.Second,
		"Sat, 01 May 2021 00:02:00 GMT": 2 * time.Minute,
		"Fri, 30 Apr 2021 00:00:00 GMT": 0,
	} {
		wait, asked := retryafter.Wait(http.Header{"Retry-After": {value}}, now)
		assert.True(t, asked, value)
		assert.Equal(t, want, wait, value)
	}
	for _, value := range []string{"", "soon", "-1", "NaN"} {
		_, asked := retryafter.Wait(http.Header{"Retry-After": {value}}, now)
		assert.False(t, asked, value)
	}
}

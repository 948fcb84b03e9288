package loaders

import (
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTimesAndMapsSurvivePacking(t *testing.T) {
	type node struct {
		At, Never time.Time
		Seen      map[string]time.Time
	}
	then := time.Date(1961, 4, 12, 6, 7, 0, 123, time.UTC)
	given, got := node{At: then, Seen: map[string]time.Time{"first": then}}, node{}
	var ids sharedIDs
	left := packed(pack(nil, reflect.ValueOf(&given).Elem(), &ids))
	left.unpack(reflect.ValueOf(&got).Elem(), ids.all())
	assert.Equal(t, given, got)
	assert.Empty(t, left)
}

package app

import (
	"os"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheCollectorIsPacedByTheLiveHeap(t *testing.T) {
	if os.Getenv("GOGC") != "" {
		t.Skip("GOGC is set, and wins")
	}
	percentBecomes := func(holds func(percent uint64) bool) {
		assert.Eventually(t, func() bool {
			runtime.GC()
			percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
			metrics.Read(percent)
			return holds(percent[0].Value.Uint64())
		}, 10*time.Second, 10*time.Millisecond)
	}
	paceCollector()
	index := make([]byte, 700<<20)
	percentBecomes(func(percent uint64) bool { return percent == 25 })
	runtime.KeepAlive(index)
	percentBecomes(func(percent uint64) bool { return percent > 100 })
}

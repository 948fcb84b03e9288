package app

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// paceCollector lets garbage grow to half the live heap, and to at least leastGarbage. Go's fixed
// percentage would double a large index, and collect a small one hundreds of times a second.
func paceCollector(ctx context.Context) {
	const leastGarbage = 192 << 20
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for {
		metrics.Read(live)
		debug.SetGCPercent(int(min(max(100*leastGarbage/(live[0].Value.Uint64()+1), 50), 400)))
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second / 4):
		}
	}
}

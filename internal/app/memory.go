package app

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// paceCollector starts the pacing, once for the process, unless the operator has set GOGC.
var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		setGCPercent()
	}
})

// setGCPercent lets garbage grow to a quarter of the live heap, or further while that is small, and runs
// again after the next collection. Go has no setting for a least heap: one percentage would double
// a large index or collect a small one without pause, and a memory limit suits one size of graph.
func setGCPercent() {
	const leastGarbage = 160 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*leastGarbage/(live[0].Value.Uint64()+1), 25), 400)))
	runtime.AddCleanup(new(*byte), func(struct{}) { setGCPercent() }, struct{}{})
}

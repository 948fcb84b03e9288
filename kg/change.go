package kg

import "time"

// Change is one entry of the change log: the nodes that one write transaction touched.
type Change struct {
	// Version counts the graph's writes from 1, with no gaps.
	Version int64     `json:"version"`
	At      time.Time `json:"at"`
	Added   []ID      `json:"added"`
	Updated []ID      `json:"updated"`
	Removed []ID      `json:"removed"`
	// Everything marks a write after which followers must read the whole graph again.
	Everything bool `json:"everything"`
}

// Batch carries the current state of some nodes from the store to the index and the cache.
type Batch struct {
	Nodes   []Node
	Removed []ID
}

// Package backup writes a graph, with the files of its models and images, to one zip archive,
// and fills an empty graph from such an archive. docs/operations.md describes the format.
package backup

import (
	"time"

	"github.com/winegraph/winegraph/kg/store"
)

// Format is the version of the archive's layout that this build writes, and the newest that it reads.
const Format = 1

// The entries of an archive.
const (
	manifestEntry = "manifest.json"
	nodesEntry    = "nodes.jsonl"
	edgesEntry    = "edges.jsonl"
	blobsFolder   = "blobs/"
)

// Counts say how much a backup holds.
type Counts struct {
	Nodes int `json:"nodes"`
	Edges int `json:"edges"`
	Blobs int `json:"blobs"`
}

type manifest struct {
	Format      int       `json:"format"`
	GraphFormat int       `json:"graphFormat"`
	Program     string    `json:"program"`
	CreatedAt   time.Time `json:"createdAt"`
	Version     int64     `json:"version"`
	Epoch       int64     `json:"epoch"`
	Counts
	// Schema has the statement that creates each constraint and index, by its name.
	Schema map[string]string `json:"schema"`
}

func (m manifest) head() store.Head {
	return store.Head{Version: m.Version, Epoch: m.Epoch, Format: int64(m.GraphFormat)}
}

package backup

import (
	"archive/zip"
	"context"
	"fmt"

	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/kg/store"
)

// Restored is the account of a restore.
type Restored struct {
	Counts
	// RefusedRules names the constraints and indexes that this Neo4j would not create.
	RefusedRules []string `json:"refusedRules,omitempty"`
}

// Restore fills an empty graph. If it fails midway, nothing can open the graph but another Restore.
func (a *Archive) Restore(ctx context.Context, graph *store.Restorer, blobs *blob.Store, progress func(fraction float64)) (done Restored, err error) {
	for _, entry := range a.blobs {
		if err := putBlob(ctx, blobs, entry); err != nil {
			return done, fmt.Errorf("restore %s: %w", entry.Name, err)
		}
		done.Blobs++
	}
	// A node takes about as long as this many relationships.
	const nodeWeight = 5
	report := func() {
		progress(float64(nodeWeight*done.Nodes+done.Edges) / float64(nodeWeight*a.manifest.Nodes+a.manifest.Edges))
	}
	err = a.nodes(ctx, func(nodes []store.RawNode) error {
		done.Nodes += len(nodes)
		defer report()
		return graph.AddNodes(ctx, nodes)
	})
	if err != nil {
		return done, fmt.Errorf("restore the nodes: %w", err)
	}
	err = a.edges(ctx, func(edges []store.RawEdge) error {
		added, err := graph.AddEdges(ctx, edges)
		done.Edges += added
		report()
		return err
	})
	if err != nil {
		return done, fmt.Errorf("restore the relationships: %w", err)
	}
	if err := graph.Flush(ctx); err != nil {
		return done, fmt.Errorf("import the nodes and relationships: %w", err)
	}
	if done.RefusedRules, err = graph.AddSchemaRules(ctx, a.manifest.Schema); err != nil {
		return done, fmt.Errorf("restore the constraints and indexes: %w", err)
	}
	return done, graph.Finish(ctx, a.manifest.head())
}

func putBlob(ctx context.Context, blobs *blob.Store, entry *zip.File) error {
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	_, err = blobs.Put(ctx, content)
	return err
}

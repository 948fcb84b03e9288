package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
)

// Importer is Neo4j's offline importer, on a database that nobody else uses.
type Importer interface {
	// Dir is a folder for its files.
	Dir() string
	// Import replaces the database with what the arguments describe, and starts Neo4j on that.
	Import(ctx context.Context, arguments []string) (Config, error)
}

// offline gathers a graph for the importer. Its files take the labels, types and properties that are
// ours. The little that they cannot hold is written over Bolt afterwards.
type offline struct {
	importer                  Importer
	labels, types, properties map[string]bool
	nodeFiles, edgeFiles      map[string]*csvFile
	nodes                     int64
	// nodesLeft has the labels and properties that the files lack.
	nodesLeft []RawNode
	edgesLeft []RawEdge
}

// BeginOfflineRestore is BeginRestore through the importer, which is several times as fast.
func BeginOfflineRestore(importer Importer) *Restorer {
	names := allNames()
	setOf := func(name string) map[string]bool {
		set := map[string]bool{}
		for _, item := range names[name].([]string) {
			set[item] = true
		}
		return set
	}
	return &Restorer{claim: rand.Text(), created: map[int64]int64{}, offline: &offline{
		importer: importer, labels: setOf("labels"), types: setOf("types"), properties: setOf("properties"),
		nodeFiles: map[string]*csvFile{}, edgeFiles: map[string]*csvFile{},
	}}
}

func (o *offline) file(files map[string]*csvFile, name string, idColumns ...string) (*csvFile, error) {
	if files[name] == nil {
		path := filepath.Join(o.importer.Dir(), fmt.Sprint("part-", len(o.nodeFiles)+len(o.edgeFiles)))
		file, err := createCSV(path, idColumns...)
		if err != nil {
			return nil, err
		}
		files[name] = file
	}
	return files[name], nil
}

// addNode returns the ID that the node will have.
func (o *offline) addNode(node RawNode) (int64, error) {
	left, label := RawNode{Ref: o.nodes}, ""
	for _, name := range node.Labels {
		if label == "" && o.labels[name] {
			label = name
		} else {
			left.Labels = append(left.Labels, name)
		}
	}
	file, err := o.file(o.nodeFiles, label, ":ID")
	if err != nil {
		return 0, err
	}
	for name, value := range node.Properties {
		if !o.properties[name] || !file.set(name, value) {
			if left.Properties == nil {
				left.Properties = Params{}
			}
			left.Properties[name] = value
		}
	}
	file.endRow(o.nodes)
	if o.nodes++; len(left.Labels)+len(left.Properties) > 0 {
		o.nodesLeft = append(o.nodesLeft, left)
	}
	return left.Ref, nil
}

func (o *offline) addEdge(edge RawEdge, from, to int64) error {
	if !o.types[edge.Type] {
		o.edgesLeft = append(o.edgesLeft, edge)
		return nil
	}
	file, err := o.file(o.edgeFiles, edge.Type, ":START_ID", ":END_ID")
	if err != nil {
		return err
	}
	for name, value := range edge.Properties {
		if !o.properties[name] || !file.set(name, value) {
			file.dropRow()
			o.edgesLeft = append(o.edgesLeft, edge)
			return nil
		}
	}
	file.endRow(from, to)
	return nil
}

// close ends the files, and returns the importer's arguments.
func (o *offline) close() (arguments []string, err error) {
	arguments = slices.Clone(csvOptions)
	for flag, files := range map[string]map[string]*csvFile{"--nodes=": o.nodeFiles, "--relationships=": o.edgeFiles} {
		for name, file := range files {
			names, closeErr := file.close()
			if err = errors.Join(err, closeErr); name != "" {
				names = name + "=" + names
			}
			arguments = append(arguments, flag+names)
		}
	}
	return arguments, err
}

// Flush follows the last node and relationship. It has the importer, if there is one, make the database.
func (r *Restorer) Flush(ctx context.Context) error {
	const nodesPerCommit, edgesPerCommit = 200, 5000
	o := r.offline
	if o == nil {
		return nil
	}
	r.offline = nil
	arguments, err := o.close()
	if err != nil {
		return err
	}
	server, err := o.importer.Import(ctx, arguments)
	if err != nil {
		return err
	}
	if r.store, err = connect(server); err != nil {
		return err
	}
	if err := r.store.declare(ctx); err != nil {
		return err
	}
	_, err = r.commit(ctx, `CREATE (:Restoring {id: 'head', version: 0, epoch: 0, claim: $claim, schema: $schema}) RETURN 1`, Params{"schema": schemaDigest()})
	if err != nil {
		return err
	}
	for nodes := range slices.Chunk(o.nodesLeft, nodesPerCommit) {
		const complete = `UNWIND $rows AS row MATCH (n) WHERE id(n) = row[0] SET n:$(row[1]), n += coalesce(row[2], {}) RETURN count(*)`
		if _, err := r.step(ctx, complete, Params{"rows": nodeRows(nodes)}); err != nil {
			return err
		}
	}
	for edges := range slices.Chunk(o.edgesLeft, edgesPerCommit) {
		if _, err := r.AddEdges(ctx, edges); err != nil {
			return err
		}
	}
	return r.store.AwaitIndexes(ctx)
}

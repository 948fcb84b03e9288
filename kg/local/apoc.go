package local

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"
)

const (
	// apocVersion serves every 5.26 release. Maven Central has no APOC for calendar releases.
	apocVersion = "5.26.0"
	// apocTimeout keeps a machine without a network from waiting long for what it can run without.
	apocTimeout = 30 * time.Second

	// apocLink leads from Neo4j's folder to the plugin's. Neo4j garbles a path in its settings
	// unless it is ASCII, which that of the cache need not be.
	apocLink = "apoc"

	// apocURLHandlers would teach the whole JVM to open s3, gs and hdfs URLs. They also need a
	// library that Neo4j lacks, and fail any URL before Neo4j's own block list has seen it.
	apocURLHandlers = "META-INF/services/java.net.spi.URLStreamHandlerProvider"

	// apocSchemaReaders are what LangChain and neo4j-graphrag call to learn a graph's schema.
	apocSchemaReaders = "apoc.meta.data,apoc.meta.graph,apoc.schema.nodes,apoc.schema.properties.distinct,apoc.any.property"
	// apocAllowed adds what they call to store entities of their own.
	apocAllowed = apocSchemaReaders + ",apoc.merge.node,apoc.merge.relationship,apoc.create.addLabels,apoc.refactor.mergeNodes"
)

// installAPOC returns the folder that holds APOC Core, or nothing for a release that has none.
func (in installation) installAPOC(ctx context.Context, c Config) (string, error) {
	if isCalendarRelease(c.Version) {
		return "", nil
	}
	folder := filepath.Join(in.dir, "apoc-"+apocVersion)
	err := in.once(ctx, folder, func(path string) error {
		c.Log.Info("fetching APOC (once, 3 MB)", "version", apocVersion, "into", in.dir)
		ctx, cancel := context.WithTimeout(ctx, apocTimeout)
		defer cancel()
		if err := fetch(ctx, "APOC", path, "copy", "-Dartifact=org.neo4j.procedure:apoc-core:"+apocVersion+":jar:core"); err != nil {
			return err
		}
		return dropFromJar(filepath.Join(path, "apoc-core-"+apocVersion+"-core.jar"), apocURLHandlers)
	})
	if err != nil {
		return "", err
	}
	return folder, nil
}

func dropFromJar(jar, name string) error {
	original, err := zip.OpenReader(jar)
	if err != nil {
		return err
	}
	defer original.Close()
	var content bytes.Buffer
	rewritten := zip.NewWriter(&content)
	for _, file := range original.File {
		if file.Name != name && !file.Mode().IsDir() { // Copy refuses a compressed folder, and Java needs none.
			err = errors.Join(err, rewritten.Copy(file))
		}
	}
	if err := errors.Join(err, rewritten.Close()); err != nil {
		return err
	}
	return os.WriteFile(jar, content.Bytes(), 0o644)
}

func (h home) linkAPOC(folder string) error {
	if err := os.RemoveAll(h.path(apocLink)); err != nil || folder == "" {
		return err
	}
	return os.Symlink(folder, h.path(apocLink))
}

package local

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// rehearsal touches the parts of Neo4j that an import and the first reads need.
func rehearsal() []string {
	return []string{
		"CREATE CONSTRAINT a_id IF NOT EXISTS FOR (a:A) REQUIRE a.id IS UNIQUE",
		"CREATE INDEX b_n IF NOT EXISTS FOR (b:B) ON (b.n)",
		"CREATE FULLTEXT INDEX b_text IF NOT EXISTS FOR (b:B) ON EACH [b.text]",
		"CALL db.awaitIndexes()",
		"SHOW CONSTRAINTS YIELD name RETURN collect(name)",
		`UNWIND [{id: 'x', n: 1, list: [1.5]}, {id: 'y', n: 2, list: []}] AS row
		 MERGE (a:A {id: row.id}) ON CREATE SET a += row, a.at = datetime() ON MATCH SET a.n = a.n + 1
		 CREATE (b:B {n: row.n, text: 'ripe plum'})-[:R {on: date()}]->(a)
		 FOREACH (x IN row.list | MERGE (a)-[:S]->(b))
		 WITH a CALL (a) { MATCH (a)<-[:R]-(b) RETURN avg(b.n) AS mean } SET a.mean = mean`,
		`MATCH (a:A) WHERE a.id IN ['x', 'y'] AND EXISTS { (a)--() } OPTIONAL MATCH (a)-[:S*0..2]->(b:B)
		 WITH a, collect(DISTINCT b) AS bs, count(*) AS n ORDER BY n DESC SKIP 0 LIMIT 5
		 RETURN a, a {.*} AS map, [(a)<-[r:R]-(b) | [b.n, r]], CASE WHEN n > 1 THEN coalesce(a.n, 0) END, size(bs)`,
		"MATCH (b:B) WHERE b.n > 0 RETURN count(b) AS n UNION ALL MATCH ()-[r:R]->() RETURN count(r) AS n",
		"MATCH (n) DETACH DELETE n",
	}
}

func (in installation) classArchive() string {
	// An archive is tied to the Java build and to the jars' paths.
	key := sha256.Sum256([]byte(in.java.build + in.lib()))
	return filepath.Join(in.dir, fmt.Sprintf("classes-%x.jsa", key[:6]))
}

// archiveClasses notes which classes a throwaway server loads, and saves them parsed and
// verified, which takes seconds off every later start and first query.
func (in installation) archiveClasses(ctx context.Context, c Config, archive string) error {
	c.Log.Info("preparing Neo4j for quick starts (once)")
	scratch := filepath.Dir(archive)
	classList := filepath.Join(scratch, "classes.txt")
	throwaway := Config{Dir: filepath.Join(scratch, "home"), Version: c.Version, Heap: "512m", PageCache: "64m", Light: true}
	server, err := launch(ctx, in.planWith(throwaway, "-XX:DumpLoadedClassList="+classList), nil)
	if err != nil {
		return err
	}
	err = server.endpoint.run(ctx, rehearsal()...)
	server.stop()
	if err != nil {
		return err
	}
	if err := dropLongLines(classList); err != nil {
		return err
	}
	output, err := exec.CommandContext(ctx, in.java.path, append(jvmFlags(throwaway, 0), "-Xshare:dump", "-Xlog:disable",
		"-XX:SharedClassListFile="+classList, "-XX:SharedArchiveFile="+archive, "-cp", in.classPath())...).CombinedOutput()
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	// Java ignores an empty archive, and it spares every later start another try.
	c.Log.Warn("this Java cannot archive classes, so Neo4j will start more slowly", "output", excerpt(string(output)))
	os.Remove(archive)
	return os.WriteFile(archive, nil, 0o644)
}

// dropLongLines removes the entries that Java 17 writes into a class list but cannot read back.
func dropLongLines(classList string) error {
	const maxLine = 4000
	content, err := os.ReadFile(classList)
	if err != nil {
		return err
	}
	lines := slices.DeleteFunc(slices.Collect(bytes.Lines(content)), func(line []byte) bool { return len(line) > maxLine })
	return os.WriteFile(classList, bytes.Join(lines, nil), 0o600)
}

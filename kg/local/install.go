package local

import (
	"archive/zip"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Neo4j is GPL-3.0, so it is fetched from Maven Central and run as a process, never shipped.
const pomTemplate = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>winegraph</groupId><artifactId>neo4j-server</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>%s</version></dependency>
  </dependencies>
</project>
`

// installation is a release of Neo4j in the cache, with a Java that runs it.
type installation struct {
	dir       string
	java      java
	mainClass string
	// apoc is the folder of that plugin, or empty without it.
	apoc string
}

// install fetches and prepares a release unless the cache has it. A complete cache is only read,
// so it may be baked into a read-only image.
func install(ctx context.Context, c Config) (installation, error) {
	found, err := findJava(ctx, c.Version)
	if err != nil {
		return installation{}, err
	}
	in := installation{dir: filepath.Join(c.CacheDir, "neo4j-"+c.Version), java: found}
	if err := in.once(ctx, in.lib(), func(path string) error { return in.download(ctx, c, path) }); err != nil {
		return in, err
	}
	if in.mainClass, err = readMainClass(filepath.Join(in.lib(), "neo4j-"+c.Version+".jar")); err != nil {
		return in, kg.Errorf(kg.Unavailable, "the copy of Neo4j is damaged (%v); delete %s to fetch it again", err, in.dir)
	}
	err = in.once(ctx, in.classArchive(), func(path string) error { return in.archiveClasses(ctx, c, path) })
	if err != nil && ctx.Err() == nil {
		c.Log.Warn("Neo4j will start more slowly without its class archive", "error", err)
	}
	if in.apoc, err = in.installAPOC(ctx, c); err != nil && ctx.Err() == nil {
		c.Log.Warn("starting Neo4j without APOC, which only LangChain and neo4j-graphrag need", "error", err)
	}
	return in, ctx.Err()
}

func (in installation) lib() string       { return filepath.Join(in.dir, "lib") }
func (in installation) classPath() string { return filepath.Join(in.lib(), "*") }

// once makes target unless it exists, one process at a time. build writes to a path in an empty
// scratch folder, so that an interrupted attempt is never taken for a result.
func (in installation) once(ctx context.Context, target string, build func(path string) error) error {
	if _, err := os.Stat(target); err == nil {
		return nil
	}
	if err := os.MkdirAll(in.dir, 0o755); err != nil {
		return kg.Errorf(kg.Unavailable, "cannot keep Neo4j in the cache folder: %v", err)
	}
	lock, err := awaitLock(ctx, filepath.Join(in.dir, "install.lock"), exclusive)
	if err != nil {
		return err
	}
	defer lock.Close()
	if _, err := os.Stat(target); err == nil {
		return nil
	}
	abandoned, _ := fs.Glob(os.DirFS(in.dir), "scratch-*")
	for _, name := range abandoned {
		os.RemoveAll(filepath.Join(in.dir, name))
	}
	scratch, err := os.MkdirTemp(in.dir, "scratch-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	result := filepath.Join(scratch, "result")
	if err := build(result); err != nil {
		return err
	}
	return os.Rename(result, target)
}

func (in installation) download(ctx context.Context, c Config, lib string) error {
	c.Log.Info("fetching Neo4j (once, about 130 MB)", "version", c.Version, "into", in.dir)
	if err := os.WriteFile(filepath.Join(filepath.Dir(lib), "pom.xml"), fmt.Appendf(nil, pomTemplate, c.Version), 0o600); err != nil {
		return err
	}
	return fetch(ctx, "Neo4j "+c.Version, lib, "copy-dependencies", "-DincludeScope=runtime")
}

// fetch fills a folder through a goal of Maven's dependency plugin. Maven knows the user's mirrors and proxies.
func fetch(ctx context.Context, what, folder, goal, option string) error {
	maven, err := exec.LookPath("mvn")
	if err != nil {
		return kg.Errorf(kg.Unavailable,
			"%s is fetched once with Maven. Install it with `%s`, or use a running Neo4j with --neo4j-uri",
			what, installLine("maven", "maven", "maven"))
	}
	cmd := exec.CommandContext(ctx, maven, "--batch-mode", "--quiet", "--strict-checksums",
		"org.apache.maven.plugins:maven-dependency-plugin:3.8.1:"+goal, option, "-DoutputDirectory="+filepath.Base(folder))
	cmd.Dir = filepath.Dir(folder)
	cmd.Env = append(os.Environ(), "MAVEN_OPTS=-XX:TieredStopAtLevel=1 "+os.Getenv("MAVEN_OPTS"))
	if output, err := cmd.CombinedOutput(); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return kg.Errorf(kg.Unavailable, "Maven could not fetch %s: %v\n%s", what, err, excerpt(string(output)))
	}
	return nil
}

// readMainClass finds the server's entry point, whose name differs between releases.
func readMainClass(jar string) (string, error) {
	archive, err := zip.OpenReader(jar)
	if err != nil {
		return "", err
	}
	defer archive.Close()
	service, err := fs.ReadFile(archive, "META-INF/services/org.neo4j.server.startup.EntryPoint")
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(string(service)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			return line, nil
		}
	}
	return "", fmt.Errorf("%s names no entry point", jar)
}

// plan is how this installation runs the Neo4j that c describes.
func (in installation) plan(c Config) plan { return in.planWith(c, in.archiveFlag()) }

// archiveFlag is ignored if the archive is missing or stale.
func (in installation) archiveFlag() string { return "-XX:SharedArchiveFile=" + in.classArchive() }

func (in installation) planWith(c Config, archiveFlag string) plan {
	command := append(in.javaCommand(c, archiveFlag), in.mainClass, "--home-dir="+c.Dir, "--config-dir="+home(c.Dir).path("conf"))
	return plan{Home: home(c.Dir), Command: command, Settings: settings(c, usableMemory()), APOC: in.apoc, Linger: c.Linger}
}

// javaCommand is all that comes before a main class.
func (in installation) javaCommand(c Config, archiveFlag string) []string {
	classPath := in.classPath()
	if in.apoc != "" {
		// Last, so that Neo4j's libraries win over APOC's older copies, and the class archive still fits.
		classPath += string(os.PathListSeparator) + filepath.Join(in.apoc, "*")
	}
	return append(append([]string{in.java.path, archiveFlag}, jvmFlags(c, usableMemory())...), "-cp", classPath)
}

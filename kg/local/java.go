package local

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"

	"github.com/winegraph/winegraph/kg"
)

// java is an installed Java runtime.
type java struct {
	path string
	// build is everything that -version prints; a class archive fits one build only.
	build string
}

var javaVersionPattern = regexp.MustCompile(`version "(\d+)`)

// findJava prefers JAVA_HOME, then PATH, then the places where package managers put a runtime.
func findJava(ctx context.Context, neo4jVersion string) (java, error) {
	least := 17
	if isCalendarRelease(neo4jVersion) {
		least = 21
	}
	for _, path := range javaCandidates() {
		build, err := exec.CommandContext(ctx, path, "-version").CombinedOutput()
		match := javaVersionPattern.FindSubmatch(build)
		if err != nil || match == nil {
			continue
		}
		if major, _ := strconv.Atoi(string(match[1])); major >= least {
			return java{path: path, build: string(build)}, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return java{}, err
	}
	return java{}, kg.Errorf(kg.Unavailable,
		"Neo4j %s needs Java %d or later. Install it with `%s`, set JAVA_HOME, or use a running Neo4j with --neo4j-uri",
		neo4jVersion, least, installLine("openjdk@21", fmt.Sprintf("openjdk-%d-jre-headless", least), "java-21-openjdk-headless"))
}

func javaCandidates() []string {
	var paths []string
	if javaHome := os.Getenv("JAVA_HOME"); javaHome != "" {
		paths = append(paths, filepath.Join(javaHome, "bin", "java"))
	}
	if path, err := exec.LookPath("java"); err == nil {
		paths = append(paths, path)
	}
	for _, pattern := range []string{
		"/usr/lib/jvm/*/bin/java",
		"/opt/homebrew/opt/openjdk*/bin/java",
		"/usr/local/opt/openjdk*/bin/java",
		"/Library/Java/JavaVirtualMachines/*/Contents/Home/bin/java",
	} {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	return paths
}

// installLine is the command that installs a package on this system, given its name in each.
func installLine(brew, apt, dnf string) string {
	if runtime.GOOS == "darwin" {
		return "brew install " + brew
	}
	if _, err := exec.LookPath("dnf"); err == nil {
		return "sudo dnf install " + dnf
	}
	return "sudo apt-get install " + apt
}
